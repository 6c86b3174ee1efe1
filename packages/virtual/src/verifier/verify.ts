import { refuse } from '@hcomm/plugin-api/internal';
import { Scheduler } from '../scheduler.js';
import type { VirtualRank } from '../virtual-rank.js';
import { checkCallBounds, checkFinished } from './ending.js';
import { Interpreter } from './interpreter.js';
import { checkOutputs } from './outputs.js';
import { checkWellFormed, type VerifyOptions } from './well-formed.js';

/** The traffic of a correct call, over all ranks. */
export interface VerifyReport {
  /** The number of messages, with each window counted as one. */
  readonly messages: number;
  /** The bytes that they carry. */
  readonly bytes: number;
}

/**
 * Proves that the programs of one call leave every rank with its declared result, however their
 * steps interleave and even if no send is buffered. Throws a `VerificationError` if they do not.
 */
export function verify(ranks: readonly VirtualRank[], options: VerifyOptions = {}): VerifyReport {
  if (ranks.length === 0 || ranks.some(({ threads }) => threads.length === 0)) {
    refuse('verify needs at least one rank, and a program for each.');
  }
  const [model] = ranks[0].threads;
  checkWellFormed(ranks, options);

  const scheduler = new Scheduler(ranks);
  const interpreter = new Interpreter(ranks, scheduler);
  scheduler.run(interpreter);

  checkFinished(scheduler, interpreter);
  const waitsForAll = ranks.map(({ result }) => result.waitsForAll ?? false);
  checkCallBounds(scheduler, interpreter, waitsForAll);
  checkOutputs(ranks, interpreter.memories, model);
  return {
    messages: interpreter.messages,
    bytes: interpreter.bytes,
  };
}
