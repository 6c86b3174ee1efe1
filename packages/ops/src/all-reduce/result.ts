import { type DeclaredResult, OUTPUT, reductionOf, slice } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { vectorInput } from '../op-common/executor/regions.js';

/** Every rank ends with the reduction of all vectors. */
export function allReduceResult(call: Call, size: number): DeclaredResult {
  return {
    inputs: [vectorInput(call)],
    outputs: [reductionOf(slice(OUTPUT, 0, call.count), size, 0, call.op)],
  };
}
