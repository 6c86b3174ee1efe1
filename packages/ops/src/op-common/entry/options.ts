import {
  type DataType,
  type Engine,
  isReducible,
  REDUCE_OPS,
  type ReduceOp,
  type TypedArray,
  type WireType,
} from '@hcomm/plugin-api';
import { canReduce, checkOneOf, isBitwise, refuse } from '@hcomm/plugin-api/internal';

/** What every call takes. */
export interface CallOptions {
  /** Fails the communicator if the call takes longer. `Infinity` suits an idle server. */
  readonly timeoutMs?: number;
  /** Aborts the communicator if it fires before the call has ended. */
  readonly signal?: AbortSignal;
  /** Must be the same on all ranks. It tells calls of equal size apart. */
  readonly label?: string;
  /** Forces an algorithm, such as `'Ring'`. Must be the same on all ranks. */
  readonly algo?: string;
  /** Forces an engine on this rank. */
  readonly engine?: Engine;
}

/** What every call on arrays takes. */
export interface DataOptions extends CallOptions {
  /** Names a type that JavaScript lacks, such as `'bf16'` in a `Uint16Array`. It never converts. */
  readonly dtype?: DataType;
}

/** What every call with a separate result takes. */
export interface OutOptions<T> extends DataOptions {
  /** Where the result goes. */
  readonly out?: T;
}

/** The option of the operators that reduce. */
export interface OpOption {
  /** `'sum'` by default. `'avg'` is for floats, and `'and'`, `'or'` and `'xor'` for integers. */
  readonly op?: ReduceOp;
}

/** The option of the operators that can send fewer bytes. */
export interface WireOption {
  /** Rounds fp32 to this type where it travels between hosts. Must be the same on all ranks. */
  readonly wire?: WireType;
}

/** The option of the operators that have a root. */
export interface RootOption {
  /** The root's rank. 0 by default. */
  readonly root?: number;
}

/** One number per rank, in elements. */
export type Counts = ArrayLike<number> | ArrayLike<bigint>;

/** The option of the operators that can exchange their counts. */
export interface RecvCountsOption {
  /** Is filled with how many elements came from each rank. */
  readonly recvCountsOut?: number[] | TypedArray;
}

export const NO_OPTIONS: Readonly<Record<string, never>> = Object.freeze({});

export function optionNames(...own: string[]): ReadonlySet<string> {
  return new Set([...own, 'timeoutMs', 'signal', 'label', 'algo', 'engine']);
}

export function checkOp(
  call: string,
  { op = 'sum', dtype: named }: OpOption & DataOptions,
  dtype: DataType,
): ReduceOp {
  if (op === 'sum' && dtype === 'fp32') return op;
  checkOneOf(call, 'op', op, REDUCE_OPS);
  if (dtype === 'uint16' && named !== dtype && !isBitwise(op)) {
    refuse(
      `${call}: a Uint16Array needs the dtype option: 'fp16' or 'bf16' for half floats, 'uint16' for integers.`,
    );
  }
  if (!isReducible(dtype))
    refuse(`${call}: ${dtype} can be moved but not reduced. Convert it first.`);
  if (canReduce(dtype, op)) return op;
  return refuse(
    op === 'avg'
      ? `${call}: op "avg" needs a float type, not ${dtype}. Use "sum" and divide.`
      : `${call}: op "${op}" needs an integer type, not ${dtype}. Pass an integer view of the array.`,
  );
}
