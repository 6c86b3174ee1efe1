import { describeExit, jobFailure, type Outcome } from './failure.js';
import type { LaunchOptions } from './options.js';
import { Printer } from './printer.js';
import { RankOutput } from './rank-output.js';
import type { StartedRank } from './started-rank.js';

/** After a failure, the time that the other ranks get to report their own error and exit. */
const REPORT_GRACE_MS = 3000;
/** By default, between the launcher's own SIGTERM and its SIGKILL. */
const TERMINATE_GRACE_MS = 2000;
/** By default, after a forwarded signal, the time that ranks get to save their work. */
const INTERRUPT_GRACE_MS = 10_000;
/** npm repeats a terminal's Ctrl-C to its child. Signals this close together count as one. */
const ECHO_MS = 500;
/** Node runs a timer with a longer delay at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

interface Member {
  readonly started: StartedRank;
  readonly output: RankOutput;
  readonly outcome: Promise<Outcome>;
}

/** Watches the ranks of one launcher, and ends them when one fails or the launcher is told to stop. */
export class Job {
  private readonly members: Member[] = [];
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly printer: Printer;
  private endedCount = 0;
  private state: 'running' | 'failing' | 'stopping' = 'running';
  private interruptedAt?: number;
  private aborted?: { readonly reason: unknown };

  constructor(private readonly options: LaunchOptions) {
    this.printer = new Printer(options, (error) => this.abort(error));
  }

  add(rank: number, started: StartedRank): void {
    const output = new RankOutput(rank, started, this.printer);
    this.members.push({ started, output, outcome: this.watch(rank, started, output) });
  }

  /** Settles once every rank has ended and its output has been passed on. */
  async finished(): Promise<void> {
    const outcomes = await Promise.all(this.members.map(({ outcome }) => outcome));
    this.releaseOutput();
    this.printer.close();
    this.timers.forEach(clearTimeout);
    if (this.aborted) throw this.aborted.reason;
    const failure = jobFailure(outcomes);
    if (failure) throw failure;
  }

  killAll(signal: NodeJS.Signals): void {
    for (const { started } of this.members) started.kill(signal);
  }

  /** Passes on a signal that asks the job to end. A second one ends it at once. */
  interrupt(signal: NodeJS.Signals): void {
    if (this.interruptedAt === undefined) {
      this.interruptedAt = performance.now();
      this.stop(signal, INTERRUPT_GRACE_MS);
    } else if (performance.now() - this.interruptedAt > ECHO_MS) {
      this.killAll('SIGKILL');
    }
  }

  abort(reason: unknown): void {
    if (this.aborted) return;
    this.aborted = { reason };
    this.stop('SIGTERM', TERMINATE_GRACE_MS);
  }

  private stop(signal: NodeJS.Signals, usualMs: number): void {
    const graceMs = Math.min(this.options.graceMs ?? usualMs, LONGEST_DELAY_MS);
    this.state = 'stopping';
    this.killAll(signal);
    this.timers.push(setTimeout(() => this.killAll('SIGKILL'), graceMs));
  }

  private async watch(rank: number, started: StartedRank, output: RankOutput): Promise<Outcome> {
    const { unprinted, ...ending } = await started.ended;
    const order = this.endedCount++;
    const stopped = this.state === 'stopping';
    await output.drain(unprinted);
    const { blamesPeer, stderrTail } = output;
    const outcome = { exit: { rank, ...ending }, order, stopped, blamesPeer, stderrTail };
    if (ending.exitCode !== 0 && !stopped) this.onFailure(outcome);
    return outcome;
  }

  private onFailure({ exit, blamesPeer }: Outcome): void {
    const { keepGoing } = this.options;
    if (!blamesPeer) {
      const othersRun = this.endedCount < this.members.length;
      if (othersRun) this.printer.notice(describeExit(exit) + (keepGoing ? '; keeping going' : ''));
      this.releaseOutput();
    }
    if (keepGoing || this.state !== 'running') return;
    this.state = 'failing';
    const endOthers = (): void => {
      if (this.state === 'failing') this.stop('SIGTERM', TERMINATE_GRACE_MS);
    };
    this.timers.push(setTimeout(endOthers, REPORT_GRACE_MS));
  }

  private releaseOutput(): void {
    for (const { output } of this.members) output.release();
  }
}
