import { bytesOf, type TypedArray } from '@hcomm/plugin-api';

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
