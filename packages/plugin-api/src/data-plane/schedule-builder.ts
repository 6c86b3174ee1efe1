import { type DataType, ELEMENT_BYTES } from '../common/data-types.js';
import { byteLengthOf } from './conversion.js';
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
  #scratchBytes = 0;
  /** The widest element in scratch. Each window's scratch is a whole number of those. */
  #widest: number;

  constructor({ dtype, op = 'sum', window = Infinity }: ScheduleOptions) {
    this.dtype = dtype;
    this.op = op;
    this.window = window;
    this.#widest = ELEMENT_BYTES[dtype];
  }

  /** Adds tasks that advance together. */
  step(...tasks: readonly Task[]): this {
    if (tasks.length > 0) this.#steps.push(tasks);
    return this;
  }

  /** Fresh scratch cut as `like` is, by default of the program's type. Use its slices whole. */
  scratch(like: Block, dtype: DataType = this.dtype): Block {
    const width = ELEMENT_BYTES[dtype];
    this.#widest = Math.max(this.#widest, width);
    return like.map(({ count }) => {
      const offset = Math.ceil(this.#scratchBytes / width);
      this.#scratchBytes =
        offset * width + byteLengthOf(Math.min(count, this.window), dtype, this.dtype);
      const plain = { buffer: SCRATCH, offset, count };
      return dtype === this.dtype ? plain : { ...plain, dtype };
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
    const bytes = this.#scratchBytes && Math.ceil(this.#scratchBytes / this.#widest) * this.#widest;
    const scratchCount = bytes && bytes / ELEMENT_BYTES[dtype];
    return { dtype, op, window, scratchCount, steps: this.#steps };
  }
}
