import { type DeclaredResult, INPUT, reductionOf } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { perRank, scatterOutput, slotOf } from '../op-common/executor/regions.js';

/** Rank r ends with the reduction of every rank's block r. In place, the other blocks are kept. */
export function reduceScatterResult(call: Call, size: number, rank: number): DeclaredResult {
  return {
    inputs: perRank(size, (owner) => slotOf(INPUT, call, call.send, owner)),
    outputs: [reductionOf(scatterOutput(call, rank), size, rank, call.op)],
  };
}
