import { OUTPUT, slice } from '@hcomm/plugin-api';
import { asymmetric } from '../op-common/executor/asymmetric.js';
import { vectorInput } from '../op-common/executor/regions.js';
import { FLAT_SCHEMES, hierarchical, pipelined } from '../op-common/executor/schemes.js';
import { binomialTree, starTree } from '../op-common/executor/trees.js';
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
import {
  leaders,
  meshOneShot,
  recursiveDoubling,
  twoShot,
  reduceThenBroadcast,
} from './algorithms.js';
import { doubleTree } from './double-tree.js';
import { allReduceResult } from './result.js';

/** What one rank may send in a one-shot, to all its peers together. */
const ONE_SHOT_MAX_BYTES = 16 * KiB;
const OVERSUBSCRIBED_ONE_SHOT_MAX_BYTES = 64 * KiB;
/** Up to here a step over TCP costs more than sending the whole vector in it. */
const LATENCY_MAX_BYTES = 16 * KiB;
const PIPELINE_MIN_BYTES = 4 * MiB;
/** One rank's share of the vector. */
const RING_MIN_SHARE_BYTES = 256 * KiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'RecursiveDoubling', when: (c) => !c.settings.sharedMemory && !sharedHosts(c) && c.bytes <= LATENCY_MAX_BYTES,
    why: 'small data over TCP: the fewest messages' },
  { use: 'MeshOneShot', when: (c) => smallHost(c) && c.bytes * (c.size - 1) <= ONE_SHOT_MAX_BYTES,
    why: 'latency dominates: one step' },
  { use: 'MeshOneShot', when: (c) => oversubscribedHost(c) && c.bytes * (c.size - 1) <= OVERSUBSCRIBED_ONE_SHOT_MAX_BYTES,
    why: 'ranks outnumber cores: a second step would cost task switches' },
  { use: 'Mesh', when: smallHost,
    why: 'one host: two steps, and each rank reduces only its share' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Leaders', when: (c) => sharedHosts(c) && c.bytes <= LATENCY_MAX_BYTES,
    why: 'latency dominates: one rank per host uses the network' },
  { use: 'RecursiveDoubling', when: (c) => c.bytes <= LATENCY_MAX_BYTES,
    why: 'latency dominates: log2(ranks) steps' },
  { use: 'Pipeline', when: (c) => c.bytes >= PIPELINE_MIN_BYTES,
    why: 'large data: the network carries the least, and works while the hosts do' },
  { use: 'Hierarchical',
    why: 'each host reduces first, so the network carries the least' },
  { use: 'AHC', when: sharedHosts,
    why: 'unequal hosts: each reduces first, so the network carries the least' },
  { use: 'NHR', when: (c) => c.bytes < RING_MIN_SHARE_BYTES * c.size,
    why: 'steps grow with log2(ranks)' },
  { use: 'Pairwise', when: (c) => c.widePartials && c.size > 2 && fewPeers(c),
    why: 'bandwidth dominates: no partial result travels, as it would in fp32' },
  { use: 'Ring',
    why: 'bandwidth dominates: two links per rank' },
  { use: 'MeshOneShot', when: (c) => fewPeers(c) && c.bytes * (c.size - 1) <= ONE_SHOT_MAX_BYTES,
    why: 'strict order, and latency dominates: one step' },
  { use: 'Mesh', when: fewPeers,
    why: 'strict order: one reduction at the owner of each block' },
  { use: 'Pairwise',
    why: 'strict order: one reduction at the owner of each block, and one peer at a time' },
];

export const allReducePlanning: Operator = {
  algorithms: [
    meshOneShot,
    ...FLAT_SCHEMES.map(twoShot),
    recursiveDoubling,
    ...[starTree, binomialTree].map(reduceThenBroadcast),
    doubleTree,
    leaders,
    ...[hierarchical(), pipelined].map(twoShot),
    asymmetric(),
  ],
  rules,
  redundant: [meshOneShot, recursiveDoubling, leaders],
  layered: (patterns) => [twoShot(hierarchical(patterns)), asymmetric(patterns)],
  sharedCount: ({ count }) => count,
  regions: (call) => [
    { count: call.count, from: vectorInput(call), to: slice(OUTPUT, 0, call.count) },
  ],
  result: allReduceResult,
};
