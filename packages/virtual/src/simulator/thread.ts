import type { Agenda } from './agenda.js';
import type { Port } from './bandwidth.js';
import type { Observer } from './events.js';
import { bytesIn, type ScriptTask, type Script } from './script.js';
import { type Turn, Turns } from './turns.js';

/** What carries out a Thread's tasks. */
export interface Machine {
  readonly agenda: Agenda;
  readonly observer: Observer;
  readonly latencyPerWindow: boolean;
  start(thread: Thread, task: ScriptTask, bytes: number, paysLatency: boolean): void;
}

/** Steps through one script. A step ends when all its tasks have, and the next begins at once. */
export class Thread {
  /** Set when the last step is done. */
  endedAt: number | undefined;
  step = -1;
  #pass = 0;
  #stepStart = 0;
  #tasksLeft = 0;
  #waitedFor: { peer: number; until: number } | undefined;
  #reducesUntil = 0;
  #turns: Map<Port, Turns> | undefined;

  constructor(
    readonly rank: number,
    readonly index: number,
    private readonly script: Script,
    private readonly cluster: Machine,
  ) {}

  /** Starts the next step that has something to do. */
  readonly advance = (): void => {
    const { tasks, stepEnds, passes, windowBytes } = this.script;
    const { agenda, observer, latencyPerWindow } = this.cluster;
    this.#stepStart = agenda.now;
    this.#waitedFor = this.#turns = undefined;
    while (this.#tasksLeft === 0) {
      if (++this.step >= stepEnds.length) {
        if (++this.#pass >= passes || stepEnds.length === 0) break;
        this.step = 0;
      }
      const first = this.step === 0 ? 0 : stepEnds[this.step - 1];
      for (let i = first; i < stepEnds[this.step]; i++) {
        const task = tasks[i];
        const window = this.#pass - task.lag;
        const repeats = task.kind === 'send' || task.kind === 'fold';
        if (window < 0 || (window > 0 && !repeats)) continue;
        const bytes = bytesIn(task, repeats ? windowBytes : Infinity, window);
        if (window > 0 && bytes === 0) continue;
        const isLast = (window + 1) * windowBytes >= task.sizes.longest;
        this.#tasksLeft++;
        this.cluster.start(this, task, bytes, isLast || latencyPerWindow);
      }
      observer.onTasks(stepEnds[this.step] - first);
    }
    if (this.#tasksLeft === 0) this.endedAt = agenda.now;
  };

  /** Always an action of the agenda, and so never called while a step is being started. */
  readonly finishTask = (): void => {
    if (--this.#tasksLeft > 0) return;
    const { agenda, observer } = this.cluster;
    observer.onStep?.({
      rank: this.rank,
      thread: this.index,
      step: this.step,
      pass: this.#pass,
      start: this.#stepStart,
      end: agenda.now,
      waited: this.#waitedFor,
    });
    agenda.at(agenda.now, this.advance);
  };

  /** A peer has only now come to its side of one of this step's tasks. */
  noteWait(peer: number): void {
    const until = this.cluster.agenda.now;
    if (until > this.#stepStart) this.#waitedFor = { peer, until };
  }

  /** Finishes a task after some reducing. A thread reduces one thing at a time. */
  finishAfter(seconds: number): void {
    const { agenda } = this.cluster;
    if (seconds === 0) return agenda.at(agenda.now, this.finishTask);
    this.#reducesUntil = Math.max(this.#reducesUntil, agenda.now) + seconds;
    agenda.at(this.#reducesUntil, this.finishTask);
  }

  turnAt(port: Port): Turn {
    this.#turns ??= new Map();
    let turns = this.#turns.get(port);
    if (!turns) this.#turns.set(port, (turns = new Turns(this.cluster.agenda)));
    return turns.next();
  }
}
