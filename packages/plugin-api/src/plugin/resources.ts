import type { DataType, TypedArray } from '../common/data-types.js';
import type { Executable } from '../data-plane/launcher.js';
import type { Program } from '../data-plane/program.js';

/** An array that every rank has registered under one tag. */
export interface RegisteredMemory {
  /** This rank's array. */
  readonly array: TypedArray;
  /** The type of its elements. */
  readonly dtype: DataType;
  /** The elements of each rank's array. */
  readonly counts: readonly number[];
  /** By rank, the other ranks' arrays that are mapped here. */
  readonly mapped?: readonly (TypedArray | undefined)[];
}

/** One call's programs on a rank, and what they reach. */
export interface ThreadedCall {
  /** They run concurrently. Only the first may send and receive. */
  readonly threads: readonly Program[];
  /** The ranks with which it has a one-sided channel. All its traffic with them goes there. */
  readonly channels: readonly number[];
  /** By the index that slices name. While the call runs, those ranks reach them by the same index. */
  readonly buffers: readonly TypedArray[];
  /** Further buffers, out of `Allocation.peers`. No peer reaches them through this rank. */
  readonly mapped?: readonly TypedArray[];
}

/** What a communicator keeps for operators that need more than messages. */
export interface CommunicatorResources {
  /** The registered arrays, by tag. */
  readonly memory: Map<string, RegisteredMemory>;
  /** The staging buffer, which all operators share. Its contents are undefined. */
  staging(bytes: number): Uint8Array;
  /**
   * Gets or creates the Threads and channels of a call. Launch the result once, as a phase: no
   * other collective may run meanwhile. It ignores the arrays that it is launched with.
   */
  bind(call: ThreadedCall): Executable;
}
