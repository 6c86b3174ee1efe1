// No built-in template looks at the length of a piece. So one model, whose pieces have one element
// each, gives the programs of many sizes, far faster than planning each.
import { ELEMENT_BYTES, type Program } from '@hcomm/plugin-api';
import { isRegistered } from '../selector/registry.js';
import { type Decision, execute, hasOneWindow } from './execute.js';
import { endsOf } from './pieces.js';

/** Where the pieces of each region end, if the call's program is its model stretched to them. */
export function stretchOf(decision: Decision): readonly number[] | undefined {
  const { algorithm, call, facts, widened } = decision;
  if (widened || call.wire || call.send || call.recv || isRegistered(algorithm)) return undefined;
  const cuts = algorithm.cuts?.(facts) ?? 1;
  // With fewer elements some pieces are empty, and get no slice.
  if (typeof cuts !== 'number' || call.count < cuts) return undefined;
  const ends = endsOf(call.count, cuts, ELEMENT_BYTES[call.dtype]);
  const longest = ends.reduce((most, end, i) => Math.max(most, end - (i > 0 ? ends[i - 1] : 0)), 0);
  return hasOneWindow(decision, longest) ? ends : undefined;
}

export function modelOf(decision: Decision, ends: readonly number[], rank: number): Program {
  return execute({ ...decision, call: { ...decision.call, count: ends.length } }, rank);
}

/** Scratch is not cut like the arrays, so it stretches only where all pieces are of one length. */
export function canStretch(model: Program, ends: readonly number[]): boolean {
  return model.scratchCount === 0 || ends.length === 1;
}
