import type { Microcode, Program, Stage, TypedArray } from '@hcomm/plugin-api';
import type { ChannelHandle, Executor } from '../common/channel-handle.js';
import type { ThreadTrace } from './trace.js';

export interface EngineOptions {
  /** Its channels must be made for the same. */
  readonly executor: Executor;
  /** A shared word that any thread may set with `raiseAbortFlag`. */
  readonly abortFlag?: Int32Array;
  /** More threads want to run than there are cores, so waiting yields instead of spinning. */
  readonly oversubscribed?: boolean;
  /** Some of its channels may come from a `ThreadEndpoint`. */
  readonly betweenThreads?: boolean;
}

/** Threads that share notifies and stop together. */
export interface CommEngine {
  /** Whether launches advance on all its channels while this thread is in `wait`. Those between threads always do. */
  readonly canBlock: boolean;
  /** Whether its Threads have `loadMicrocode`. */
  readonly runsMicrocode: boolean;
  /** A waiting Thread writes the peer it waits for (or -1) and its step into `progress`. */
  createThread(progress?: Int32Array, trace?: ThreadTrace): Thread;
  /**
   * Lets the peer of a one-sided channel read and write `memory` as buffer `key`, until the
   * returned function is called. It can reach nothing else, and afterwards not this either.
   * `lasting` promises that the key is never used again, so that a device may serve the accesses.
   */
  expose(channel: ChannelHandle, key: number, memory: TypedArray, lasting?: boolean): () => void;
  /** Stops serving a channel that is about to close. Withdraw what it exposes first. */
  forget(channel: ChannelHandle): void;
  /** Settles the launches that have ended. Blocks at most this long if there is none; 0 always works. */
  wait(milliseconds: number): void;
  /** Settles every launch, and touches no array afterwards. */
  close(): void;
}

/** Runs launches in order. A channel's two-sided messages all go through one Thread. */
export interface Thread {
  /** Settles its launches as `aborted`. Close the channels that they were using too. */
  close(): void;
  /** Its launches keep no process alive. Call it before the first. */
  unref(): void;
  load(program: Program, channelOf: (peer: number) => ChannelHandle): LoadedProgram;
  /** One launch then runs all the stages in turn, on their own arrays instead of the launch's. */
  loadSequence(stages: readonly Stage[], channelOf: (peer: number) => ChannelHandle): LoadedProgram;
  /** All tables of a Thread share one log. */
  createTable?<Stalled>(log: CallLog): ProgramTable<Stalled>;
  /** For `@hcomm/ccu`. */
  loadMicrocode?(microcode: Microcode, channelOf: (peer: number) => ChannelHandle): LoadedMicrocode;
}

/** How long the calling thread drives a launch before the background thread takes over. */
export interface InlineBudget {
  readonly stalledMicros: number;
  readonly totalMicros: number;
}

export interface LoadedProgram {
  /**
   * Returns `undefined` if it has already succeeded. Every message carries `call` and `check`
   * (32 bits each), and the receiver's launch must have the same.
   */
  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget?: InlineBudget,
  ): Launch | undefined;
  /** Loads it again with each element standing for a run, as a plugin's `loadStretched` does. */
  stretch?(ends: readonly number[]): LoadedProgram;
  /** Launches that were already made still run. */
  unload(): void;
}

/** Shared memory in which launches are numbered, and which another thread may read. */
export interface CallLog {
  /**
   * Four doubles: the last call that has started, that has finished, that is allowed, and that `calls`
   * has. Then a word with the hash of all signatures so far, which is the launch's check.
   */
  readonly head: Int32Array;
  /** A ring with each call's signature hash and check. */
  readonly calls: Int32Array;
  /** A hash table of the signatures that may be logged. */
  readonly described: Int32Array;
}

/** Finds programs by the sizes of their arrays, and numbers their launches in the log. */
export interface ProgramTable<Stalled> {
  /** Until `program` is unloaded. `onStall` gets each of its launches that does not succeed at once. */
  add(
    program: LoadedProgram,
    hash: number,
    input: TypedArray,
    output: TypedArray,
    budget: InlineBudget,
    onStall: (launch: Launch) => Stalled,
  ): void;
  /**
   * Gives `undefined` if it has succeeded. It gives `null` and does nothing if it has no program for
   * the arrays, if they overlap in part, or if the log does not allow a call now.
   */
  launch(input: TypedArray, output: TypedArray): Stalled | undefined | null;
}

export interface LoadedMicrocode {
  /** As a program's, with as many `args` as the microcode takes. They are copied. */
  launch(args: readonly number[], ...rest: Parameters<LoadedProgram['launch']>): Launch | undefined;
  /** Launches that were already made still run. */
  unload(): void;
}

/** A peer sent a message other than the one expected. */
export interface Mismatch {
  readonly kind: 'mismatch';
  readonly peer: number;
  readonly call: number;
  readonly check: number;
  readonly bytes: number;
  readonly expectedBytes: number;
}

/**
 * Why a launch failed. All but `lostArray` also fail the Thread's later launches.
 *
 * - `closed`: the channel ended.
 * - `refused`: the peer had not exposed the memory that an access named.
 * - `microcode`: it failed an assertion, or computed a bad address or number.
 * - `shortArray`: an array was smaller than the program needs.
 * - `lostArray`: the program ran, but an array for its result was detached or shrunk meanwhile.
 */
export type Fault =
  | Mismatch
  | { readonly kind: 'microcode'; readonly problem: string }
  | { readonly kind: 'closed' | 'refused'; readonly peer: number }
  | { readonly kind: 'aborted' | 'shortArray' | 'noMemory' | 'lostArray' };

/** A launch that did not succeed at once. */
export abstract class Launch {
  settled = false;
  fault: Fault | undefined;
  /** Set it only while `settled` is false. */
  onSettled: (() => void) | undefined;

  /** Goes on with private copies, so that the caller has back the arrays that it only reads. */
  abstract copyInputs(): void;

  settle(fault: Fault | undefined): void {
    if (this.settled) return;
    this.settled = true;
    this.fault = fault;
    this.onSettled?.();
  }
}

export class FailedLaunch extends Launch {
  constructor(fault: Fault) {
    super();
    this.settle(fault);
  }

  copyInputs(): void {}
}
