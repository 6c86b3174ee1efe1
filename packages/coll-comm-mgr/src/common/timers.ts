import { runningMs } from './clock.js';

/** Node runs a timer with a longer delay at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export function after(milliseconds: number, work: () => void): NodeJS.Timeout {
  return setTimeout(work, Math.min(Math.max(milliseconds, 1), LONGEST_DELAY_MS));
}

/** Calls `expire` once this process has run for so long. The result cancels that. */
export function setDeadline(milliseconds: number, expire: () => void): () => void {
  const due = runningMs() + milliseconds;
  const check = (): void => {
    const leftMs = due - runningMs();
    if (leftMs > 0) timer = after(leftMs, check);
    else expire();
  };
  let timer = after(milliseconds, check);
  return () => clearTimeout(timer);
}
