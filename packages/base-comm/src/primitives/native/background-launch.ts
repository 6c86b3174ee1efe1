import { bytesOf, type TypedArray } from '@hcomm/plugin-api';
import type { Fifo } from '../../common/fifo.js';
import { withCopies } from '../arrays.js';
import { type Fault, Launch } from '../comm-engine.js';
import type { ProgramUse } from '../program-use.js';
import type { SequenceUse } from '../sequence.js';
import type { Driver } from './driver.js';

export type LaunchUse = Pick<ProgramUse, 'bytes' | 'written' | 'signals'>;

/** What a launch needs of its Thread. */
export interface LaunchOwner {
  readonly id: number;
  readonly driver: Driver;
  /** Launches that the background thread has. While there are any, it owns the Thread. */
  readonly queue: Fifo<BackgroundLaunch>;
}

export class BackgroundLaunch extends Launch {
  /** What the background thread works on: the caller's arrays, or copies where those can vanish. */
  working: readonly TypedArray[];
  readonly worksOnCopies: boolean;

  constructor(
    private readonly thread: LaunchOwner,
    readonly use: LaunchUse,
    private readonly arrays: readonly TypedArray[],
    private readonly sequence?: SequenceUse,
  ) {
    super();
    this.working = arrays;
    this.worksOnCopies = arrays.some((array) => this.#needsCopy(array));
  }

  /** False if there is no room for the copies. */
  secureArrays(): boolean {
    if (!this.worksOnCopies) return true;
    try {
      this.working = withCopies(this.working, (array) => this.#needsCopy(array));
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  copyInputs(): void {
    const { thread, working, use } = this;
    if (this.settled) return;
    const isInput = (array: TypedArray): boolean =>
      !working.some((other, i) => other === array && use.written[i]);
    const position = thread.queue.indexOf(this);
    if (position < 0) return void (this.working = withCopies(working, isInput));
    const newer = thread.queue.length - 1 - position;
    for (const [buffer, array] of working.entries()) {
      // Also if it works on a copy: a launch that began on the caller's thread may have posted the original.
      if (!isInput(array) || use.bytes[buffer] === 0) continue;
      // The addon copies, because only it still has the bytes of an array that was transferred.
      if (!thread.driver.addon.copyBuffer(thread.id, newer, buffer)) {
        throw new RangeError('There is no memory for a copy of the input.');
      }
    }
  }

  /** Moves the results from the copies into the caller's arrays. */
  copyResultsBack(): Fault | undefined {
    if (this.sequence?.intact() === false) return { kind: 'lostArray' };
    for (const [buffer, array] of this.arrays.entries()) {
      if (!this.use.written[buffer]) continue;
      const size = this.use.bytes[buffer];
      if (array.byteLength < size) return { kind: 'lostArray' };
      const working = this.working[buffer];
      if (working !== array) bytesOf(array).set(bytesOf(working).subarray(0, size));
    }
    return undefined;
  }

  #needsCopy({ buffer }: TypedArray): boolean {
    return !this.thread.driver.pins || (buffer as ArrayBuffer).resizable;
  }
}
