import { checkKeys } from '../common/refusal.js';
import type { Call, Plan } from '../op-common/call.js';
import { contextOf } from '../op-common/entry/invoke.js';
import { blocksOf, readCounts } from '../op-common/entry/layouts.js';
import type { Counts } from '../op-common/entry/options.js';
import type { Communicator } from './communicator.js';

export interface ExplainedCall extends Pick<Call, 'operator' | 'op' | 'root' | 'algo'> {
  /** Elements in the vector of `allReduce`, `reduce` and `broadcast`; otherwise per rank. */
  readonly count?: number;
  /** For a V form, instead of `count`. */
  readonly counts?: Counts;
  /** `'fp32'` by default. */
  readonly dtype?: Call['dtype'];
}

const KEYS = new Set(['operator', 'count', 'counts', 'dtype', 'op', 'root', 'algo']);

/** The algorithm that a call would use and why, with this rank's program. It moves no data. */
export function explain(comm: Communicator, call: ExplainedCall): Plan {
  const context = contextOf('explain', comm);
  checkKeys('explain', call, KEYS);
  const { counts, count = 0, dtype = 'fp32', ...rest } = call;
  const { operator } = rest;
  if (!/VC?$/.test(operator)) return context.plan({ ...rest, dtype, count });
  const perRank = counts ?? new Array<number>(context.size).fill(count);
  const blocks = blocksOf(readCounts('explain', 'counts', perRank, context.size));
  const send = /gatherV/i.test(operator) ? undefined : blocks;
  const recv = operator === 'reduceScatterV' ? undefined : blocks;
  return context.plan({ ...rest, dtype, count: 0, send, recv });
}
