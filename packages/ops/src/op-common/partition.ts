import { checkWhole } from '@hcomm/plugin-api/internal';

/**
 * Cuts `length` elements into `size` blocks that differ by at most one element, larger ones first.
 * The result suits the `counts` and `displs` options of the V operators.
 *
 * @example
 * ```ts
 * partition(10, 3); // { counts: [4, 3, 3], displs: [0, 4, 7] }
 * ```
 */
export function partition(length: number, size: number): { counts: number[]; displs: number[] } {
  checkWhole('partition', 'length', length, 0, Number.MAX_SAFE_INTEGER);
  checkWhole('partition', 'size', size, 1, 2 ** 24);
  const least = Math.floor(length / size);
  const larger = length % size;
  return {
    counts: Array.from({ length: size }, (_, index) => least + (index < larger ? 1 : 0)),
    displs: Array.from({ length: size }, (_, index) => index * least + Math.min(index, larger)),
  };
}
