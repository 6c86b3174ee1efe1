import type { RankGraph } from '@hcomm/plugin-api';
import { memo } from '../../common/memo.js';
import type { Group } from '../template/group.js';
import { areMeshed, type Host, hostsOf } from './host-wiring.js';

/** One dimension of a regular cluster: a host's rows, its columns, the hosts of a pod, the pods. */
export interface Level {
  /** 0 inside a host, then 1, 2, …: the N of `levelN` in `HCCL_ALGO`. */
  readonly layer: number;
  /** Members per group. */
  readonly size: number;
  /** The distance between a group's members in `Topology.order`. */
  readonly stride: number;
  /** Every pair in a group has a link. */
  readonly meshed: boolean;
}

/** What the selector and the executors need to know of a rank graph. */
export interface Topology {
  /** 0, 1, 2, …. */
  readonly ranks: readonly number[];
  /** The ranks pod by pod and host by host, so that neighbours are close. */
  readonly order: readonly number[];
  /** Each rank's index in `order`. */
  readonly positions: readonly number[];
  /** In the sequence of `order`. */
  readonly hosts: readonly Host[];
  /** Each rank's index in `hosts`. */
  readonly hostIndices: readonly number[];
  /** Every pair of ranks has a link, and no host is wired as a ring or a 2D mesh. */
  readonly fullMesh: boolean;
  /** Innermost first, each of two members or more. Empty if the hosts differ. */
  readonly levels: readonly Level[];
  /** The ranks by their index in the innermost level, then in the next, and so on. */
  readonly levelOrder: readonly number[];
}

const topologies = new WeakMap<RankGraph, Topology>();

/** The hosts and levels of a rank graph. It is worked out once for each graph. */
export function topologyOf(graph: RankGraph): Topology {
  return memo(topologies, graph, () => analyse(graph));
}

/** The ranks that differ from `rank` only in their index in `level`. */
export function groupAt(
  { order, positions }: Pick<Topology, 'order' | 'positions'>,
  { size, stride }: Pick<Level, 'size' | 'stride'>,
  rank: number,
): Group {
  const self = Math.floor(positions[rank] / stride) % size;
  const members = [];
  for (let i = 0; i < size; i++) members.push(order[positions[rank] + (i - self) * stride]);
  return { members, self };
}

function analyse(graph: RankGraph): Topology {
  const { hosts, hostsPerGroup } = nest(graph, hostsOf(graph));
  const order = hosts.flatMap((host) => host.ranks);
  const ranks = [...order.keys()];
  const positions = [...ranks];
  const hostIndices = [...ranks];
  order.forEach((rank, position) => (positions[rank] = position));
  hosts.forEach((host, index) => host.ranks.forEach((rank) => (hostIndices[rank] = index)));

  const levels: Level[] = [];
  let stride = 1;
  const addLevel = (layer: number, span: number): void => {
    const level = { size: span / stride, stride };
    if (level.size === 1) return;
    const firsts = order.filter((_, position) => position % span < stride);
    const meshed =
      layer === 0
        ? hosts.every(({ wiring }) => wiring === 'mesh' || wiring === '2d-mesh')
        : firsts.every((rank) =>
            areMeshed(graph, groupAt({ order, positions }, level, rank).members),
          );
    levels.push({ layer, ...level, meshed });
    stride = span;
  };
  const [{ ranks: firstHost, columns }] = hosts;
  if (hosts.every((host) => host.ranks.length === firstHost.length && host.columns === columns)) {
    addLevel(0, columns);
    addLevel(0, firstHost.length);
    hostsPerGroup.forEach((count, index) => addLevel(index + 1, count * firstHost.length));
  }

  const fullMesh = hosts.every(({ wiring }) => wiring === 'mesh') && areMeshed(graph, ranks);
  const levelOrder = levels
    .reduce((starts, level) => starts.flatMap((start) => offsets(level, start)), [0])
    .map((position) => order[position]);
  return { ranks, order, positions, hosts, hostIndices, fullMesh, levels, levelOrder };
}

function offsets({ size, stride }: Level, start: number): number[] {
  return Array.from({ length: size }, (_, index) => start + index * stride);
}

/**
 * Sorts the hosts so that those of one net instance are adjacent, in every layer. `hostsPerGroup`
 * has an entry for each layer whose instances are all alike, and one for the whole cluster.
 */
function nest(graph: RankGraph, unsorted: Host[]): { hosts: Host[]; hostsPerGroup: number[] } {
  let groups = unsorted.map((host) => [host]);
  const hostsPerGroup = new Set<number>();
  let even = true;
  for (const layer of graph.layers.filter((each) => each > 0)) {
    const merged = new Map<number, Host[]>();
    for (const group of groups) {
      const [rank] = group[0].ranks;
      const instance = graph.ranksOf(layer, rank)[0] ?? rank;
      if (merged.has(instance)) merged.get(instance)!.push(...group);
      else merged.set(instance, [...group]);
    }
    groups = [...merged.values()];
    even &&= groups.every((group) => group.length === groups[0].length);
    if (even && groups[0].length > 1) hostsPerGroup.add(groups[0].length);
  }
  return { hosts: groups.flat(), hostsPerGroup: [...hostsPerGroup.add(unsorted.length)] };
}
