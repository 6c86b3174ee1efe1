import { readJsonFile } from '@hcomm/coll-comm-mgr/internal';

/** The size of the block from one rank for another, as a multiple of the mean block. */
export type Skew = (from: number, to: number) => number;

const WEIGHTS_FILE = { name: 'file of weights', maxBytes: 256 * 2 ** 20 };

/**
 * `text` is the weight of rank 0's block, or a file with a weight for each rank's block. Where ranks
 * `exchange` blocks, the file may also have a row of those for each sender.
 */
export function skewOf(text: string | undefined, size: number, exchange: boolean): Skew {
  if (text === undefined) return () => 1;
  const given = /^\d+(\.\d+)?$/.test(text)
    ? Array<number>(size).fill(1).with(0, Number(text))
    : readJsonFile(text, WEIGHTS_FILE);
  const isRow = (row: unknown): row is number[] =>
    Array.isArray(row) &&
    row.length === size &&
    row.every((each) => Number.isFinite(each) && each >= 0);
  const isMatrix = exchange && Array.isArray(given) && given.length === size && given.every(isRow);
  const rows = isMatrix ? given : isRow(given) ? [given] : [];
  const total = rows.flat().reduce((sum, each) => sum + each, 0);
  if (total > 0 && Number.isFinite(total)) {
    const scale = (rows.length * size) / total;
    return (from, to) => rows[from % rows.length][to] * scale;
  }
  throw new Error(
    `--skew ${text}: expected a list of ${size} weights, one for each rank` +
      `${exchange ? `, or ${size} such lists, one for each sender` : ''}. None may be negative, nor all 0.`,
  );
}
