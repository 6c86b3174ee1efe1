import type { Algorithm } from '../op-common/executor/algorithm.js';
import { follow, vectorOf } from '../op-common/executor/layered.js';
import { reduceScatterByProxy } from '../op-common/executor/proxies.js';
import { scatterRegions, totalCount } from '../op-common/executor/regions.js';
import {
  FLAT_SCHEMES,
  hierarchical,
  partialSums,
  pipelined,
  type Scheme,
} from '../op-common/executor/schemes.js';
import {
  fewPeers,
  fewSharedHosts,
  KiB,
  MiB,
  ringHost,
  smallHost,
} from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { reduceScatterResult } from './result.js';

/** From here `hccl tune` finds Ring 10 to 50% slower on loopback. */
const PAIRWISE_MIN_BYTES = 1 * MiB;
const PIPELINE_MIN_BYTES = 4 * MiB;
const RING_MIN_BLOCK_BYTES = 256 * KiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Mesh', when: smallHost,
    why: 'one host: one step' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Pairwise', when: (c) => c.size === 2 && c.bytes >= PAIRWISE_MIN_BYTES,
    why: 'two ranks over TCP: whole windows are received before they are reduced' },
  { use: 'Pipeline', when: (c) => c.bytes >= PIPELINE_MIN_BYTES,
    why: 'large data: the network carries the least, and works while the hosts do' },
  { use: 'Hierarchical',
    why: 'each host reduces first, so the network carries the least' },
  { use: 'AHC', when: fewSharedHosts,
    why: 'unequal hosts: each reduces first, so the network carries the least' },
  { use: 'NHR', when: (c) => c.bytes < RING_MIN_BLOCK_BYTES * c.size,
    why: 'steps grow with log2(ranks)' },
  { use: 'Pairwise', when: (c) => c.widePartials && c.size > 2 && fewPeers(c),
    why: 'bandwidth dominates: no partial result travels, as it would in fp32' },
  { use: 'Ring',
    why: 'bandwidth dominates: two links per rank' },
  { use: 'Mesh', when: fewPeers,
    why: 'strict order: one reduction at the owner of each block' },
  { use: 'Pairwise',
    why: 'strict order: one reduction at the owner of each block, and one peer at a time' },
];

function reduceScatterAlong(scheme: Scheme): Algorithm {
  return {
    ...scheme,
    cuts: () => scheme.cuts,
    scratch: (facts) => partialSums(scheme, facts),
    run: (schedule, args, blocks) =>
      follow(schedule, scheme, args, vectorOf(scheme, args, blocks), 'reduceScatter'),
  };
}

export const reduceScatterPlanning: Operator = {
  algorithms: [
    ...[...FLAT_SCHEMES, hierarchical(), pipelined].map(reduceScatterAlong),
    reduceScatterByProxy,
  ],
  rules,
  layered: (patterns) => [reduceScatterAlong(hierarchical(patterns))],
  sharedCount: totalCount,
  regions: (call, size, rank) => scatterRegions(call, size, rank, true),
  result: reduceScatterResult,
};
