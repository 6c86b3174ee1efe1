import { HcclError } from '@hcomm/plugin-api';

/**
 * Cuts `length` elements into `size` blocks that differ by at most one element, larger ones first.
 * The result suits the `counts` and `displs` options of the V operators.
 */
export function partition(length: number, size: number): { counts: number[]; displs: number[] } {
  checkInteger('length', length, 0, Number.MAX_SAFE_INTEGER);
  checkInteger('size', size, 1, 2 ** 24);
  const least = Math.floor(length / size);
  const larger = length % size;
  return {
    counts: Array.from({ length: size }, (_, index) => least + (index < larger ? 1 : 0)),
    displs: Array.from({ length: size }, (_, index) => index * least + Math.min(index, larger)),
  };
}

function checkInteger(name: string, value: unknown, least: number, most: number): void {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) {
    return;
  }
  const shown = typeof value === 'number' ? value : `of type ${typeof value}`;
  throw new HcclError(
    'HCCL_E_PARA',
    `partition: ${name} is ${shown}; expected an integer from ${least} to ${most}.`,
  );
}
