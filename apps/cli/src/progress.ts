/** Short runs show nothing. A terminal's line is rewritten, and a log gets a line now and then. */
const QUIET_MS = 2000;
const TERMINAL_MS = 200;
const LOG_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

/** Says on standard error how far a long run has come. It works while the event loop is blocked. */
export class Progress {
  #due = performance.now() + QUIET_MS;
  #onScreen = false;

  show(task: string, fraction: number): void {
    const now = performance.now();
    if (now < this.#due) return;
    const { isTTY } = process.stderr;
    const text = `${task}: ${Math.floor(100 * fraction)}%`;
    process.stderr.write(isTTY ? CLEAR_LINE + text : `${text}\n`);
    this.#onScreen = isTTY;
    this.#due = now + (isTTY ? TERMINAL_MS : LOG_MS);
  }

  clear(): void {
    if (this.#onScreen) process.stderr.write(CLEAR_LINE);
    this.#onScreen = false;
  }
}
