import type { DataType, ReduceOp } from '../common/data-types.js';

/** The first array of a launch. */
export const INPUT = 0;
/** The second array of a launch. */
export const OUTPUT = 1;
/** A communicator's staging buffer, where a launch has one. Registered memory follows it. */
export const STAGING = 2;
/** Private memory that the executor provides. It holds one window of each scratch slice. */
export const SCRATCH = -1;

/** A run of elements in one buffer. */
export interface Slice {
  /** `INPUT`, `OUTPUT`, `SCRATCH`, or the index of a further array. */
  readonly buffer: number;
  /** The index of its first element. */
  readonly offset: number;
  /** The number of its elements. */
  readonly count: number;
  /**
   * The type of its elements, by default the program's. Only scratch may have another, in which
   * `offset` then counts too. Slices of different types must not share bytes.
   */
  readonly dtype?: DataType;
}

/** Slices taken in order as one sequence of elements. */
export type Block = readonly Slice[];

/** What a fold reads: the next message of a peer, or local elements. */
export type Operand = number | Block;

/** Sends one message, also an empty one. It may wait until the peer receives it. */
export interface SendTask {
  /** Tells it from other tasks. */
  readonly kind: 'send';
  /** The receiver. */
  readonly peer: number;
  /** The elements of the message. */
  readonly source: Block;
  /** The type of the message and of `source`. By default the program's. */
  readonly wire?: DataType;
  /** The task works this many windows behind the repeat. */
  readonly lag: number;
}

/**
 * `target = (operands[0] op operands[1] op …) / divisor`, element by element, from left to right.
 * With one operand it is a receive or a copy. fp16 and bf16 accumulate in fp32 and round once.
 *
 * A fold also converts: where its slices and messages differ in type, it computes in fp32 and
 * rounds to each target slice's type, to the nearest with ties to even. That needs a plugin with
 * `convertibleTypes`.
 *
 * In a program of floats `int8` is scaled. Each window of a slice is cut into blocks of 32 elements,
 * and a block is a byte `s` and then a byte `q` per element, which stands for `q * 2 ** (s - 127)`.
 * `s` is the least from 1 with which its finite elements lie within ±126. ±127 are the infinities,
 * and −128 is NaN. Such a slice is used whole, its `offset` counts bytes, and a fold that has one
 * either takes no message or only receives int8. It needs a plugin with `scaledInt8`.
 *
 * A local operand is cut into slices of the same counts as `target`. Each is the target's own
 * slice or does not overlap the target. A peer appears at most once.
 */
export interface FoldTask {
  /** Tells it from other tasks. */
  readonly kind: 'fold';
  /** Where the result goes. */
  readonly target: Block;
  /** What it combines, in order. */
  readonly operands: readonly Operand[];
  /** The type of its messages. By default the program's. */
  readonly wire?: DataType;
  /** 1, unless the type is a float. */
  readonly divisor: number;
  /** The task works this many windows behind the repeat. */
  readonly lag: number;
}

/**
 * One-sided access to memory that the peer exposed; `remote.buffer` is the key it gave it.
 * A write is done when `local` may be reused, a read when the elements have arrived.
 * The peer applies one channel's accesses and notifies in the order in which they were issued.
 */
export interface AccessTask {
  /** Tells it from other tasks. */
  readonly kind: 'write' | 'read';
  /** The owner of the memory. */
  readonly peer: number;
  /** The elements on this side. */
  readonly local: Slice;
  /** As many elements of the peer's. */
  readonly remote: Slice;
  /** Reduce into the destination (`destination op source`) rather than overwrite it. */
  readonly reduce: boolean;
}

/** Done when the peer has applied every earlier write. */
export interface FenceTask {
  /** Tells it from other tasks. */
  readonly kind: 'fence';
  /** The peer that was written to. */
  readonly peer: number;
}

/** A counting signal on a channel: each wait consumes one of the peer's records. */
export interface ChannelNotifyTask {
  /** Tells it from other tasks. */
  readonly kind: 'channelNotifyRecord' | 'channelNotifyWait';
  /** The channel's other end. */
  readonly peer: number;
  /** Which signal: a number below `CHANNEL_NOTIFIES`. */
  readonly notify: number;
}

/** A counting signal between threads of one rank. */
export interface ThreadNotifyTask {
  /** Tells it from other tasks. */
  readonly kind: 'threadNotifyRecord' | 'threadNotifyWait';
  /** Which signal: a number below `CHANNEL_NOTIFIES`. */
  readonly notify: number;
}

/** One primitive of a program. */
export type Task =
  SendTask | FoldTask | AccessTask | FenceTask | ChannelNotifyTask | ThreadNotifyTask;

/**
 * Tasks that advance together; the next step starts when all are done. Messages to one peer leave
 * in the order of their tasks, and so do messages from one peer arrive. No task may write what
 * another task of the step reads or writes.
 */
export type Step = readonly Task[];

/**
 * What one rank does in one call. It names buffers and peers by index, so the same program is
 * run, cached, printed and verified.
 *
 * The steps repeat once per window. In window `w` every slice stands for its own elements
 * `w * window` up to `(w + 1) * window`: see `unroll`. Slices that share elements must therefore
 * be equal, and both ends of a message must cut it alike, unless there is only one window. After
 * window 0, a task with no elements left is skipped. Only sends and folds can be windowed.
 */
export interface Program {
  /** The type of its arrays, and of all else that names no other. */
  readonly dtype: DataType;
  /** How it reduces. `avg` is a sum with a divisor. A bitwise op needs a plugin with `bitwise`. */
  readonly op: Exclude<ReduceOp, 'avg'>;
  /** Elements of each slice per window; `Infinity` for a single pass. */
  readonly window: number;
  /** Scratch per window in flight, in elements of `dtype`. */
  readonly scratchCount: number;
  /** What it does, in order. */
  readonly steps: readonly Step[];
}
