import { setImmediate as nextTurn } from 'node:timers/promises';
import type { InlineBudget } from '@hcomm/base-comm/internal';
import type { Engine, Pending } from '@hcomm/plugin-api';
import { hostMs } from '../common/clock.js';
import { LONGEST_BLOCK_MS } from './call.js';

/** More work than this takes about a millisecond, so an async call hands it over at once. */
const LARGE_BYTES = 8 * 2 ** 20;

const BLOCKING: InlineBudget = {
  stalledMicros: LONGEST_BLOCK_MS * 1000,
  totalMicros: LONGEST_BLOCK_MS * 1000,
};

// Handing over costs about 25 µs, so a short stall is worth sitting out.
export const ASYNC_BUDGETS = {
  collective: { stalledMicros: 200, totalMicros: 1000 },
  /** The matching send or receive may be this thread's very next call. */
  transfer: { stalledMicros: 20, totalMicros: 1000 },
  /** Longer than a hand-over, or one late answer would make all later ones late too. */
  message: { stalledMicros: 100, totalMicros: 1000 },
  /** The peer cannot move until this thread lets it. */
  sameThread: { stalledMicros: 0, totalMicros: 1000 },
} as const satisfies Record<string, InlineBudget>;

/** How long the calling thread (AIV) drives a launch before the background thread (AICPU_TS). */
export function chooseBudget(
  engine: Engine | undefined,
  bytes: number,
  blockingForMs: number | undefined,
  asyncBudget: InlineBudget,
): InlineBudget | undefined {
  if (engine === 'AICPU_TS') return undefined;
  if (blockingForMs === undefined)
    return bytes > LARGE_BYTES && engine !== 'AIV' ? undefined : asyncBudget;
  if (blockingForMs >= LONGEST_BLOCK_MS) return BLOCKING;
  return { stalledMicros: blockingForMs * 1000, totalMicros: blockingForMs * 1000 };
}

const TURN_EVERY_MS = 3;
const WORK_PER_CLOCK = 32 * 1024;
const WORK_PER_CALL = 1024;

const NEXT_TURN: Pending = { promise: () => nextTurn(), wait: () => undefined };

let work = 0;
let lastTurn = 0;

/** Calls that end at once resolve as microtasks, so a loop of them would starve the event loop. */
export function yieldIfDue(bytes: number): Pending | undefined {
  if ((work += WORK_PER_CALL + bytes) < WORK_PER_CLOCK) return undefined;
  work = 0;
  // By one clock the ranks of a host pause together, instead of each holding up the others.
  const turn = Math.floor(hostMs() / TURN_EVERY_MS);
  if (turn === lastTurn) return undefined;
  lastTurn = turn;
  return NEXT_TURN;
}
