import type { TypedArray } from '../common/data-types.js';
import type { Kernel, KernelParameters } from './kernel.js';
import type { Executable } from './launcher.js';
import type { Program } from './program.js';

export * from './kernel.js';
export * from './microcode.js';

export const CCU_RESOURCES = ['missions', 'instructions', 'registers', 'buffers'] as const;

/** An amount of each resource of a CCU. A buffer is 4 KiB of on-chip memory. */
export type CcuQuota = Readonly<Record<(typeof CCU_RESOURCES)[number], number>>;

/** A kernel that is bound to one communicator's channels. */
export interface LoadedKernel {
  disassemble(): string;
  /**
   * The kernel with the result of `flattenArguments`, for `Launcher.collective` or a phase. It
   * need not be released. `bytes` is about how much it moves, which decides what thread runs it.
   */
  withArguments(values: readonly number[], bytes: number): Executable;
  /** Lets its neighbours reach the arrays, each under its index, until the result is called. */
  expose(arrays: readonly TypedArray[]): () => void;
  /** Gives its share of the quota back. Calls that were already made still run. */
  release(): void;
}

export interface CcuUsage {
  /** Of the rank's CCU, which all its communicators share. */
  readonly quota: CcuQuota;
  readonly used: CcuQuota;
  /** The kernels that this communicator has compiled. */
  readonly compilations: number;
  /** This communicator's launches of kernels, and of programs as straight-line microcode. */
  readonly kernelLaunches: number;
  readonly straightLineLaunches: number;
  /** Its launches that asked for the CCU and ran on AICPU_TS. */
  readonly fallbacks: number;
}

export interface CcuPreview {
  /** The disassembled microcode. */
  readonly listing: string;
  /** Why it would not be loaded now. Nothing is short for a program whose executable is there. */
  readonly shortage: string | undefined;
}

/** A communicator's access to its rank's CCU. A peer's index is its rank. */
export interface CommunicatorCcu {
  /**
   * Compiles and loads a kernel, with one-sided channels to `neighbours`. If the quota has no room
   * it throws `HCCL_E_UNAVAIL`, whose `cause` is the shortage.
   */
  load<P extends KernelParameters>(kernel: Kernel<P>, neighbours?: readonly number[]): LoadedKernel;
  /** As `Launcher.load`, for a program that runs on AICPU_TS when the CCU is asked for. */
  loadFallback(program: Program): Executable;
  /** What `load` would make of a kernel, or the CCU of a program. It loads nothing. */
  preview(source: Kernel | Program, loaded?: Executable): CcuPreview;
  usage(): CcuUsage;
}
