import type { Algorithm } from '../op-common/executor/algorithm.js';
import { follow, vectorOf } from '../op-common/executor/layered.js';
import { allGatherByProxy } from '../op-common/executor/proxies.js';
import { gatherRegions, totalCount } from '../op-common/executor/regions.js';
import {
  FLAT_SCHEMES,
  hierarchical,
  pipelined,
  type Scheme,
} from '../op-common/executor/schemes.js';
import { fewSharedHosts, KiB, MiB, ringHost, smallHost } from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { allGatherResult } from './result.js';

const PIPELINE_MIN_BYTES = 4 * MiB;
const RING_MIN_BLOCK_BYTES = 256 * KiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Mesh', when: smallHost,
    why: 'one host: one step' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Pipeline', when: (c) => c.bytes >= PIPELINE_MIN_BYTES,
    why: 'large data: each block enters a host once, while the hosts spread earlier ones' },
  { use: 'Hierarchical',
    why: 'each block enters a host once' },
  { use: 'AHC', when: fewSharedHosts,
    why: 'unequal hosts: each block enters a host once' },
  { use: 'NHR', when: (c) => c.bytes < RING_MIN_BLOCK_BYTES * c.size,
    why: 'steps grow with log2(ranks)' },
  { use: 'Ring',
    why: 'bandwidth dominates: two links per rank' },
];

export function allGatherAlong(scheme: Scheme): Algorithm {
  return {
    ...scheme,
    cuts: () => scheme.cuts,
    windowed: scheme.pipelined,
    run: (schedule, args, blocks) =>
      follow(schedule, scheme, args, vectorOf(scheme, args, blocks), 'allGather'),
  };
}

export const allGatherPlanning: Operator = {
  algorithms: [
    ...[...FLAT_SCHEMES, hierarchical(), pipelined].map(allGatherAlong),
    allGatherByProxy,
  ],
  rules,
  layered: (patterns) => [allGatherAlong(hierarchical(patterns))],
  sharedCount: totalCount,
  regions: (call, size, rank) => gatherRegions(call, size, rank, true),
  result: allGatherResult,
};
