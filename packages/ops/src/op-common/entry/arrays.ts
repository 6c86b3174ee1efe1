import {
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  HcclError,
  isDeviceArray,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkOneOf, expected, refuse, show, typedArrayName } from '@hcomm/plugin-api/internal';
import { memo } from '../../common/memo.js';

export const NO_ELEMENTS = new Uint8Array(0);

/** The arrays that can hold each type which JavaScript lacks. */
const CARRIERS: Partial<Record<DataType, readonly string[]>> = {
  fp16: ['Uint16Array', 'Float16Array'],
  bf16: ['Uint16Array'],
  int128: ['Uint8Array', 'BigInt64Array', 'BigUint64Array'],
  hif8: ['Uint8Array'],
  fp8e4m3: ['Uint8Array'],
  fp8e5m2: ['Uint8Array'],
  fp8e8m0: ['Uint8Array'],
};

const OWN_TYPES = new Map<string | undefined, DataType>([
  ['Float32Array', 'fp32'],
  ['Float64Array', 'fp64'],
  ['Float16Array', 'fp16'],
  ['Int8Array', 'int8'],
  ['Int16Array', 'int16'],
  ['Int32Array', 'int32'],
  ['BigInt64Array', 'int64'],
  ['Uint8Array', 'uint8'],
  ['Uint8ClampedArray', 'uint8'],
  ['Uint16Array', 'uint16'],
  ['Uint32Array', 'uint32'],
  ['BigUint64Array', 'uint64'],
]);

export function canHold(array: unknown, dtype: DataType): boolean {
  const kind = typedArrayName(array);
  return OWN_TYPES.get(kind) === dtype || CARRIERS[dtype]?.includes(kind!) === true;
}

/** Checks an array and gives the type of its elements, which is `named` if there is one. */
export function typeOf(
  call: string,
  what: string,
  array: unknown,
  named: DataType | undefined,
): DataType {
  const kind = typedArrayName(array);
  const own = kind === 'Float32Array' ? 'fp32' : OWN_TYPES.get(kind);
  if (own === undefined) refuseArray(call, what, array);
  if ((array as TypedArray).length === 0) checkAttached(call, what, array as TypedArray);
  if (named === undefined || named === own) return own;
  checkOneOf(call, 'dtype', named, DATA_TYPES);
  if (!canHold(array, named)) {
    const carriers =
      CARRIERS[named] ?? [...OWN_TYPES.keys()].filter((each) => OWN_TYPES.get(each) === named);
    refuse(
      `${call}: ${what} is ${show(array)}, but dtype "${named}" needs a ${carriers.join(' or ')}. dtype never converts.`,
    );
  }
  if ((array as TypedArray).byteLength % ELEMENT_BYTES[named] !== 0) {
    refuse(
      `${call}: ${what} is not a whole number of ${named} elements of ${ELEMENT_BYTES[named]} bytes.`,
    );
  }
  return named;
}

/** An async call that meets it starts again, with host arrays that stand in for the device's. */
export class NotOnHost extends HcclError {}

function refuseArray(call: string, what: string, array: unknown): never {
  if (!isDeviceArray(array)) {
    expected(call, what, array, 'a typed array, such as a Float32Array or a Buffer');
  }
  const message = `${call}: ${what} is device memory, which only async operators take, and no graph.`;
  throw new NotOnHost('HCCL_E_PARA', message);
}

/** The name of the typed array whose own type is `dtype`, or else of one that can hold it. */
export const kindFor = (dtype: DataType): string =>
  CARRIERS[dtype]?.[0] ?? [...OWN_TYPES].find(([, own]) => own === dtype)![0]!;

/** Whether a call must be told `dtype` besides the array. */
export const needsNaming = (dtype: DataType): boolean => dtype in CARRIERS || dtype === 'uint16';

function checkAttached(call: string, what: string, array: TypedArray): void {
  try {
    array.at(0);
  } catch {
    refuse(`${call}: ${what} is detached: its buffer was transferred, or resized from under it.`);
  }
}

export const countOf = (array: TypedArray, dtype: DataType): number =>
  dtype === 'int128' ? array.byteLength / ELEMENT_BYTES.int128 : array.length;

const lengthFor = (like: TypedArray, dtype: DataType, count: number): number =>
  (count * ELEMENT_BYTES[dtype]) / like.BYTES_PER_ELEMENT;

