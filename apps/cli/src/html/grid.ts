import type { Slice } from '@hcomm/plugin-api';
import { formatSlice } from '@hcomm/plugin-api/internal';
import type { Holding, VirtualRank } from '@hcomm/virtual';
import type { Frame, Grid } from './model.js';

const MOST_COLUMNS = 64;

/** Cuts the ranks' arrays into columns, and says which cells some elements are. */
export class GridPainter {
  /** The arrays have more pieces than there are columns, so evenly spaced ones are shown. */
  readonly sampled: boolean;
  readonly #columns: readonly Slice[];
  readonly #contents = new Map<string, { index: number; sources: readonly number[] }>();

  constructor(ranks: readonly VirtualRank[], written: readonly Slice[]) {
    const declared = ranks.flatMap(({ result }) => [
      ...result.inputs,
      ...result.outputs.map(({ target }) => target),
    ]);
    const cuts = new Map<number, Set<number>>();
    for (const { buffer, offset, count } of [...declared, ...written]) {
      if (count === 0) continue;
      cuts.set(buffer, (cuts.get(buffer) ?? new Set<number>()).add(offset).add(offset + count));
    }
    const pieces = [...cuts]
      .sort(([a], [b]) => a - b)
      .flatMap(([buffer, positions]) => {
        const ends = [...positions].sort((a, b) => a - b);
        return ends.slice(1).map((end, i) => ({ buffer, offset: ends[i], count: end - ends[i] }));
      });
    const length = Math.min(pieces.length, MOST_COLUMNS);
    this.sampled = length < pieces.length;
    this.#columns = Array.from(
      { length },
      (_, i) => pieces[Math.floor((i * pieces.length) / length)],
    );
  }

  get grid(): Grid {
    const names = this.#columns.map(formatSlice);
    return {
      columns: names.map((name) => ({ buffer: name.slice(0, name.indexOf('[')), name })),
      contents: [...this.#contents.values()].map(({ sources }) => sources),
    };
  }

  columnsOf({ buffer, offset, count }: Slice): number[] {
    return this.#columns.flatMap((column, index) =>
      column.buffer === buffer &&
      column.offset < offset + count &&
      offset < column.offset + column.count
        ? [index]
        : [],
    );
  }

  /** The cells that hold something else after `holdings`, which come in order. */
  paint(holdings: readonly Holding[]): Frame['cells'] {
    const cells = new Map<string, [number, number, number]>();
    for (const { rank, slice, sources } of holdings) {
      for (const column of this.columnsOf(slice)) {
        cells.set(`${rank} ${column}`, [rank, column, this.#indexOf(sources)]);
      }
    }
    return [...cells.values()];
  }

  #indexOf(sources: readonly number[]): number {
    const key = sources.join();
    if (!this.#contents.has(key)) this.#contents.set(key, { index: this.#contents.size, sources });
    return this.#contents.get(key)!.index;
  }
}
