import type { TypedArray } from '../common/data-types.js';
import type { Engine } from '../common/engines.js';
import type { Program } from './program.js';
import type { Signature } from './signature.js';

/** A program bound to one communicator's channels. */
export interface Executable {
  /** Frees its resources. Calls that were already made still run. */
  release(): void;
}

/** The options of one call. */
export interface LaunchOptions {
  /** Fails the communicator if the call takes longer. `Infinity` also silences the warning. */
  readonly timeoutMs?: number;
  /** Aborts the communicator if it fires before the call has ended. */
  readonly signal?: AbortSignal;
  /** Who drives it. By default the communicator's engine, or else the call chooses. */
  readonly engine?: Engine;
}

/** One program of a call that needs several. */
export interface Phase {
  /** The loaded program. */
  readonly executable: Executable;
  /** Its `INPUT` array. */
  readonly input: TypedArray;
  /** Its `OUTPUT` array. */
  readonly output: TypedArray;
}

/** One program of a sequence, with the arrays that it always runs on. None may be resizable. */
export interface Stage {
  /** What the stage does. */
  readonly program: Program;
  /** By the index that the program's slices name. */
  readonly buffers: readonly TypedArray[];
}

/** A call that did not end at once. Use `promise` or `wait`, once. */
export interface Pending {
  /** Settles when the call has ended. */
  promise(): Promise<void>;
  /** Blocks until the call has ended. `checkBlocking` must have allowed that. */
  wait(): void;
  /**
   * After `promise`, the program counts as waiting for the call. A caller that knows better says so:
   * only awaited calls form a cycle, or excuse a rank that is late.
   */
  setAwaited?(awaited: boolean): void;
}

/**
 * The data plane of a communicator. A method that starts a call returns `undefined` if the call
 * has already ended. With `blocking` it may keep the thread while it waits for peers.
 */
export interface Launcher {
  /** For a collective. A peer's index is its rank. */
  load(program: Program): Executable;
  /** For a collective that runs the stages in turn. It ignores the arrays that it is launched with. */
  loadSequence(stages: readonly Stage[]): Executable;
  /** For `transfer`: a program that only sends to one rank, or only receives from one. */
  loadTransfer(program: Program): Executable;

  /** Starts the communicator's next collective. All ranks must give it the same signature. */
  collective(
    signature: Signature,
    executable: Executable,
    input: TypedArray,
    output: TypedArray,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined;

  /**
   * One collective that holds its place while `phases` is run to its end. A phase may depend on
   * the results of those before it. If `phases` throws, the communicator fails.
   */
  collectiveInPhases(
    signature: Signature,
    phases: Iterator<Phase, unknown>,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined;

  /** Transfers pair up in order per peer, apart from collectives. `data` is both arrays. */
  transfer(
    signature: Signature,
    executable: Executable,
    data: TypedArray,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined;

  /**
   * As `collectiveInPhases`, but it also waits for each promise among the phases. If one rejects,
   * the communicator fails. Without this and `sendWhen`, calls refuse a `DeviceArray`.
   */
  collectiveInAsyncPhases?(
    signature: Signature,
    phases: Iterator<Phase | Promise<unknown>, unknown>,
    options: LaunchOptions,
  ): Pending;

  /**
   * A send that takes its place now, and reads `data` once `ready` has resolved. If that rejects,
   * the communicator fails. Until this or the last method has ended, `checkBlocking` throws.
   */
  sendWhen?(
    ready: Promise<unknown>,
    signature: Signature,
    executable: Executable,
    data: TypedArray,
    options: LaunchOptions,
  ): Pending;

  /** Gives the next number to a collective that this rank will not run. */
  refuse(reason: string): void;
  /** Throws the communicator's failure, if it has one. */
  checkAlive(): void;
  /** Throws if this thread cannot block for a collective, or for a transfer with `peer`. */
  checkBlocking(peer?: number): void;
}

/** Collectives with equal options, which the plugin tells apart by the sizes of their arrays. */
export interface LaunchTable {
  /**
   * It may launch this for arrays of these sizes, until `executable` is released. The two are one
   * array, or do not overlap, and that tells entries apart too.
   */
  add(signature: Signature, executable: Executable, input: TypedArray, output: TypedArray): void;
  /**
   * As `checkBlocking` and `collective`. It may always give `null` and do nothing, and must if it has
   * no entry for the arrays, or if they overlap without being the same bytes.
   */
  launch(input: TypedArray, output: TypedArray): Pending | undefined | null;
}
