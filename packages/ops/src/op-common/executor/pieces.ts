import { type Slice, slice } from '@hcomm/plugin-api';

/** Elements that travel as a unit. A rank that only forwards them has neither `from` nor `to`. */
export interface Region {
  /** How many they are. */
  readonly count: number;
  /** Where this rank's input holds them. */
  readonly from?: Slice;
  /** Where this rank must leave them. */
  readonly to?: Slice;
}

/** A part of a region, as templates see it: a variable, to which `place` gives memory. */
export class Piece implements Slice {
  readonly buffer = -2;
  readonly offset = 0;
  /** Where its value is now. */
  current: Slice | undefined;
  /** Scratch, for when `home` is missing or busy. */
  spare: Slice | undefined = undefined;
  /** The last step that sends it. */
  sentIn = -1;
  written = false;

  constructor(
    readonly count: number,
    start: Slice | undefined,
    /** Where its value must end. */
    readonly home: Slice | undefined,
  ) {
    const inPlace = home && start?.buffer === home.buffer && start.offset === home.offset;
    this.current = inPlace ? home : start;
  }
}

/** Cuts fall on multiples of this, unless that would make the pieces very uneven. */
export const ALIGN_BYTES = 64;

/** A number of equal pieces, or the ascending fractions at which pieces end. */
type Cuts = number | readonly number[];

/** Where the pieces of `count` elements end. */
export function endsOf(count: number, cuts: Cuts, elementBytes: number): number[] {
  const total = typeof cuts === 'number' ? cuts : cuts.length;
  const unit = count * elementBytes >= 4 * ALIGN_BYTES * total ? ALIGN_BYTES / elementBytes : 1;
  const ends = new Array<number>(total).fill(count);
  for (let index = 1; index < total; index++) {
    const fraction = typeof cuts === 'number' ? index / cuts : cuts[index - 1];
    ends[index - 1] = Math.min(Math.round((count * fraction) / unit) * unit, count);
  }
  return ends;
}

export function cut({ count, from, to }: Region, cuts: Cuts, elementBytes: number): Piece[] {
  if (cuts === 1) return [new Piece(count, from, to)];
  return endsOf(count, cuts, elementBytes).map((end, index, ends) => {
    const start = index > 0 ? ends[index - 1] : 0;
    const length = end - start;
    return new Piece(length, from && part(from, start, length), to && part(to, start, length));
  });
}

/** `count` elements of `whole` from `offset`, or all the rest. */
export function part(whole: Slice, offset: number, count = whole.count - offset): Slice {
  return slice(whole.buffer, whole.offset + offset, count);
}
