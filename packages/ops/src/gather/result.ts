import type { DeclaredResult } from '@hcomm/plugin-api';
import { allGatherResult } from '../all-gather/result.js';
import type { Call } from '../op-common/call.js';

/** The root ends as in AllGather. The others write nothing. */
export function gatherResult(call: Call, size: number, rank: number): DeclaredResult {
  const { inputs, outputs } = allGatherResult(call, size, rank);
  return { inputs, outputs: rank === (call.root ?? 0) ? outputs : [] };
}
