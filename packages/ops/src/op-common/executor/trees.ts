import type { Group } from '../template/group.js';
import { binomial, chain, star, type TreeShape } from '../template/tree-shapes.js';
import type { Branch, gatherTree, TreeNode } from '../template/tree.js';
import { groupAt, type Level } from '../topo/topology.js';
import type { Algorithm, Job, Traits } from './algorithm.js';
import {
  allRanks,
  MESH_MAX_RANKS,
  meshRoute,
  nearestFirst,
  type Route,
  refuseOneHost,
  refuseUnmeshed,
} from './routes.js';

/** A way of spanning the ranks from the root of a call. */
export interface Tree extends Traits {
  readonly nodeOf: (job: Job) => TreeNode;
}

/** A tree within one group. Tiers stack: each member is the root of the tiers further in. */
interface Tier {
  readonly shape: TreeShape;
  readonly group: Group;
  /** The index of the member that is nearest to the call's root. */
  readonly root: number;
  /** The ranks that a member stands for, if not just itself. */
  readonly ranksOf?: (member: number) => readonly number[];
}

/** A star over all ranks, or along each dimension in turn where only those have links. */
export const starTree: Tree = {
  name: 'Star',
  refuses: refuseUnmeshed,
  foldsOnce: ({ fullMesh }) => fullMesh,
  nodeOf: (job) =>
    job.topology.fullMesh
      ? stack(job, [{ shape: star, group: allRanks(job), root: job.root }])
      : stack(
          job,
          levelTiers(job, () => star),
        ),
};

export const binomialTree = flat('Tree', binomial);

const ringTree = flat('Ring', chain);

/** The data crosses into each host once. */
const hierarchicalTree = layered('Hierarchical', binomial);

/** Likewise, and also out of each host once, for which it takes more steps. */
const pipelineTree = layered('Pipeline', chain);

export const TREES = [starTree, binomialTree, ringTree, hierarchicalTree, pipelineTree];

/** The tree within this rank's host, whose root is the host's first rank. */
export function hostNodeOf(job: Job): TreeNode {
  return stack(job, [hostTier(job, 0)]);
}

function flat(name: string, shape: TreeShape): Tree {
  return {
    name,
    nodeOf: (job) =>
      stack(job, [{ shape, group: nearestFirst(job), root: job.topology.positions[job.root] }]),
  };
}

function layered(name: string, acrossHosts: TreeShape): Tree {
  const shapeAt = ({ layer, size, meshed }: Level): TreeShape =>
    layer > 0 ? acrossHosts : inHost(size, meshed);
  return {
    name,
    refuses: refuseOneHost,
    nodeOf: (job) =>
      stack(
        job,
        job.topology.levels.length > 0 ? levelTiers(job, shapeAt) : hostTiers(job, acrossHosts),
      ),
  };
}

function inHost(size: number, meshed: boolean): TreeShape {
  if (!meshed) return chain;
  return size <= MESH_MAX_RANKS ? star : binomial;
}

/** A rank takes part in each level from the innermost up to the first in which it is no root. */
function levelTiers(job: Job, shapeAt: (level: Level) => TreeShape): Tier[] {
  const { topology, rank } = job;
  const tiers: Tier[] = [];
  for (const level of topology.levels) {
    const { size, stride } = level;
    const group = groupAt(topology, level, rank);
    const root = Math.floor(topology.positions[job.root] / stride) % size;
    const ranksOf = (member: number): number[] => {
      const position = topology.positions[group.members[member]];
      const first = position - (position % stride);
      return topology.order.slice(first, first + stride);
    };
    tiers.unshift({ shape: shapeAt(level), group, root, ranksOf });
    if (group.self !== root) break;
  }
  return tiers;
}

/** For unequal hosts: each has a leader, which is the call's root or else its first rank. */
function hostTiers(job: Job, shape: TreeShape): Tier[] {
  const { hosts, hostIndices } = job.topology;
  const [self, root] = [hostIndices[job.rank], hostIndices[job.root]];
  const members = hosts.map(({ ranks }, index) => (index === root ? job.root : ranks[0]));
  const local = hostTier(job, hosts[self].ranks.indexOf(members[self]));
  if (members[self] !== job.rank) return [local];
  return [{ shape, group: { members, self }, root, ranksOf: (host) => hosts[host].ranks }, local];
}

function hostTier({ topology, rank }: Job, root: number): Tier {
  const { ranks: members, wiring } = topology.hosts[topology.hostIndices[rank]];
  const group = { members, self: members.indexOf(rank) };
  return { shape: inHost(members.length, wiring === 'mesh'), group, root };
}

/** Merges a rank's places in its tiers, outermost first, into its place in one tree. */
function stack({ rank }: Job, tiers: readonly Tier[]): TreeNode {
  let parent: number | undefined;
  const children: Branch[] = [];
  const below = [rank];
  for (const { shape, group, root, ranksOf } of tiers) {
    const { members, self } = group;
    const n = members.length;
    const place = shape((self + n - root) % n, n);
    if (place.parent !== undefined) parent = members[(place.parent + root) % n];
    for (const { child, end } of place.children) {
      const ranks = [];
      for (let i = child + root; i < end + root; i++) {
        ranks.push(...(ranksOf?.(i % n) ?? [members[i % n]]));
      }
      for (const each of ranks) below.push(each);
      children.push({ rank: members[(child + root) % n], ranks: ascending(ranks) });
    }
  }
  return { rank, ranks: ascending(below), parent, children };
}

function ascending(ranks: number[]): number[] {
  const sorted = ranks.every((rank, i) => i === 0 || ranks[i - 1] < rank);
  return sorted ? ranks : ranks.sort((a, b) => a - b);
}

/** The tree that carries a route's shares to or from the root: a mesh keeps to its own links. */
export function treeBeside(route: Route): Tree {
  return route === meshRoute ? starTree : binomialTree;
}

/** An algorithm that moves one block per rank along a tree. Inner ranks relay through scratch. */
export function relaying(tree: Tree, template: typeof gatherTree): Algorithm {
  return {
    ...tree,
    scratch: ({ topology }) => (tree === starTree && topology.fullMesh ? 0 : 1),
    run: (schedule, job, blocks) => template(schedule, tree.nodeOf(job), blocks),
  };
}
