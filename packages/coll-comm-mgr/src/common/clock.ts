// Deadlines count only the time in which this process ran. A thread that wakes cannot tell a stop
// from its own long computation, so the control thread, which never computes, keeps the clock.

const TICK_MS = 100;
/** The most that a stop counts for. */
const LONGEST_GAP_MS = 250;

/** The total of all stops, and the reading that the clock will not pass before the next tick. */
const [STOPPED, LIMIT] = [0, 1];
const NO_LIMIT = 2n ** 62n;

/** The same on all threads, which `performance.now()` alone is not. */
const ORIGIN_MS = Number(process.hrtime.bigint()) / 1e6 - performance.now();

export const hostMs = (): number => ORIGIN_MS + performance.now();

export function newClock(): BigInt64Array {
  const clock = new BigInt64Array(new SharedArrayBuffer(16));
  clock[LIMIT] = NO_LIMIT;
  return clock;
}

let words: BigInt64Array | undefined;

/** Makes `runningMs` read a clock that the control thread keeps. */
export function followClock(clock: BigInt64Array): void {
  words = clock;
}

/** Lets the clock run on without the control thread. */
export function releaseClock(clock: BigInt64Array): void {
  Atomics.store(clock, LIMIT, NO_LIMIT);
}

export function runningMs(): number {
  if (!words) return hostMs();
  const limit = Number(Atomics.load(words, LIMIT));
  return Math.min(limit, hostMs() - Number(Atomics.load(words, STOPPED)));
}

export function keepClock(clock: BigInt64Array, onTick: () => void): void {
  followClock(clock);
  const tick = (): void => {
    const now = runningMs();
    Atomics.store(clock, STOPPED, BigInt(Math.round(hostMs() - now)));
    Atomics.store(clock, LIMIT, BigInt(Math.round(now + LONGEST_GAP_MS)));
    onTick();
  };
  tick();
  setInterval(tick, TICK_MS);
}
