import type { Environment } from './environment.js';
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
/** A replacement's report that it was admitted may still be on its way for so long. */
const REPORT_DELAY_MS = 500;
/** Node runs a timer with a longer delay at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

type Start = (added: Environment) => StartedRank;

/** One start of a rank. */
interface Member {
  readonly started: StartedRank;
  readonly output: RankOutput;
  ended?: boolean;
  /** It waited to join a job that was over. */
  dismissed?: boolean;
}

/** How a rank's last start ended, and whether the job went on without it. */
interface Result {
  readonly outcome: Outcome;
  readonly vacant: boolean;
}

/** Watches the ranks of one launcher, and ends them when one fails or the launcher is told to stop. */
export class Job {
  private readonly members: Member[] = [];
  private readonly results: Promise<Result>[] = [];
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly printer: Printer;
  private endedCount = 0;
  private restarts = 0;
  private state: 'running' | 'failing' | 'stopping' = 'running';
  private interruptedAt?: number;
  private aborted?: { readonly reason: unknown };

  constructor(private readonly options: LaunchOptions) {
    this.printer = new Printer(options, (error) => this.abort(error));
  }

  add(rank: number, start: Start): void {
    this.results.push(this.supervise(rank, start, this.begin(rank, start({}), false)));
  }

  /** Settles once every rank has ended and its output has been passed on. */
  async finished(): Promise<void> {
    const results = await Promise.all(this.results);
    const remaining = results.filter(({ vacant }) => !vacant);
    const outcomes = (remaining.length > 0 ? remaining : results).map(({ outcome }) => outcome);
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

  private begin(rank: number, started: StartedRank, joins: boolean): Member {
    const onReport = joins ? (): void => this.dismissSoon() : undefined;
    const member = { started, output: new RankOutput(rank, started, this.printer, onReport) };
    this.members.push(member);
    return member;
  }

  private async supervise(rank: number, start: Start, first: Member): Promise<Result> {
    const { maxRestarts = 0, size } = this.options;
    for (let member = first, cause: Outcome | undefined; ;) {
      const outcome = await this.watch(rank, member);
      const { joinState } = member.output;
      this.dismissSoon();
      if (member.dismissed || joinState === 'refused') return { outcome: cause!, vacant: true };
      if (outcome.exit.exitCode === 0 || outcome.stopped) return { outcome, vacant: false };
      if (this.state !== 'running' || this.restarts === maxRestarts) {
        this.onFailure(outcome);
        return { outcome, vacant: false };
      }
      cause = outcome;
      const restart = `${++this.restarts} of ${maxRestarts}`;
      this.printer.notice(`${describeExit(outcome.exit)}; starting a replacement (${restart})`);
      member.output.release();
      // A job of one rank has nobody to join, and starts afresh.
      const added = { HCCL_RESTART: String(this.restarts), ...(size > 1 && { HCCL_JOIN: '1' }) };
      try {
        member = this.begin(rank, start(added), size > 1);
      } catch (error) {
        this.abort(error);
        return { outcome, vacant: false };
      }
    }
  }

  private async watch(rank: number, member: Member): Promise<Outcome> {
    const { started, output } = member;
    const { unprinted, ...ending } = await started.ended;
    member.ended = true;
    const order = this.endedCount++;
    const stopped = this.state === 'stopping';
    await output.drain(unprinted);
    const { blamesPeer, stderrTail } = output;
    return { exit: { rank, ...ending }, order, stopped, blamesPeer, stderrTail };
  }

  /** Ends the replacements that wait, if no rank is left to admit them. */
  private dismissSoon(): void {
    const { ranks, size } = this.options;
    if (this.restarts === 0 || (ranks && ranks.length < size)) return;
    const dismiss = (): void => {
      const running = this.members.filter(({ ended }) => !ended);
      if (running.some(({ output }) => output.joinState !== 'waiting')) return;
      for (const member of running) {
        member.dismissed = true;
        member.started.kill('SIGKILL');
      }
    };
    this.timers.push(setTimeout(dismiss, REPORT_DELAY_MS));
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
