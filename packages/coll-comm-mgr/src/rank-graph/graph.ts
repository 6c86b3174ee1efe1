import type {
  Edge,
  Fabric,
  GraphEndpoint,
  Link,
  Protocol,
  RankGraph,
  TopoInstance,
  TopoType,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { LayerIndex } from './layer-index.js';
import type { Cable, Interface, Layer } from './model.js';
import { sublayer } from './sublayer.js';

const NONE: readonly never[] = Object.freeze([]);

const endpoint = (rank: number, protocol: Protocol, at: Interface): GraphEndpoint => ({
  rank,
  protocol,
  ...at,
});

/** The one implementation of `RankGraph`. It stores membership and derives the rest on demand. */
export class LayeredGraph implements RankGraph {
  readonly size: number;
  readonly layers: readonly number[];
  readonly #byId = new Map<number, LayerIndex>();

  /** `layers` are innermost first. Those with no ranks are dropped. */
  constructor(size: number, layers: readonly Layer[]) {
    this.size = size;
    for (const layer of layers) {
      if (layer.instances.length > 0) this.#byId.set(layer.id, new LayerIndex(size, layer));
    }
    this.layers = Object.freeze([...this.#byId.keys()]);
  }

  layersOf(rank: number): readonly number[] {
    return this.layers.filter((layer) => this.#layerOf(layer, rank));
  }

  instances(layer: number): readonly (readonly number[])[] {
    return this.#byId.get(layer)?.instances ?? NONE;
  }

  instanceSizes(layer: number): readonly number[] {
    return this.#byId.get(layer)?.sizes ?? NONE;
  }

  ranksOf(layer: number, rank: number): readonly number[] {
    return this.#layerOf(layer, rank)?.instanceOf[rank]?.ranks ?? NONE;
  }

  topoType(layer: number, rank: number): TopoType | 'CUSTOM' {
    return this.#layerOf(layer, rank)?.instanceOf[rank]?.type ?? 'CUSTOM';
  }

  topoInstances(layer: number, rank: number): readonly TopoInstance[] {
    return this.#layerOf(layer, rank)?.toposOf[rank] ?? NONE;
  }

  endpoints(layer: number, rank: number): readonly GraphEndpoint[] {
    const found = new Map<string, { first: GraphEndpoint; ports: Set<string> }>();
    const add = (protocols: readonly Protocol[], at: Interface): void => {
      for (const protocol of protocols) {
        const key = [protocol, at.position, at.address, at.plane].join();
        const entry = found.get(key) ?? { first: endpoint(rank, protocol, at), ports: new Set() };
        found.set(key, entry);
        for (const port of at.ports) entry.ports.add(port);
      }
    };
    for (const [, cable] of this.#cables(layer, rank)) {
      for (const at of cable.ends()[0]) add(cable.protocols, at);
    }
    for (const { protocols, near } of this.#layerOf(layer, rank)?.wiring.uplinks(rank) ?? []) {
      add(protocols, near);
    }
    return [...found.values()].map(({ first, ports }) => ({ ...first, ports: [...ports] }));
  }

  fabrics(layer: number, rank: number): readonly Fabric[] {
    const index = this.#layerOf(layer, rank);
    const instance = index?.instanceOf[rank];
    return instance ? index.fabrics(instance) : NONE;
  }

  edges(layer: number, rank: number): readonly Edge[] {
    const a = { kind: 'rank', rank } as const;
    const edges: Edge[] = [];
    for (const [peer, { protocols }] of this.#cables(layer, rank)) {
      edges.push({ layer, a, b: { kind: 'rank', rank: peer }, protocols });
    }
    for (const { protocols, near } of this.#layerOf(layer, rank)?.wiring.uplinks(rank) ?? []) {
      edges.push({ layer, a, b: this.#fabric(layer, rank, near), protocols });
    }
    return edges;
  }

  links(layer: number, from: number, to: number): readonly Link[] {
    const index = this.#layerOf(layer, from);
    this.#check(to);
    if (!index || from === to || index.instanceOf[from] !== index.instanceOf[to]) return NONE;

    const links: Link[] = [];
    const add = (protocol: Protocol, near: Interface, far: Interface, fabric?: Fabric): void => {
      const ends = { source: endpoint(from, protocol, near), target: endpoint(to, protocol, far) };
      links.push({ layer, protocol, ...ends, ...(fabric && { fabric }) });
    };
    for (const cable of index.wiring.cables(from, to)) {
      const [nears, fars] = cable.ends();
      for (const protocol of cable.protocols) {
        for (const near of nears) for (const far of fars) add(protocol, near, far);
      }
    }
    const downlinks = index.wiring.uplinks(to);
    for (const { protocols, near } of index.wiring.uplinks(from)) {
      for (const { protocols: farProtocols, near: far } of downlinks) {
        if (near.plane !== far.plane || near.ports.length !== far.ports.length) continue;
        for (const protocol of protocols) {
          if (!farProtocols.includes(protocol)) continue;
          add(protocol, near, far, this.#fabric(layer, from, near));
        }
      }
    }
    return links;
  }

  subgraph(ranks: readonly number[]): RankGraph {
    const seen = new Set<number>();
    for (const rank of ranks) {
      this.#check(rank);
      if (seen.has(rank)) refuse(`subgraph got rank ${rank} twice.`);
      seen.add(rank);
    }
    if (seen.size === 0) refuse('subgraph needs at least one rank.');
    const oldRanks = [...ranks];
    const layers = [...this.#byId.values()].map((layer) => sublayer(layer, oldRanks));
    return new LayeredGraph(oldRanks.length, layers);
  }

  /** The cables of `rank`, each with the rank at its other end. */
  *#cables(layer: number, rank: number): Generator<[number, Cable]> {
    const index = this.#layerOf(layer, rank);
    // Direct edges exist only at layer 0, so the large instances above it are never scanned.
    if (!index || layer !== 0) return;
    for (const peer of this.ranksOf(layer, rank)) {
      if (peer !== rank) for (const cable of index.wiring.cables(rank, peer)) yield [peer, cable];
    }
  }

  #fabric(layer: number, rank: number, { plane }: Interface): Fabric {
    return this.fabrics(layer, rank).find((fabric) => fabric.plane === plane)!;
  }

  #layerOf(layer: number, rank: number): LayerIndex | undefined {
    this.#check(rank);
    const index = this.#byId.get(layer);
    return index?.instanceOf[rank] && index;
  }

  #check(rank: number): void {
    if (Number.isInteger(rank) && rank >= 0 && rank < this.size) return;
    refuse(`The rank graph has no rank ${String(rank)}; expected 0 to ${this.size - 1}.`);
  }
}
