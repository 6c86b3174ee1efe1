import { copyOf, type DeclaredResult, OUTPUT } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { gatherInput, perRank, slotOf } from '../op-common/executor/regions.js';

/** Every rank ends with each rank's block in that rank's slot. */
export function allGatherResult(call: Call, size: number, rank: number): DeclaredResult {
  return {
    inputs: [gatherInput(call, rank)],
    outputs: perRank(size, (owner) => copyOf(slotOf(OUTPUT, call, call.recv, owner), owner, 0)),
  };
}
