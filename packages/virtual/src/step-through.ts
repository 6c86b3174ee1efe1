import { SCRATCH, type Slice, type Task } from '@hcomm/plugin-api';
import { type Observer, type Posted, Scheduler, type Thread } from './scheduler.js';
import { VerificationError } from './verifier/error.js';
import { Interpreter } from './verifier/interpreter.js';
import { leavesOf } from './verifier/terms.js';
import type { VirtualRank } from './virtual-rank.js';

/** Elements of a rank, and the ranks whose inputs they are made of. */
export interface Holding {
  /** The rank that holds them. */
  readonly rank: number;
  /** The elements. */
  readonly slice: Slice;
  /** The ranks, ascending. One whose input went in twice is listed twice. */
  readonly sources: readonly number[];
}

/** One task of one pass. */
export interface SteppedTask {
  /** The rank that runs it. */
  readonly rank: number;
  /** An index into the rank's `threads`. */
  readonly thread: number;
  /** An index into the program's steps. */
  readonly step: number;
  /** The pass, from 0. */
  readonly pass: number;
  /** The task, narrowed to its window. */
  readonly task: Task;
  /** What it wrote, apart from scratch. Empty without the option `holdings`. */
  readonly wrote: readonly Holding[];
}

/** The options of `stepThrough`. */
export interface StepThroughOptions {
  /** Follows the data too, up to the first fault. That needs the declared results. */
  readonly holdings?: boolean;
  /** Stops after about this many tasks. */
  readonly maxTasks?: number;
}

/** The tasks of a call, round by round. */
export interface StepThroughReport {
  /** A task is in the first round in which its step and the steps that it pairs with have begun. */
  readonly rounds: readonly (readonly SteppedTask[])[];
  /** Tasks that can never finish. */
  readonly stuck: readonly SteppedTask[];
  /** False if `maxTasks` stopped it. */
  readonly complete: boolean;
}

class Enough extends Error {}

/** Runs well-formed programs, right or wrong, in rounds that a person can step through. */
export function stepThrough(
  ranks: readonly VirtualRank[],
  options: StepThroughOptions = {},
): StepThroughReport {
  const scheduler = new Scheduler(ranks);
  const interpreter = options.holdings ? new Interpreter(ranks, scheduler) : undefined;
  const recorder = new Recorder(ranks.length, interpreter, options.maxTasks ?? Infinity);
  const running = (): Thread[] => scheduler.threads.filter(({ step }) => step !== undefined);
  try {
    scheduler.run(recorder);
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
    const whole = Math.min(...running().map((thread) => recorder.roundOf(thread)));
    return { rounds: recorder.rounds.slice(0, whole), stuck: [], complete: false };
  }
  const unfinished = running().flatMap(({ posted }) => posted.filter(({ done }) => !done));
  const stuck = unfinished.map((posted) => stepped(posted, []));
  return { rounds: recorder.rounds, stuck, complete: true };
}

function stepped({ thread, task }: Posted, wrote: readonly Holding[]): SteppedTask {
  const { index: step, pass } = thread.step!;
  return { rank: thread.rank, thread: thread.index, step, pass, task, wrote };
}

class Recorder implements Observer {
  readonly rounds: SteppedTask[][] = [];
  /** By thread: the round in which its step began, and the first after all that it has done. */
  readonly #began: number[] = [];
  readonly #free: number[] = [];
  /** The earliest round in which a task can finish, as far as is known. */
  readonly #earliest = new WeakMap<Posted, number>();

  constructor(
    private readonly size: number,
    private interpreter: Interpreter | undefined,
    private tasksLeft: number,
  ) {}

  roundOf({ id }: Thread): number {
    return this.#began[id] ?? 0;
  }

  advance(thread: Thread): void {
    this.#began[thread.id] = this.#free[thread.id] ?? 0;
    if (this.tasksLeft <= 0) throw new Enough();
    this.interpreter?.advance(thread);
  }

  start(posted: Posted): void {
    this.#earliest.set(posted, this.roundOf(posted.thread));
    this.#interpret((interpreter) => interpreter.start(posted));
  }

  finish(posted: Posted, causes: readonly Posted[]): void {
    const { id } = posted.thread;
    const round = Math.max(...[posted, ...causes].map((each) => this.#earliest.get(each)!));
    for (const cause of causes) this.#earliest.set(cause, round);
    this.#free[id] = Math.max(this.#free[id] ?? 0, round + 1);
    this.#interpret((interpreter) => interpreter.finish(posted, causes));
    (this.rounds[round] ??= []).push(stepped(posted, this.#written(posted)));
    this.tasksLeft--;
  }

  #interpret(act: (interpreter: Interpreter) => void): void {
    try {
      if (this.interpreter) act(this.interpreter);
    } catch (error) {
      if (!(error instanceof VerificationError)) throw error;
      this.interpreter = undefined;
    }
  }

  #written({ thread, task }: Posted): Holding[] {
    const { interpreter } = this;
    if (!interpreter) return [];
    const rank = task.kind === 'write' ? task.peer : thread.rank;
    let targets: readonly Slice[] = [];
    if (task.kind === 'fold') targets = task.target;
    else if (task.kind === 'read') targets = [task.local];
    else if (task.kind === 'write') targets = [interpreter.visits[rank].at(-1)!.slice];

    return targets.flatMap((target) => {
      if (target.buffer === SCRATCH) return [];
      let next = target.offset;
      const runs = interpreter.memories[rank].final(target, () => {
        throw new Error('A task left its target unwritten.');
      });
      return runs.map(({ term, count }) => ({
        rank,
        slice: { buffer: target.buffer, offset: (next += count) - count, count },
        sources: leavesOf(term, 4 * this.size)
          .map(({ input }) => input.rank)
          .sort((a, b) => a - b),
      }));
    });
  }
}
