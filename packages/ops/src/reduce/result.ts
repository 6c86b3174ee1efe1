import { type DeclaredResult, OUTPUT, reductionOf, slice } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { vectorInput } from '../op-common/executor/regions.js';

/** The root ends with the reduction of all vectors. The others write nothing. */
export function reduceResult(call: Call, size: number, rank: number): DeclaredResult {
  const { count, op, root = 0 } = call;
  return {
    inputs: [vectorInput(call)],
    outputs: rank === root ? [reductionOf(slice(OUTPUT, 0, count), size, 0, op)] : [],
  };
}
