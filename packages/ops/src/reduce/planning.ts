import { OUTPUT, slice } from '@hcomm/plugin-api';
import type { Algorithm } from '../op-common/executor/algorithm.js';
import { follow, sharesOf } from '../op-common/executor/layered.js';
import { vectorInput } from '../op-common/executor/regions.js';
import { partialSums, type Scheme, SPREADING_SCHEMES } from '../op-common/executor/schemes.js';
import { type Tree, TREES, treeBeside } from '../op-common/executor/trees.js';
import { unwidened } from '../op-common/executor/widening.js';
import {
  oversubscribedHost,
  fewPeers,
  KiB,
  MiB,
  ringHost,
  sharedHosts,
  smallHost,
} from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { gatherTree, reduceTree } from '../op-common/template/tree.js';
import { reduceResult } from './result.js';

/** What the root of a star may receive, from all its peers together. */
const STAR_MAX_BYTES = 512 * KiB;
const OVERSUBSCRIBED_STAR_MAX_BYTES = 384 * KiB;
/** Of the vector. Beyond it, the other cores idle too long while the root reduces. */
const HOST_STAR_MAX_BYTES = 16 * KiB;
const TREE_MAX_BYTES = 128 * KiB;
/** Per host: a chain needs several windows for each of its links to fill up. */
const CHAIN_MIN_BYTES = 1 * MiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Star', when: (c) => c.size === 2 || (smallHost(c) && c.bytes <= HOST_STAR_MAX_BYTES),
    why: 'one step' },
  { use: 'Star', when: (c) => oversubscribedHost(c) && c.bytes * (c.size - 1) <= OVERSUBSCRIBED_STAR_MAX_BYTES,
    why: 'ranks outnumber cores: a second step would cost task switches' },
  { use: 'Mesh', when: smallHost,
    why: 'one host: all ranks share the reducing' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Pipeline', when: (c) => c.bytes >= CHAIN_MIN_BYTES * c.topology.hosts.length,
    why: 'bandwidth dominates: one vector enters and leaves each host' },
  { use: 'Hierarchical', when: sharedHosts,
    why: 'one vector leaves each host, in log2(hosts) steps' },
  { use: 'Tree', when: (c) => c.bytes <= TREE_MAX_BYTES,
    why: 'latency dominates: log2(ranks) steps' },
  { use: 'NHR',
    why: 'all ranks share the reducing, and steps grow with log2(ranks)' },
  { use: 'Star', when: (c) => fewPeers(c) && c.bytes * (c.size - 1) <= STAR_MAX_BYTES,
    why: 'strict order: one reduction at the root' },
  { use: 'Pairwise',
    why: 'strict order: one reduction at the owner of each block' },
];

function reduceUp(tree: Tree): Algorithm {
  return {
    ...tree,
    // One partial sum is reduced while the one before is sent.
    scratch: () => 2,
    stages: () => 2,
    run: (schedule, args, [vector]) =>
      reduceTree(schedule, tree.nodeOf(args), vector, args.divisor),
  };
}

function reduceScatterThenGather(scheme: Scheme): Algorithm {
  return {
    ...scheme,
    cuts: ({ size }) => size * scheme.cuts,
    scratch: (facts) => partialSums(scheme, facts),
    run(schedule, args, [vector]) {
      follow(schedule, scheme, args, vector, 'reduceScatter');
      const node = treeBeside(scheme).nodeOf(args);
      unwidened(schedule, () => gatherTree(schedule, node, sharesOf(scheme, args, vector)));
    },
  };
}

export const reducePlanning: Operator = {
  algorithms: [...TREES.map(reduceUp), ...SPREADING_SCHEMES.map(reduceScatterThenGather)],
  rules,
  sharedCount: ({ count }) => count,
  regions(call, _size, rank) {
    const { count, root = 0 } = call;
    const to = rank === root ? slice(OUTPUT, 0, count) : undefined;
    return [{ count, from: vectorInput(call), to }];
  },
  result: reduceResult,
};
