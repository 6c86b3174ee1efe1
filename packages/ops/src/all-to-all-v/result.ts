import { copyOf, type DeclaredResult, INPUT, OUTPUT } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { perRank, slotOf } from '../op-common/executor/regions.js';

/** Block j of rank i becomes block i of rank j. */
export function allToAllResult(call: Call, size: number, rank: number): DeclaredResult {
  return {
    inputs: perRank(size, (to) => slotOf(call.inPlace ? OUTPUT : INPUT, call, call.send, to)),
    outputs: perRank(size, (from) => copyOf(slotOf(OUTPUT, call, call.recv, from), from, rank)),
  };
}
