import * as ops from '@hccl/ops';
import type { Operator } from '../cells.js';

export interface Arrays {
  readonly input: Float32Array;
  readonly output: Float32Array;
}

/** A call with its arguments ready, so that making it allocates nothing of ours. */
export function callOf(
  comm: ops.Communicator,
  operator: Operator,
  count: number,
  { input, output }: Arrays,
  calls: 'sync' | 'async' = 'sync',
): () => unknown {
  const share = count / comm.size;
  const data = input.subarray(0, operator === 'allGather' ? share : count);
  const out = output.subarray(0, operator === 'reduceScatter' ? share : count);
  if (operator === 'broadcast') {
    const broadcast = calls === 'sync' ? ops.broadcastSync : ops.broadcast;
    return () => broadcast(comm, out);
  }
  const operate = calls === 'sync' ? ops[`${operator}Sync`] : ops[operator];
  const options = { out };
  return () => operate(comm, data, options);
}

/** Their pages are in memory. */
export const arraysOf = (count: number): Arrays => ({
  input: new Float32Array(count).fill(1),
  output: new Float32Array(count).fill(1),
});
