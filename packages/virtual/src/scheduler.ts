import { type Program, type Task, unroll, type UnrolledStep } from '@hcomm/plugin-api';
import type { VirtualRank } from './virtual-rank.js';

/** One program under way. */
export interface Thread {
  /** Counts the threads of all ranks. */
  readonly id: number;
  readonly rank: number;
  /** Counts the threads of its rank. */
  readonly index: number;
  readonly program: Program;
  readonly rest: Iterator<UnrolledStep, void>;
  /** `undefined` before the first step and after the last. */
  step: UnrolledStep | undefined;
  /** The tasks of the step, and how many of them are not done. */
  posted: Posted[];
  waiting: number;
}

/** A task that has started. */
export interface Posted {
  readonly thread: Thread;
  readonly task: Task;
  done: boolean;
}

/** Gives meaning to a run: the scheduler itself knows only what waits for what. */
export interface Observer {
  /** `thread.step` begins, or the thread has finished. */
  advance(thread: Thread): void;
  start(posted: Posted): void;
  /** `causes` are the sends that a fold receives, in its order, or the record that a wait consumes. */
  finish(posted: Posted, causes: readonly Posted[]): void;
}

/** Sends that await folds, or records that await waits. Both sides pair up in order. */
export interface Queue {
  /** The rank that gives, and the one that takes. */
  readonly from: number;
  readonly to: number;
  readonly givers: Posted[];
  readonly takers: Posted[];
}

/**
 * Runs the programs of all ranks as far as they get if nothing is buffered: a send is done only
 * when its fold is, and a fold needs all its messages at once.
 */
export class Scheduler {
  readonly threads: readonly Thread[];
  readonly #size: number;
  readonly #queues = new Map<number | string, Queue>();
  #runnable: Thread[] = [];

  constructor(
    ranks: readonly Pick<VirtualRank, 'threads'>[],
    stepsOf: (program: Program, rank: number) => Thread['rest'] = unroll,
  ) {
    this.#size = ranks.length;
    let id = 0;
    this.threads = ranks.flatMap(({ threads }, rank) =>
      threads.map((program, index): Thread => {
        const rest = stepsOf(program, rank);
        return { id: id++, rank, index, program, rest, step: undefined, posted: [], waiting: 0 };
      }),
    );
  }

  get queues(): Iterable<Queue> {
    return this.#queues.values();
  }

  run(observer: Observer): void {
    for (let batch = this.threads; batch.length > 0; batch = this.#runnable) {
      this.#runnable = [];
      for (const thread of batch) this.#advance(thread, observer);
    }
  }

  /** The queues in which a task takes its turn. */
  queuesOf({ thread: { rank }, task }: Posted): Queue[] {
    switch (task.kind) {
      case 'send':
        return [this.#queue(rank, task.peer)];
      case 'fold':
        return task.operands
          .filter((operand) => typeof operand === 'number')
          .map((peer) => this.#queue(peer, rank));
      case 'channelNotifyRecord':
        return [this.#queue(rank, task.peer, task.notify)];
      case 'channelNotifyWait':
        return [this.#queue(task.peer, rank, task.notify)];
      case 'threadNotifyRecord':
      case 'threadNotifyWait':
        return [this.#queue(rank, rank, task.notify)];
      default:
        return [];
    }
  }

  #advance(thread: Thread, observer: Observer): void {
    thread.step = thread.rest.next().value ?? undefined;
    thread.posted = thread.step?.tasks.map((task) => ({ thread, task, done: false })) ?? [];
    thread.waiting = thread.posted.length;
    observer.advance(thread);

    for (const posted of thread.posted) {
      observer.start(posted);
      const queues = this.queuesOf(posted);
      for (const queue of queues) (takes(posted.task) ? queue.takers : queue.givers).push(posted);
      if (posted.task.kind !== 'send' && !(takes(posted.task) && queues.length > 0)) {
        this.#finish(posted, [], observer);
      }
      this.#pairUp(queues, observer);
    }
  }

  /** Finishes every taker that is next in all its queues and has a giver in each. */
  #pairUp(changed: Queue[], observer: Observer): void {
    for (let queue = changed.pop(); queue; queue = changed.pop()) {
      if (queue.takers.length === 0 || queue.givers.length === 0) continue;
      const [taker] = queue.takers;
      const queues = this.queuesOf(taker);
      if (!queues.every(({ takers, givers }) => takers[0] === taker && givers.length > 0)) continue;

      const causes = queues.map(({ givers }) => givers.shift()!);
      for (const { takers } of queues) takers.shift();
      this.#finish(taker, causes, observer);
      for (const cause of causes) if (!cause.done) this.#finish(cause, [], observer);
      changed.push(...queues);
    }
  }

  #finish(posted: Posted, causes: readonly Posted[], observer: Observer): void {
    observer.finish(posted, causes);
    posted.done = true;
    if (--posted.thread.waiting === 0) this.#runnable.push(posted.thread);
  }

  #queue(from: number, to: number, notify?: number): Queue {
    const key = notify === undefined ? from * this.#size + to : `${from} ${to} ${notify}`;
    let queue = this.#queues.get(key);
    if (!queue) this.#queues.set(key, (queue = { from, to, givers: [], takers: [] }));
    return queue;
  }
}

export function takes({ kind }: Task): boolean {
  return kind === 'fold' || kind === 'channelNotifyWait' || kind === 'threadNotifyWait';
}
