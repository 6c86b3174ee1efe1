import { fewPeers, KiB, ringHost, sharedHosts, smallHost } from './conditions.js';
import type { Rule } from './operator.js';

/** Below this, a message of its own costs a block more than being relayed with others. */
const DIRECT_MIN_BLOCK_BYTES = 8 * KiB;

/** Scatter and Gather are mirror images, so one table serves both. */
// prettier-ignore
export const relayRules: readonly Rule[] = [
  { use: 'Star', when: smallHost,
    why: 'one host: one step' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Star', when: (c) => c.bytes >= DIRECT_MIN_BLOCK_BYTES * c.size,
    why: 'bandwidth dominates: no block is relayed' },
  { use: 'Hierarchical', when: sharedHosts,
    why: 'small blocks: one message per host crosses the network' },
  { use: 'Star', when: fewPeers,
    why: 'few ranks: one step' },
  { use: 'Tree',
    why: 'steps grow with log2(ranks)' },
];
