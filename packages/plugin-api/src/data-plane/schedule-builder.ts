import type { DataType } from '../common/data-types.js';
import { type Block, type Program, SCRATCH, type Step, type Task } from './program.js';

/** The options of a `ScheduleBuilder`. */
export interface ScheduleOptions {
  /** The type of the program's elements. */
  readonly dtype: DataType;
  /** How it reduces: `'sum'` by default. */
  readonly op?: Program['op'];
  /** Elements of each slice per window, the same on all ranks. By default there is one pass. */
  readonly window?: number;
}

/** Records the steps of one rank's program. */
export class ScheduleBuilder {
  /** The type of the program's elements. */
  readonly dtype: DataType;
  /** How it reduces. */
  readonly op: Program['op'];
  /** Elements of each slice per window. */
  readonly window: number;
  #steps: Step[] = [];
  #scratchCount = 0;

  constructor({ dtype, op = 'sum', window = Infinity }: ScheduleOptions) {
    this.dtype = dtype;
    this.op = op;
    this.window = window;
  }

  /** Adds tasks that advance together. */
  step(...tasks: readonly Task[]): this {
    if (tasks.length > 0) this.#steps.push(tasks);
    return this;
  }

  /** Fresh scratch with the same cuts as `like`. Use its slices whole. */
  scratch(like: Block): Block {
    return like.map(({ count }) => {
      const offset = this.#scratchCount;
      this.#scratchCount += Math.min(count, this.window);
      return { buffer: SCRATCH, offset, count };
    });
  }

  /** Returns the steps that `record` adds instead of keeping them, so that they can be woven. */
  capture(record: () => void): Step[] {
    const kept = this.#steps;
    const captured: Step[] = (this.#steps = []);
    try {
      record();
    } finally {
      this.#steps = kept;
    }
    return captured;
  }

  /** The program of the steps so far. */
  build(): Program {
    const { dtype, op, window } = this;
    return { dtype, op, window, scratchCount: this.#scratchCount, steps: this.#steps };
  }
}
