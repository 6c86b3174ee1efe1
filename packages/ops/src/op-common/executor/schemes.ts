import { nb, nhr } from '../template/bruck.js';
import { doubleRing } from '../template/double-ring.js';
import type { Group, Pattern } from '../template/group.js';
import { mesh } from '../template/mesh.js';
import { pairwise } from '../template/pairwise.js';
import { rhd } from '../template/rhd.js';
import { ring } from '../template/ring.js';
import { groupAt, type Level, type Topology } from '../topo/topology.js';
import type { Facts, AlgorithmArgs, Traits } from './algorithm.js';

/** One pattern, run in one group. */
export interface Hop {
  readonly pattern: Pattern;
  readonly group: Group;
}

/** How ReduceScatter narrows the data down to its owners. AllGather goes the same way back. */
export interface Scheme extends Traits {
  /** Innermost first. */
  readonly hops: (args: AlgorithmArgs) => readonly Hop[];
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
export const meshScheme: Scheme = {
  name: mesh.name,
  refuses: refuseUnmeshed,
  foldsOnce: ({ fullMesh }) => fullMesh,
  hops: (args) => (args.topology.fullMesh ? [inRankOrder(mesh, args)] : byLevel(args, () => mesh)),
  owners: ({ fullMesh, ranks, levelOrder }) => (fullMesh ? ranks : levelOrder),
  cuts: 1,
};

const pairwiseScheme: Scheme = {
  name: pairwise.name,
  foldsOnce: () => true,
  hops: (args) => [inRankOrder(pairwise, args)],
  owners: ({ ranks }) => ranks,
  cuts: 1,
  stagesBlocks: true,
};

/** The schemes that ignore layers, but for keeping each host's ranks next to each other. */
export const FLAT_SCHEMES = PATTERNS.map(
  (pattern) =>
    [meshScheme, pairwiseScheme].find(({ name }) => name === pattern.name) ?? flat(pattern),
);

/** Those with which a rooted call spreads its work. Its Ring is a chain from the root instead. */
export const SPREADING_SCHEMES = FLAT_SCHEMES.filter(({ name }) => name !== ring.name);

function flat(pattern: Pattern): Scheme {
  return {
    name: pattern.name,
    hops: (args) => [{ pattern, group: nearestFirst(args) }],
    owners: ({ order }) => order,
    cuts: pattern === doubleRing ? 2 : 1,
  };
}

/** One hop per level, so that each outer level carries only a rank's share of the data. */
export function hierarchical(forced: LayerPatterns = []): Scheme {
  return {
    name: 'Hierarchical',
    refuses: (topology) =>
      refuseFlat(topology) ??
      (topology.levels.some(({ layer, meshed }) => forced[layer] === mesh && !meshed)
        ? LACKS_LINKS
        : undefined),
    hops: (args) => byLevel(args, (level) => forced[level.layer] ?? patternFor(level)),
    owners: ({ levelOrder }) => levelOrder,
    cuts: forced.includes(doubleRing) ? 2 : 1,
    stagesBlocks: forced.includes(pairwise),
  };
}

export const pipelined: Scheme = {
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
export function partialSums(scheme: Scheme, { topology }: Facts): number {
  if (scheme.pipelined) return topology.levels.length;
  return scheme.stagesBlocks ? 3 : 1;
}

/** All ranks as one group, host by host. */
export function nearestFirst({ topology, rank }: Pick<AlgorithmArgs, 'topology' | 'rank'>): Group {
  return { members: topology.order, self: topology.positions[rank] };
}

/** All ranks as one group, ascending. */
export function allRanks({ topology, rank }: Pick<AlgorithmArgs, 'topology' | 'rank'>): Group {
  return { members: topology.ranks, self: rank };
}

/** The ranks of this rank's host, in the order of their wiring. */
export function hostRanks({ topology, rank }: Pick<AlgorithmArgs, 'topology' | 'rank'>): Group {
  const { ranks: members } = topology.hosts[topology.hostIndices[rank]];
  return { members, self: members.indexOf(rank) };
}

/** This rank's host as a group, and the default pattern within it. */
export function withinHost(args: AlgorithmArgs): Hop {
  const { ranks, wiring } = args.topology.hosts[args.topology.hostIndices[args.rank]];
  const pattern = patternFor({ layer: 0, size: ranks.length, meshed: wiring === 'mesh' });
  return { pattern, group: hostRanks(args) };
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

function inRankOrder(pattern: Pattern, args: AlgorithmArgs): Hop {
  return { pattern, group: allRanks(args) };
}

function byLevel({ topology, rank }: AlgorithmArgs, patternAt: (level: Level) => Pattern): Hop[] {
  return topology.levels.map((level) => ({
    pattern: patternAt(level),
    group: groupAt(topology, level, rank),
  }));
}
