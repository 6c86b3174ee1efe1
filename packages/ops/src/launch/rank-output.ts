import type { Readable } from 'node:stream';
import { JOIN_REPORTS, type JoinState } from './join-report.js';
import { decode, encode, type Printer, type Sink } from './printer.js';
import type { StartedRank } from './started-rank.js';

const TAIL_BYTES = 64 * 1024;
const TAIL_LINES = 24;
const TAIL_LINE_BYTES = 500;
const REMOTE_FAILURE = 'HCCL_E_REMOTE';
/** How long an error that blames a peer waits for that peer's own. */
const HOLD_MS = 2000;
/** How long pipes may stay open after their rank has ended: a daemon may have inherited them. */
const DRAIN_MS = 1000;

type Pipes = Pick<StartedRank, 'stdout' | 'stderr'>;

/** Reads what an ended rank has left in its pipes. */
export async function drainPipes({ stdout, stderr }: Pipes): Promise<void> {
  const sources = [stdout, stderr].filter((source) => !source.closed);
  const closed = sources.map(
    (source) => new Promise((resolve) => source.resume().on('close', resolve)),
  );
  const cutOff = (): void => sources.forEach((source) => source.destroy());
  // The immediate lets the pipes be read once more if this thread was too busy to do so.
  const timer = setTimeout(() => setImmediate(cutOff), DRAIN_MS);
  await Promise.all(closed);
  clearTimeout(timer);
}

/** Carries one rank's output to the printer, and remembers the end of its standard error. */
export class RankOutput {
  /** What a replacement has reported last. */
  joinState: JoinState | undefined;
  private readonly sinks: Record<keyof Pipes, Sink>;
  private tail = '';
  private held?: { text: string; readonly timer: NodeJS.Timeout };
  private mayHold = true;
  private state: 'running' | 'draining' | 'drained' = 'running';

  constructor(
    rank: number,
    private readonly pipes: Pipes,
    printer: Printer,
    /** Given for a replacement. */
    private readonly onJoinReport?: () => void,
  ) {
    this.sinks = { stdout: printer.open(rank, 'stdout'), stderr: printer.open(rank, 'stderr') };
    const read = (source: Readable, onText: (text: string) => void): unknown =>
      source.on('data', (chunk: Buffer) => onText(chunk.toString('latin1'))).on('error', () => {});
    read(pipes.stdout, (text) => this.print('stdout', text));
    read(pipes.stderr, (text) => this.onErrorText(this.withoutReports(text)));
  }

  /** The last lines of standard error, each as a terminal would have left it. */
  get stderrTail(): string[] {
    const lines = this.tail === '' ? [] : this.tail.replace(/\n$/, '').split('\n');
    return lines
      .slice(-TAIL_LINES)
      .map((line) => decode(line.replace(/^.*\r(?!$)/s, '').slice(0, TAIL_LINE_BYTES)));
  }

  /** The rank reported that a peer had failed, so its own failure is only a consequence. */
  get blamesPeer(): boolean {
    return this.stderrTail.some((line) => line.includes(REMOTE_FAILURE));
  }

  async drain(unprinted: string | undefined): Promise<void> {
    this.state = 'draining';
    await drainPipes(this.pipes);
    const lineEnd = this.tail === '' || this.tail.endsWith('\n') ? '' : '\n';
    if (unprinted !== undefined) this.onErrorText(encode(`${lineEnd}${unprinted}\n`));
    this.state = 'drained';
    this.sinks.stdout.end();
    if (!this.held) this.sinks.stderr.end();
  }

  /** Prints what was held back, and holds nothing from now on. */
  release(): void {
    const { held } = this;
    this.mayHold = false;
    this.held = undefined;
    if (!held) return;
    clearTimeout(held.timer);
    this.print('stderr', held.text);
    if (this.state === 'drained') this.sinks.stderr.end();
  }

  private withoutReports(text: string): string {
    if (!this.onJoinReport) return text;
    for (const [state, byte] of Object.entries(JOIN_REPORTS) as [JoinState, string][]) {
      const expected = this.joinState === (state === 'waiting' ? undefined : 'waiting');
      if (!expected || !text.includes(byte)) continue;
      text = text.replace(byte, '');
      this.joinState = state;
      this.onJoinReport();
    }
    return text;
  }

  private onErrorText(text: string): void {
    // A peer can notice a failure, and say so, before the failing rank has printed its cause.
    if (this.mayHold && !this.held && text.includes(REMOTE_FAILURE)) {
      this.held = { text: '', timer: setTimeout(() => this.release(), HOLD_MS) };
    }
    if (this.held) this.held.text += text;
    else this.print('stderr', text);
    this.tail = (this.tail + text).slice(-TAIL_BYTES);
  }

  private print(stream: keyof Pipes, text: string): void {
    const caughtUp = this.sinks[stream].write(text);
    if (!caughtUp || this.state !== 'running') return;
    const source = this.pipes[stream];
    source.pause();
    void caughtUp.then(() => source.resume());
  }
}
