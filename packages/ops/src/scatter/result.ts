import { copyOf, type DeclaredResult, INPUT } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { perRank, scatterOutput, slotOf } from '../op-common/executor/regions.js';

/** Rank r ends with the root's block r. */
export function scatterResult(call: Call, size: number, rank: number): DeclaredResult {
  const { root = 0 } = call;
  return {
    inputs: perRank(rank === root ? size : 0, (owner) => slotOf(INPUT, call, call.send, owner)),
    outputs: [copyOf(scatterOutput(call, rank), root, rank)],
  };
}
