import { allGatherAlong } from '../all-gather/planning.js';
import { leaders, reduceThenBroadcast } from '../all-reduce/algorithms.js';
import { perRank } from '../op-common/executor/regions.js';
import { FLAT_SCHEMES, hierarchical } from '../op-common/executor/schemes.js';
import { binomialTree, starTree } from '../op-common/executor/trees.js';
import { ringHost, sharedHosts, smallHost } from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Mesh', when: (c) => smallHost(c) && (c.settings.sharedMemory || !c.topology.fullMesh),
    why: 'one host: one step' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Leaders', when: sharedHosts,
    why: 'one rank per host uses the network' },
  { use: 'NB',
    why: 'log2(ranks) steps of one message each' },
];

/** A barrier is an AllGather or an AllReduce of nothing: every rank hears from every other. */
export const barrierPlanning: Operator = {
  algorithms: [
    ...[...FLAT_SCHEMES, hierarchical()].map(allGatherAlong),
    ...[starTree, binomialTree].map(reduceThenBroadcast),
    leaders,
  ],
  rules,
  sharedCount: () => 0,
  regions: (_call, size) => perRank(size, () => ({ count: 0 })),
  result: () => ({ inputs: [], outputs: [], waitsForAll: true }),
};
