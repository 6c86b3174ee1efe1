/** Node runs a timer with a longer delay at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export function after(milliseconds: number, work: () => void): NodeJS.Timeout {
  return setTimeout(work, Math.min(Math.max(milliseconds, 1), LONGEST_DELAY_MS));
}
