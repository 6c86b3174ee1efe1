import type { TypedArray } from '../common/data-types.js';
import type { Kernel, KernelParameters } from './kernel.js';
import type { Executable } from './launcher.js';
import type { Program } from './program.js';

/** The resources of a CCU. */
export const CCU_RESOURCES = ['missions', 'instructions', 'registers', 'buffers'] as const;

/** An amount of each resource of a CCU. A buffer is 4 KiB of on-chip memory. */
export type CcuQuota = Readonly<Record<(typeof CCU_RESOURCES)[number], number>>;

/** A kernel that is bound to one communicator's channels. */
export interface LoadedKernel {
  /** Its microcode, one line per instruction. */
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

/** What a rank's CCU holds, and what one communicator has done with it. */
export interface CcuUsage {
  /** The resources of the rank's CCU, which all its communicators share. */
  readonly quota: CcuQuota;
  /** How much of `quota` is taken. */
  readonly used: CcuQuota;
  /** The kernels that this communicator has compiled. */
  readonly compilations: number;
  /** This communicator's launches of kernels. */
  readonly kernelLaunches: number;
  /** Its launches of programs as straight-line microcode. */
  readonly straightLineLaunches: number;
  /** Its launches that asked for the CCU and ran on AICPU_TS. */
  readonly fallbacks: number;
}

/** What the CCU would make of a kernel or a program. */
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
  /** The quota, and the counts so far. */
  usage(): CcuUsage;
}
