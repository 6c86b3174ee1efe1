import {
  CHANNEL_NOTIFIES,
  type DataType,
  type Program,
  REDUCE_OPS,
  type TypedArray,
} from '@hcomm/plugin-api';
import {
  canReduce,
  checkKeys,
  checkOneOf,
  checkTimeout,
  checkWhole,
  expected,
  refuse,
  show,
  typedArrayName,
} from '@hcomm/plugin-api/internal';
import type { PrimitiveReduceOptions, TimeoutOption } from './types.js';

const OPS = REDUCE_OPS.filter((op) => op !== 'avg');
const REDUCE_OPTIONS = new Set(['op', 'dtype']);
const HALF_TYPES = ['fp16', 'bf16', 'uint16'];

export const checkNotify = (call: string, notify: number): number =>
  checkWhole(call, 'notify', notify, 0, CHANNEL_NOTIFIES - 1);

/** Checks the options, which are `timeoutMs` and `others`. */
export function timeoutOf(
  call: string,
  options: TimeoutOption,
  usualMs: number,
  ...others: string[]
): number {
  checkKeys(call, options, new Set(['timeoutMs', ...others]));
  checkTimeout(call, 'timeoutMs', options.timeoutMs);
  return options.timeoutMs ?? usualMs;
}

/** Checks an array, and gives its kind. */
export function kindOf(call: string, what: string, array: TypedArray): string {
  const kind = typedArrayName(array) ?? expected(call, what, array, 'a typed array');
  try {
    array.at(0);
  } catch {
    refuse(`${call}: ${what} is detached: its buffer was transferred.`);
  }
  if ((array.buffer as ArrayBuffer).resizable) {
    refuse(`${call}: ${what} is on a resizable buffer. Use one of fixed length.`);
  }
  return kind;
}

/** `'Float32Array'` holds `'fp32'`, and `'BigInt64Array'` holds `'int64'`. */
const typeHeldBy = (kind: string): DataType =>
  kind
    .replace(/Big|Clamped|Array/g, '')
    .replace('Float', 'fp')
    .toLowerCase() as DataType;

export type Arithmetic = Pick<Program, 'dtype' | 'op'>;

/** Without `reduce`, the elements are only moved. */
export function arithmeticOf(
  call: string,
  kind: string,
  reduce?: PrimitiveReduceOptions,
): Arithmetic {
  const held = typeHeldBy(kind);
  if (reduce === undefined) return { dtype: held, op: 'sum' };
  checkKeys(call, reduce, REDUCE_OPTIONS);
  const { op = 'sum', dtype } = reduce;
  checkOneOf(call, 'op', op, OPS);
  // Half floats that were added as integers would give silent nonsense.
  if (held === 'uint16' && !HALF_TYPES.includes(dtype!)) {
    expected(call, 'the dtype of a Uint16Array', dtype, `one of ${HALF_TYPES.join(', ')}`);
  }
  if (held !== 'uint16' && (dtype ?? held) !== held) {
    refuse(`${call}: a ${kind} cannot hold dtype ${show(dtype)}. dtype never converts.`);
  }
  if (!canReduce(dtype ?? held, op)) refuse(`${call}: op "${op}" needs an integer type.`);
  return { dtype: dtype ?? held, op };
}
