import type { TypedArray } from '@hcomm/plugin-api';

const NO_BYTES = new Uint8Array(0);

/** Empty if the array is detached. */
export function bytesOf(array: TypedArray): Uint8Array {
  const { buffer, byteOffset, byteLength } = array;
  return byteLength === 0 ? NO_BYTES : new Uint8Array(buffer, byteOffset, byteLength);
}

/** Replaces the chosen arrays by copies. Arrays that were the same stay the same. */
export function withCopies(
  arrays: readonly TypedArray[],
  chosen: (array: TypedArray) => boolean,
): TypedArray[] {
  const replaced = new Map<TypedArray, TypedArray>();
  for (const array of new Set(arrays)) {
    replaced.set(array, chosen(array) ? bytesOf(array).slice() : array);
  }
  return arrays.map((array) => replaced.get(array)!);
}
