import type { Readable } from 'node:stream';
import type { OutputLine } from './options.js';
import { decodeLine, linesOf, readLines } from './lines.js';
import type { Printer } from './printer.js';
import type { StartedRank } from './started-rank.js';

const TAIL_LINES = 24;
const TAIL_LINE_BYTES = 500;
/** How long an error that blames a peer waits for that peer's own. */
const HOLD_MS = 2000;
/** How long pipes may stay open after their rank has ended: a daemon may have inherited them. */
const DRAIN_MS = 1000;

/** Carries one rank's lines to the printer, and remembers the end of its standard error. */
export class RankOutput {
  private readonly closed: Promise<unknown>;
  private tail: string[] = [];
  private held?: { readonly lines: string[][]; readonly timer: NodeJS.Timeout };
  private mayHold = true;
  private ended = false;

  constructor(
    private readonly rank: number,
    private readonly started: StartedRank,
    private readonly printer: Printer,
  ) {
    this.closed = Promise.all([
      readLines(started.stdout, (lines) => this.print('stdout', lines)),
      readLines(started.stderr, (lines) => this.onErrorLines(lines)),
    ]);
  }

  /** The last lines of standard error. */
  get stderrTail(): string[] {
    return this.tail.map(decodeLine);
  }

  /** The rank reported that a peer had failed, so its own failure is only a consequence. */
  get blamesPeer(): boolean {
    return this.tail.some(namesRemoteFailure);
  }

  /** Reads what the ended rank left in its pipes. */
  async drain(unprinted: string | undefined): Promise<void> {
    this.ended = true;
    const sources = [this.started.stdout, this.started.stderr];
    for (const source of sources) source.resume();
    const cutOff = (): void => sources.forEach((source) => source.destroy());
    // The immediate lets the pipes be read once more if this thread was too busy to do so.
    const timer = setTimeout(() => setImmediate(cutOff), DRAIN_MS);
    await this.closed;
    clearTimeout(timer);
    if (unprinted !== undefined) this.onErrorLines(linesOf(unprinted));
  }

  /** Prints what was held back, and holds nothing from now on. */
  release(): void {
    const { held } = this;
    this.mayHold = false;
    this.held = undefined;
    clearTimeout(held?.timer);
    for (const lines of held?.lines ?? []) this.print('stderr', lines);
  }

  private onErrorLines(lines: string[]): void {
    // A peer can notice a failure, and say so, before the failing rank has printed its cause.
    if (this.mayHold && !this.held && lines.some(namesRemoteFailure)) {
      this.held = { lines: [], timer: setTimeout(() => this.release(), HOLD_MS) };
    }
    if (this.held) this.held.lines.push(lines);
    else this.print('stderr', lines);
    const newest = lines.slice(-TAIL_LINES).map((line) => line.slice(0, TAIL_LINE_BYTES));
    this.tail = [...this.tail, ...newest].slice(-TAIL_LINES);
  }

  private print(stream: OutputLine['stream'], lines: readonly string[]): void {
    const caughtUp = this.printer.print(this.rank, stream, lines);
    if (!caughtUp || this.ended) return;
    const source: Readable = this.started[stream];
    source.pause();
    void caughtUp.then(() => source.resume());
  }
}

function namesRemoteFailure(line: string): boolean {
  return line.includes('HCCL_E_REMOTE');
}
