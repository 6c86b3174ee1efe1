import { ELEMENT_BYTES, type DataType, type TypedArray } from '@hcomm/plugin-api';

interface ArrayKind {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

/** Unsigned words by width. They also carry the types that JavaScript lacks. */
const WORDS: Readonly<Record<number, ArrayKind>> = {
  1: Uint8Array,
  2: Uint16Array,
  4: Uint32Array,
  8: BigUint64Array,
  16: BigUint64Array,
};

const OWN_KINDS: Partial<Record<DataType, ArrayKind>> = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  fp32: Float32Array,
  fp64: Float64Array,
};

function view(bytes: Uint8Array, Kind: ArrayKind): TypedArray {
  return new Kind(bytes.buffer, bytes.byteOffset, bytes.length / Kind.BYTES_PER_ELEMENT);
}

/** The same memory, as the array that a user would pass for `dtype`. */
export function arrayOf(bytes: Uint8Array, dtype: DataType): TypedArray {
  return view(bytes, OWN_KINDS[dtype] ?? WORDS[ELEMENT_BYTES[dtype]]);
}

/** Counts the elements whose bits, read as numbers, are more than `tolerance` apart. */
export function countDifferent(
  actual: Uint8Array,
  expected: Uint8Array,
  width: number,
  tolerance: number,
): number {
  if (Buffer.compare(actual, expected) === 0) return 0;
  const a = view(actual, WORDS[width]);
  const b = view(expected, WORDS[width]);
  const differs = (word: number): boolean =>
    // Both are numbers or both are bigints.
    Math.abs(Number((a[word] as bigint) - (b[word] as bigint))) > tolerance;
  const wordsPerElement = width / a.BYTES_PER_ELEMENT;
  let count = 0;
  for (let word = 0; word < a.length; word += wordsPerElement) {
    if (differs(word) || differs(word + wordsPerElement - 1)) count++;
  }
  return count;
}
