import { inspect } from 'node:util';
import {
  CHANNEL_NOTIFIES,
  type DataType,
  HcclError,
  type Program,
  type TypedArray,
  typedArrayName,
} from '@hcomm/plugin-api';
import type { PrimitiveReduceOptions, TimeoutOption } from './types.js';

const OPS = ['sum', 'prod', 'max', 'min'];
const HALF_TYPES = ['fp16', 'bf16', 'uint16'];

export function refuse(call: string, problem: string): never {
  throw new HcclError('HCCL_E_PARA', `${call}: ${problem}`);
}

export const show = (value: unknown): string =>
  inspect(value, { depth: -1, maxStringLength: 60, maxArrayLength: 0 });

export function expected(call: string, what: string, value: unknown, wanted: string): never {
  return refuse(call, `${what} is ${show(value)}; expected ${wanted}.`);
}

export function checkWhole(
  call: string,
  what: string,
  value: number,
  least: number,
  most: number,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return expected(call, what, value, `a whole number from ${least} to ${most}`);
}

export const checkNotify = (call: string, notify: number): number =>
  checkWhole(call, 'notify', notify, 0, CHANNEL_NOTIFIES - 1);

function checkOptions(call: string, options: object, ...known: string[]): void {
  const wanted = `an object with any of ${known.join(', ')}`;
  if (typeof options !== 'object' || options === null) expected(call, 'options', options, wanted);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined)
    refuse(call, `there is no option ${show(unknown)}; expected ${wanted}.`);
}

/** Checks the options, which are `timeoutMs` and `others`. */
export function timeoutOf(
  call: string,
  options: TimeoutOption,
  usualMs: number,
  ...others: string[]
): number {
  checkOptions(call, options, 'timeoutMs', ...others);
  const { timeoutMs = usualMs } = options;
  if (typeof timeoutMs === 'number' && timeoutMs > 0) return timeoutMs;
  return expected(call, 'timeoutMs', timeoutMs, 'a number of milliseconds above 0, or Infinity');
}

/** Checks an array, and gives its kind. */
export function kindOf(call: string, what: string, array: TypedArray): string {
  const kind = typedArrayName(array) ?? expected(call, what, array, 'a typed array');
  try {
    array.at(0);
  } catch {
    refuse(call, `${what} is detached: its buffer was transferred.`);
  }
  if ((array.buffer as ArrayBuffer).resizable) {
    refuse(call, `${what} is on a resizable buffer. Use one of fixed length.`);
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
  checkOptions(call, reduce, 'op', 'dtype');
  const { op = 'sum', dtype } = reduce;
  if (!OPS.includes(op)) expected(call, 'op', op, `one of ${OPS.join(', ')}`);
  // Half floats that were added as integers would give silent nonsense.
  if (held === 'uint16' && !HALF_TYPES.includes(dtype!)) {
    expected(call, 'the dtype of a Uint16Array', dtype, `one of ${HALF_TYPES.join(', ')}`);
  }
  if (held !== 'uint16' && (dtype ?? held) !== held) {
    refuse(call, `a ${kind} cannot hold dtype ${show(dtype)}. dtype never converts.`);
  }
  return { dtype: dtype ?? held, op };
}
