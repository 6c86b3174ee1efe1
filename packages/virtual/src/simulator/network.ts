import { HcclError, type Link, type RankGraph } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { Port, type Path } from './bandwidth.js';

/** How fast one layer of a cluster is. */
export interface LinkSpeed {
  /** Of one port, in each direction. */
  readonly bytesPerSecond: number;
  /** From when a byte leaves one rank until it reaches the other. */
  readonly latencySeconds: number;
  /** Who has a port on each plane: each rank (the default), each host, or each pair of ranks. */
  readonly ports?: 'per-rank' | 'per-host' | 'per-peer';
  /** What enters or leaves an instance of the layer below gets its ports' total over this ratio. */
  readonly oversubscription?: number;
}

/** Direct cables belong to no plane. */
const CABLES = undefined;

/** Finds the ports that a message crosses. It makes each when it is first used. */
export class Network {
  readonly #ports = new Map<string, Map<number, Port>>();

  constructor(
    private readonly graph: RankGraph,
    private readonly speeds: Readonly<Record<number, LinkSpeed>>,
  ) {
    for (const [layer, speed] of Object.entries(speeds)) checkSpeed(layer, speed);
  }

  /** Over the innermost layer that links the ranks, or else through other ranks of their host. */
  route(from: number, to: number): Path {
    if (from === to) return { ports: [], shares: [], latencySeconds: 0 };
    for (const layer of this.graph.layers) {
      const links = this.graph.links(layer, from, to);
      if (links.length > 0) return this.#over(links);
    }
    const hops = this.#relays(from, to).map(([near, far]) => this.route(near, far));
    return {
      ports: hops.flatMap(({ ports }) => ports),
      shares: hops.flatMap(({ shares }) => shares),
      latencySeconds: hops.reduce((sum, hop) => sum + hop.latencySeconds, 0),
    };
  }

  /** A message is dealt out over the planes, in proportion to their ports. */
  #over(links: readonly Link[]): Path {
    const { layer, source, target } = links[0];
    const speed = this.speeds[layer] ?? refuse(`The links give no speed for layer ${layer}.`);
    const { bytesPerSecond, ports: owner = 'per-rank', oversubscription = 1 } = speed;
    const widths = widthsOf(links, owner === 'per-peer');
    let total = 0;
    for (const width of widths.values()) total += width;

    const ports: Port[] = [];
    const shares: number[] = [];
    for (const [plane, width] of widths) {
      const cross = (port: Port): void => {
        ports.push(port);
        shares.push(width / total);
      };
      const rate = width * bytesPerSecond;
      if (owner === 'per-peer') cross(new Port(rate));
      for (const [side, { rank }] of [source, target].entries()) {
        const kind = `${layer} ${side} ${plane === CABLES ? 'cables' : `plane ${plane}`}`;
        if (owner === 'per-rank') cross(this.#port(kind, rank, () => rate));
        if (owner === 'per-host') cross(this.#port(kind, this.#hostOf(rank), () => rate));
        if (oversubscription === 1 || plane === CABLES) continue;
        const group = this.#groupBelow(layer, rank);
        const count = (): number =>
          owner === 'per-host' ? new Set(group.map((r) => this.#hostOf(r))).size : group.length;
        cross(this.#port(`uplink ${kind}`, group[0], () => (count() * rate) / oversubscription));
      }
    }
    return { ports, shares, latencySeconds: speed.latencySeconds };
  }

  #port(kind: string, owner: number, bytesPerSecond: () => number): Port {
    let ports = this.#ports.get(kind);
    if (!ports) this.#ports.set(kind, (ports = new Map<number, Port>()));
    let port = ports.get(owner);
    if (!port) ports.set(owner, (port = new Port(bytesPerSecond())));
    return port;
  }

  /** A host goes by its lowest rank. */
  #hostOf(rank: number): number {
    return this.graph.ranksOf(0, rank)[0] ?? rank;
  }

  #groupBelow(layer: number, rank: number): readonly number[] {
    const below = this.graph.layersOf(rank).findLast((each) => each < layer);
    return below === undefined ? [rank] : this.graph.ranksOf(below, rank);
  }

  /** The hops of a shortest path along cables. */
  #relays(from: number, to: number): [number, number][] {
    const before = new Map([[from, from]]);
    for (const near of before.keys()) {
      for (const { b: far } of this.graph.edges(0, near)) {
        if (far.kind !== 'rank' || before.has(far.rank)) continue;
        if (this.graph.links(0, near, far.rank).length > 0) before.set(far.rank, near);
      }
    }
    if (!before.has(to)) {
      const message = `Rank ${from} sends to rank ${to}, but the cluster has no way between them.`;
      throw new HcclError('HCCL_E_NOT_SUPPORT', message, { ranks: [from, to] });
    }
    const hops: [number, number][] = [];
    for (let far = to; far !== from; far = before.get(far)!) hops.unshift([before.get(far)!, far]);
    return hops;
  }
}

/** The ports on each plane. Cables beat switches, and count as one port unless each is its own. */
function widthsOf(links: readonly Link[], countsCables: boolean): Map<string | undefined, number> {
  const cabled = links.some(({ fabric }) => !fabric);
  if (cabled && !countsCables) return new Map([[CABLES, 1]]);
  const labels = new Map<string | undefined, string[]>();
  for (const { fabric, source } of links) {
    if (cabled && fabric) continue;
    labels.set(fabric?.plane, [...(labels.get(fabric?.plane) ?? []), ...source.ports]);
  }
  return new Map([...labels].map(([plane, all]) => [plane, new Set(all).size || 1]));
}

function checkSpeed(layer: string, speed: LinkSpeed): void {
  const { bytesPerSecond, latencySeconds, ports = 'per-rank', oversubscription = 1 } = speed;
  const check = (field: keyof LinkSpeed, holds: boolean, expected: string): void => {
    if (!holds) refuse(`links[${layer}].${field} is ${speed[field]}; expected ${expected}.`);
  };
  const atLeast = (value: number, least: number): boolean =>
    Number.isFinite(value) && value >= least;
  check('bytesPerSecond', atLeast(bytesPerSecond, 1), 'a finite number, 1 or more');
  check('latencySeconds', atLeast(latencySeconds, 0), 'a finite number, 0 or more');
  check('oversubscription', atLeast(oversubscription, 1), 'a finite number, 1 or more');
  check('ports', /^per-(rank|host|peer)$/.test(ports), 'per-rank, per-host or per-peer');
}
