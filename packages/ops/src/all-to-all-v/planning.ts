import { INPUT, OUTPUT } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Call } from '../op-common/call.js';
import type { Region } from '../op-common/executor/pieces.js';
import { perRank, slotOf, totalCount } from '../op-common/executor/regions.js';
import { fewPeers, KiB, oneHost } from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { hierarchical, mesh, meshV, pairwise, pairwiseV } from './algorithms.js';
import { allToAllResult } from './result.js';

/** Up to here, a message of its own costs a block more than being relayed with others. */
const BUNDLE_MAX_BLOCK_BYTES = 2 * KiB;

/** From here Mesh measures 10 to 20% slower on 4 hosts at 1 Gbit/s. */
const TURNS_MIN_BLOCK_BYTES = 256 * KiB;

// prettier-ignore
const directRules: readonly Rule[] = [
  { use: 'Mesh', when: (c) => oneHost(c) || (c.topology.fullMesh && fewPeers(c)),
    why: 'all exchanges overlap' },
  { use: 'Pairwise',
    why: 'one peer at a time, so no rank is flooded' },
];

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Hierarchical', when: (c) => !oneHost(c) && c.bytes <= BUNDLE_MAX_BLOCK_BYTES * c.size,
    why: 'small blocks: a rank sends one message to each other host' },
  { use: 'Pairwise', when: (c) => c.size > 2 && c.topology.hosts.length === c.size && c.bytes >= TURNS_MIN_BLOCK_BYTES * c.size,
    why: 'large blocks: one connection at a time fills a link better than several' },
  ...directRules,
];

/** Region r starts as the block for rank r, and ends as the block from it. */
function regions(call: Call, size: number, rank: number): Region[] {
  return perRank(size, (peer) => {
    const from = slotOf(call.inPlace ? OUTPUT : INPUT, call, call.send, peer);
    const to = slotOf(OUTPUT, call, call.recv, peer);
    if (from.count === to.count) return { count: to.count, from, to };
    if (peer !== rank) return { count: to.count, from: undefined, to };
    refuse(
      `${call.operator}: rank ${rank} sends itself ${from.count} elements but expects ${to.count}.`,
    );
  });
}

export const allToAllPlanning: Operator = {
  algorithms: [mesh, pairwise, hierarchical],
  rules,
  sharedCount: totalCount,
  regions,
  result: allToAllResult,
};

export const allToAllVPlanning: Operator = {
  algorithms: [meshV, pairwiseV],
  rules: directRules,
  sharedCount: () => 0,
  regions,
  result: allToAllResult,
};