export function allocateLike<T extends TypedArray>(like: T, dtype: DataType, count: number): T {
  const length = lengthFor(like, dtype, count);
  if (Buffer.isBuffer(like)) return Buffer.alloc(length) as unknown as T;
  const kinds = globalThis as unknown as Record<string, new (length: number) => T>;
  return new kinds[typedArrayName(like)!](length);
}

/** Makes results with `times / parts` as many elements as their data. */
export const allocatorOf =
  (dtype: DataType, times: number, parts: number) =>
  (data: TypedArray): TypedArray =>
    allocateLike(data, dtype, Math.floor(countOf(data, dtype) / parts) * times);

export function prefixOf<T extends TypedArray>(array: T, dtype: DataType, count: number): T {
  return count === countOf(array, dtype)
    ? array
    : (array.subarray(0, lengthFor(array, dtype, count)) as T);
}

export function checkOutType(
  call: string,
  out: TypedArray,
  data: TypedArray,
  dtype: DataType,
): void {
  if (typedArrayName(out) === typedArrayName(data) && out.length > 0 && dtype !== 'int128') return;
  if (typedArrayName(out) !== undefined && !canHold(out, dtype)) {
    refuse(`${call}: out is ${show(out)}, but data is ${show(data)}. Their types must agree.`);
  }
  typeOf(call, 'out', out, dtype);
}

/** `out`, checked to hold exactly `count` elements of `data`'s type; or else a new array. */
export function resultArray<T extends TypedArray>(
  call: string,
  out: T | undefined,
  data: T,
  dtype: DataType,
  count: number,
): T {
  if (out === undefined) return allocateLike(data, dtype, count);
  checkOutType(call, out, data, dtype);
  if (countOf(out, dtype) !== count) {
    refuse(
      `${call}: out has a length of ${countOf(out, dtype)} elements, but the result has ${count}.`,
    );
  }
  return out;
}

export function overlap(a: TypedArray, b: TypedArray): boolean {
  if (a.buffer !== b.buffer) return false;
  const end = Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
  return Math.max(a.byteOffset, b.byteOffset) < end;
}

/** Whether `part` is `whole`'s block at element `at`. Any other overlap is refused. */
export function isBlockOf(
  call: string,
  part: TypedArray,
  whole: TypedArray,
  dtype: DataType,
  at: number,
): boolean {
  if (part === whole && at === 0) return true;
  if (!overlap(part, whole)) return false;
  if (part.byteOffset === whole.byteOffset + at * ELEMENT_BYTES[dtype]) return true;
  const allowed =
    part.byteLength === whole.byteLength
      ? 'be the same elements'
      : `have the smaller be exactly this rank's block of the larger, from element ${at}`;
  return refuse(
    `${call}: data and out partly overlap. They must not overlap at all, or ${allowed}.`,
  );
}

export interface Use {
  readonly name: string;
  readonly array: TypedArray;
  readonly written: boolean;
}

/** No array that is written may overlap any other. */
export function checkDisjoint(call: string, uses: readonly Use[]): void {
  const byBuffer = new Map<ArrayBufferLike, Use[]>();
  for (const use of uses) {
    if (use.array.length > 0) memo(byBuffer, use.array.buffer, () => []).push(use);
  }
  const end = (use: Use | undefined): number =>
    use ? use.array.byteOffset + use.array.byteLength : 0;
  for (const sharing of byBuffer.values()) {
    let furthest: Use | undefined;
    let furthestWritten: Use | undefined;
    for (const use of sharing.sort((a, b) => a.array.byteOffset - b.array.byteOffset)) {
      const rival = use.written ? furthest : furthestWritten;
      if (end(rival) > use.array.byteOffset) {
        refuse(`${call}: ${rival!.name} and ${use.name} overlap. Give each its own elements.`);
      }
      if (end(use) > end(furthest)) furthest = use;
      if (use.written && end(use) > end(furthestWritten)) furthestWritten = use;
    }
  }
}

/** The count per rank of an array that is cut into equal blocks. */
export function blockCount(call: string, count: number, size: number, uneven: string): number {
  if (count % size === 0) return count / size;
  return refuse(
    `${call}: data has a length of ${count} elements, which does not divide among ${size} ranks. ` +
      `Use ${uneven}; partition(length, size) gives even counts.`,
  );
}
