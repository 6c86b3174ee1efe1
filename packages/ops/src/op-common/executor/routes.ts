import { nb, nhr } from '../template/bruck.js';
import { doubleRing } from '../template/double-ring.js';
import type { Group, Pattern } from '../template/group.js';
import { mesh } from '../template/mesh.js';
import { pairwise } from '../template/pairwise.js';
import { rhd } from '../template/rhd.js';
import { ring } from '../template/ring.js';
import { groupAt, type Level, type Topology } from '../topo/topology.js';
import type { Facts, Job, Traits } from './algorithm.js';

/** One pattern, run in one group. */
export interface Hop {
  readonly pattern: Pattern;
  readonly group: Group;
}

/** How ReduceScatter narrows the data down to its owners. AllGather goes the same way back. */
export interface Route extends Traits {
  /** Innermost first. */
  readonly hops: (job: Job) => readonly Hop[];
  /** The ranks, in the order of the shares that the hops leave them with. */
  readonly owners: (topology: Topology) => readonly number[];
  /** Pieces per share. */
  readonly cuts: number;
  /** Its ReduceScatter keeps unreduced blocks in scratch. */
  readonly stagesBlocks?: boolean;
  /** Its hops overlap, each on another window. */
  readonly pipelined?: boolean;
}

/** The pattern for each layer, from the host outwards. `undefined` leaves the choice open. */
export type LayerPatterns = readonly (Pattern | undefined)[];

export const PATTERNS = [mesh, ring, doubleRing, rhd, nhr, nb, pairwise];

/** Above this many members, a mesh holds more channels open than its one step is worth. */
export const MESH_MAX_RANKS = 16;

/** A mesh over all ranks, or along each dimension in turn where only those have links. */
export const meshRoute: Route = {
  name: mesh.name,
  refuses: refuseUnmeshed,
  foldsOnce: ({ fullMesh }) => fullMesh,
  hops: (job) => (job.topology.fullMesh ? [inRankOrder(mesh, job)] : byLevel(job, () => mesh)),
  owners: ({ fullMesh, ranks, levelOrder }) => (fullMesh ? ranks : levelOrder),
  cuts: 1,
};

const pairwiseRoute: Route = {
  name: pairwise.name,
  foldsOnce: () => true,
  hops: (job) => [inRankOrder(pairwise, job)],
  owners: ({ ranks }) => ranks,
  cuts: 1,
  stagesBlocks: true,
};

/** The routes that ignore layers, but for keeping each host's ranks next to each other. */
export const FLAT_ROUTES = PATTERNS.map(
  (pattern) =>
    [meshRoute, pairwiseRoute].find(({ name }) => name === pattern.name) ?? flat(pattern),
);

/** Those with which a rooted call spreads its work. Its Ring is a chain from the root instead. */
export const SPREADING_ROUTES = FLAT_ROUTES.filter(({ name }) => name !== ring.name);

function flat(pattern: Pattern): Route {
  return {
    name: pattern.name,
    hops: (job) => [{ pattern, group: nearestFirst(job) }],
    owners: ({ order }) => order,
    cuts: pattern === doubleRing ? 2 : 1,
  };
}

/** One hop per level, so that each outer level carries only a rank's share of the data. */
export function hierarchical(forced: LayerPatterns = []): Route {
  return {
    name: 'Hierarchical',
    refuses: (topology) =>
      refuseFlat(topology) ??
      (topology.levels.some(({ layer, meshed }) => forced[layer] === mesh && !meshed)
        ? LACKS_LINKS
        : undefined),
    hops: (job) => byLevel(job, (level) => forced[level.layer] ?? patternFor(level)),
    owners: ({ levelOrder }) => levelOrder,
    cuts: forced.includes(doubleRing) ? 2 : 1,
    stagesBlocks: forced.includes(pairwise),
  };
}

export const pipelined: Route = {
  ...hierarchical(),
  name: 'Pipeline',
  pipelined: true,
  stages: ({ levels }) => 2 * levels.length,
};

/** The default within one level. Every member of these takes part in every step. */
function patternFor({ layer, size, meshed }: Omit<Level, 'stride'>): Pattern {
  if (layer > 0) return nhr;
  if (!meshed) return ring;
  return size <= MESH_MAX_RANKS ? mesh : nhr;
}

/** The scratch per piece of a ReduceScatter whose partial sums have no room in the output. */
export function partialSums(route: Route, { topology }: Facts): number {
  if (route.pipelined) return topology.levels.length;
  return route.stagesBlocks ? 3 : 1;
}

/** All ranks as one group, host by host. */
export function nearestFirst({ topology, rank }: Pick<Job, 'topology' | 'rank'>): Group {
  return { members: topology.order, self: topology.positions[rank] };
}

/** All ranks as one group, ascending. */
export function allRanks({ topology, rank }: Pick<Job, 'topology' | 'rank'>): Group {
  return { members: topology.ranks, self: rank };
}

/** This rank's host as a group, and the default pattern within it. */
export function withinHost({ topology, rank }: Job): Hop {
  const { ranks: members, wiring } = topology.hosts[topology.hostIndices[rank]];
  const pattern = patternFor({ layer: 0, size: members.length, meshed: wiring === 'mesh' });
  return { pattern, group: { members, self: members.indexOf(rank) } };
}

export const LACKS_LINKS = 'needs links between ranks that the rank graph does not connect';

export function refuseUnmeshed({ fullMesh, levels }: Topology): string | undefined {
  const byLevels = levels.length > 0 && levels.every(({ meshed }) => meshed);
  return fullMesh || byLevels ? undefined : LACKS_LINKS;
}

export function refusePartialMesh({ fullMesh }: Topology): string | undefined {
  return fullMesh ? undefined : LACKS_LINKS;
}

export function refuseOneHost({ hosts }: Topology): string | undefined {
  return hosts.length > 1 ? undefined : 'needs several hosts';
}

export function refuseFlat({ levels, hosts }: Topology): string | undefined {
  if (levels.length > 1) return undefined;
  return levels.length === 0 && hosts.length > 1
    ? 'needs hosts with equal numbers of ranks'
    : 'needs two levels, such as several hosts with several ranks each';
}

function inRankOrder(pattern: Pattern, job: Job): Hop {
  return { pattern, group: allRanks(job) };
}

function byLevel({ topology, rank }: Job, patternAt: (level: Level) => Pattern): Hop[] {
  return topology.levels.map((level) => ({
    pattern: patternAt(level),
    group: groupAt(topology, level, rank),
  }));
}
