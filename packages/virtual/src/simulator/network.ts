import { HcclError, type Link, type RankGraph } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { Port, type Path } from './bandwidth.js';
import { hopsOn } from './torus.js';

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
  /**
   * There are no switches: the instances of the layer below form a torus with these lengths, and
   * forward each other's messages. The speed and the latency are then those of one cable.
   */
  readonly torus?: readonly number[];
}

/** A rank, or the link between two, that is slower than its like. */
export interface Slowdown {
  /** One rank, for its ports and its reducing. Or two, which on a torus stand for their cable. */
  readonly ranks: readonly number[];
  /** Its rates are divided by this. */
  readonly factor: number;
}

/** By how much just these ranks are slowed, in either order. */
export function factorOf(slow: readonly Slowdown[], ...ranks: number[]): number {
  const named = slow.filter(
    (each) => each.ranks.length === ranks.length && ranks.every((r) => each.ranks.includes(r)),
  );
  return named.reduce((all, { factor }) => all * factor, 1);
}

type OpenPath = Path & { ports: Port[]; shares: number[] };

/** Direct cables belong to no plane. */
const CABLES = undefined;

/** Finds the ports that a message crosses. It makes each when it is first used. */
export class Network {
  readonly #ports = new Map<string, Map<number, Port>>();
  /** By layer: each rank's node on the torus. */
  readonly #nodes = new Map<number, number[]>();

  constructor(
    private readonly graph: RankGraph,
    private readonly speeds: Readonly<Record<number, LinkSpeed>>,
    private readonly slow: readonly Slowdown[],
  ) {
    for (const [layer, speed] of Object.entries(speeds)) checkSpeed(layer, speed);
    for (const each of slow) this.#checkSlowdown(each);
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

    const ends = [source.rank, target.rank];
    const path: OpenPath = speed.torus
      ? this.#overTorus(layer, speed, total, ends)
      : { ports: [], shares: [], latencySeconds: speed.latencySeconds };
    const { ports, shares } = path;
    for (const port of this.#brakes(layer, speed, total, ends)) {
      ports.push(port);
      shares.push(1);
    }
    if (speed.torus) return path;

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
    return path;
  }

  /** Each plane is a torus of its own, and all carry equal shares. */
  #overTorus(layer: number, speed: LinkSpeed, width: number, ends: number[]): OpenPath {
    const nodes = this.#nodesOf(layer);
    const instance = this.graph.ranksOf(layer, ends[0]);
    const slow = this.slow
      .filter(({ ranks }) => ranks.length === 2 && this.#layerOf(ranks) === layer)
      .filter(({ ranks }) => this.graph.ranksOf(layer, ranks[0]) === instance)
      .map(({ ranks, factor }) => ({ ranks: ranks.map((rank) => nodes[rank]), factor }));
    const ports = hopsOn(speed.torus!, nodes[ends[0]], nodes[ends[1]]).map((hop) =>
      this.#port(
        `torus ${layer} ${instance[0]} ${hop.direction}`,
        hop.from,
        () => (width * speed.bytesPerSecond) / factorOf(slow, hop.from, hop.to),
      ),
    );
    const latencySeconds = ports.length * speed.latencySeconds;
    return { ports, shares: ports.map(() => 1), latencySeconds };
  }

  #nodesOf(layer: number): readonly number[] {
    const known = this.#nodes.get(layer);
    if (known) return known;
    const torus = this.speeds[layer].torus!;
    const length = torus.reduce((all, each) => all * each, 1);
    const nodes: number[] = [];
    for (const instance of this.graph.instances(layer)) {
      const groups = new Set(instance.map((rank) => this.#groupBelow(layer, rank)[0]));
      if (groups.size !== length) {
        refuse(
          `A torus of ${torus.join('x')} has ${length} nodes; layer ${layer} joins ${groups.size}.`,
        );
      }
      [...groups].forEach((first, node) => {
        for (const rank of this.#groupBelow(layer, first)) nodes[rank] = node;
      });
    }
    this.#nodes.set(layer, nodes);
    return nodes;
  }

  /** A slow rank or link is one more port on the way, and a narrower one. */
  #brakes(layer: number, speed: LinkSpeed, width: number, ends: number[]): Port[] {
    if (this.slow.length === 0) return [];
    const rate = width * speed.bytesPerSecond;
    const hasOnePort = !speed.torus && speed.ports !== 'per-peer';
    const brakes = ends.flatMap((rank, side) => {
      const slowed = rate / factorOf(this.slow, rank);
      if (slowed === rate) return [];
      return hasOnePort
        ? this.#port(`slow ${layer} ${side}`, rank, () => slowed)
        : new Port(slowed);
    });
    const factor = speed.torus ? 1 : factorOf(this.slow, ...ends);
    return factor === 1 ? brakes : [...brakes, new Port(rate / factor)];
  }

  /** The innermost layer that links two ranks. */
  #layerOf([from, to]: readonly number[]): number | undefined {
    return this.graph.layers.find((layer) => this.graph.links(layer, from, to).length > 0);
  }

  /** One that names no link would pass for a result in which it does no harm. */
  #checkSlowdown({ ranks, factor }: Slowdown): void {
    const name = `The slow ${ranks.length === 2 ? 'link' : 'rank'} ${ranks.join('-')}`;
    const { size } = this.graph;
    const exist = ranks.every((rank) => Number.isInteger(rank) && rank >= 0 && rank < size);
    if (!exist || ranks.length < 1 || ranks.length > 2) {
      refuse(`${name} does not exist; expected one or two ranks from 0 to ${size - 1}.`);
    }
    if (!(factor >= 1 && factor < Infinity)) refuse(`${name} needs a finite factor, 1 or more.`);
    if (ranks.length === 1) return;
    const layer = this.#layerOf(ranks) ?? refuse(`${name} does not exist: nothing joins the two.`);
    const torus = this.speeds[layer]?.torus;
    if (!torus) return;
    const [from, to] = ranks.map((rank) => this.#nodesOf(layer)[rank]);
    if (hopsOn(torus, from, to).length === 1) return;
    refuse(`${name} is no cable of the torus. Name ranks of two neighbours.`);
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
    if (!holds)
      refuse(`links[${layer}].${field} is ${String(speed[field])}; expected ${expected}.`);
  };
  const atLeast = (value: number, least: number): boolean =>
    Number.isFinite(value) && value >= least;
  check('bytesPerSecond', atLeast(bytesPerSecond, 1), 'a finite number, 1 or more');
  check('latencySeconds', atLeast(latencySeconds, 0), 'a finite number, 0 or more');
  check('oversubscription', atLeast(oversubscription, 1), 'a finite number, 1 or more');
  check('ports', /^per-(rank|host|peer)$/.test(ports), 'per-rank, per-host or per-peer');
  const { torus } = speed;
  if (!torus) return;
  const isLength = (each: number): boolean => Number.isInteger(each) && each > 0;
  check('torus', Array.isArray(torus) && torus.every(isLength), 'lengths such as [4, 4]');
  check('oversubscription', oversubscription === 1, '1, as a torus has no uplinks');
}
