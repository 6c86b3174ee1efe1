import type { Block, Slice } from '@hcomm/plugin-api';
import { formatSlice } from '@hcomm/plugin-api/internal';
import { type Actor, precedes, type Stamp } from './clock.js';
import { type VerificationFault, formatPlace, VerificationError } from './error.js';
import type { Run, Term, Terms } from './terms.js';

/** Elements with one history. Element x holds element `x + shift` of `term`. */
interface Segment {
  start: number;
  end: number;
  term: Term | undefined;
  shift: number;
  writable: boolean;
  writer: Stamp | undefined;
  /** Those who have read it since it was written. */
  readers: Stamp[];
}

/** Symbolic buffers, kept as runs of elements, so that size costs nothing. Every access is checked. */
export class Memory {
  readonly #rank: number;
  readonly #buffers = new Map<number, Segment[]>();

  constructor(rank: number) {
    this.#rank = rank;
  }

  /** Makes `slice` exist: holding `term`, or else writable. Declarations may overlap. */
  declare(slice: Slice, term?: Term): void {
    if (slice.count === 0) return;
    if (!this.#buffers.has(slice.buffer)) this.#buffers.set(slice.buffer, [nothing()]);
    for (const segment of this.#segmentsOf(slice)) {
      if (term) segment.term = term;
      else segment.writable = true;
    }
  }

  /** Appends the value of `slice` to `value`. */
  read(slice: Slice, actor: Actor, value: Run[]): void {
    for (const segment of this.#segmentsOf(slice)) {
      const { start, end, term, shift, writer } = segment;
      if (writer) this.#checkOrder(slice, segment, actor, 'reads', writer, 'writes');
      if (!term) {
        throw segment.writable
          ? this.#error('unwritten', slice, segment, actor, 'reads', 'which nothing has written')
          : this.#error('out-of-bounds', slice, segment, actor, 'reads', 'which is out of bounds');
      }
      segment.readers.push(actor.stamp);
      const last = value.at(-1);
      if (last?.term === term && last.at + last.count === start + shift) {
        value[value.length - 1] = { term, at: last.at, count: last.count + end - start };
      } else value.push({ term, at: start + shift, count: end - start });
    }
  }

  write(slice: Slice, actor: Actor, { term, at }: Run): void {
    for (const segment of this.#segmentsOf(slice)) {
      if (!segment.writable) {
        const problem = segment.term ? 'which is an input and no output' : 'which is out of bounds';
        throw this.#error('out-of-bounds', slice, segment, actor, 'writes', problem);
      }
      if (segment.writer === actor.stamp) {
        throw this.#error('race', slice, segment, actor, 'writes', 'twice in one task');
      }
      if (segment.writer)
        this.#checkOrder(slice, segment, actor, 'writes', segment.writer, 'writes');
      for (const reader of segment.readers) {
        this.#checkOrder(slice, segment, actor, 'writes', reader, 'reads');
      }
      segment.term = term;
      segment.shift = at - slice.offset;
      segment.writer = actor.stamp;
      segment.readers = [];
    }
  }

  /** The value of `slice` once all threads have finished. */
  final(slice: Slice, unwritten: (offset: number, count: number) => never): Run[] {
    return this.#segmentsOf(slice).map(({ start, end, term, shift }) =>
      term ? { term, at: start + shift, count: end - start } : unwritten(start, end - start),
    );
  }

  /** The task that last wrote the first element of `slice`. */
  writerOf(slice: Slice): Stamp | undefined {
    return this.#segmentsOf(slice)[0]?.writer;
  }

  #checkOrder(
    slice: Slice,
    segment: Segment,
    actor: Actor,
    verb: string,
    other: Stamp,
    otherVerb: string,
  ): void {
    if (other === actor.stamp || precedes(other, actor.clock)) return;
    const who =
      other.place === actor.stamp.place ? 'another task of the step' : formatPlace(other.place);
    const problem = `which ${who} ${otherVerb} with nothing to order the two`;
    throw this.#error('race', slice, segment, actor, verb, problem);
  }

  #error(
    fault: VerificationFault,
    whole: Slice,
    { start, end }: Segment,
    { stamp: { place } }: Actor,
    verb: string,
    problem: string,
  ): VerificationError {
    const slice = { ...whole, offset: start, count: end - start };
    const owner = place.rank === this.#rank ? '' : ` of rank ${this.#rank}`;
    const text = `${verb} ${formatSlice(slice)}${owner}, ${problem}.`;
    return new VerificationError(fault, place, text, { slice });
  }

  /** The segments that make up `slice` exactly, after cutting at its two ends. */
  #segmentsOf({ buffer, offset, count }: Slice): Segment[] {
    if (count === 0) return [];
    const segments = this.#buffers.get(buffer) ?? [nothing()];
    const first = cutAt(segments, offset);
    return segments.slice(first, cutAt(segments, offset + count));
  }
}

function nothing(): Segment {
  const [start, end] = [-Infinity, Infinity];
  return { start, end, term: undefined, shift: 0, writable: false, writer: undefined, readers: [] };
}

/** Makes a segment start at `position`, and returns its index. */
function cutAt(segments: Segment[], position: number): number {
  let low = 0;
  for (let high = segments.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (segments[middle].end > position) high = middle;
    else low = middle + 1;
  }
  const segment = segments[low];
  if (segment.start === position) return low;
  segments.splice(low + 1, 0, { ...segment, start: position, readers: [...segment.readers] });
  segment.end = position;
  return low + 1;
}

/** Reads a block whose slices may lie in different memories. */
export function readBlock(memoryOf: (slice: Slice) => Memory, block: Block, actor: Actor): Run[] {
  const value: Run[] = [];
  for (const slice of block) memoryOf(slice).read(slice, actor, value);
  return value;
}

/** Writes a value to a block of the same length, rounded to the type of each slice. */
export function writeBlock(
  memoryOf: (slice: Slice) => Memory,
  block: Block,
  actor: Actor,
  value: readonly Run[],
  terms: Terms,
): void {
  let [index, used] = [0, 0];
  for (const slice of block) {
    const runs: Run[] = [];
    for (let done = 0; done < slice.count;) {
      const { term, at, count: length } = value[index];
      const count = Math.min(length - used, slice.count - done);
      runs.push({ term, at: at + used, count });
      done += count;
      used += count;
      if (used === length) [index, used] = [index + 1, 0];
    }
    let { offset } = slice;
    for (const run of terms.stored(runs, slice.dtype)) {
      memoryOf(slice).write({ ...slice, offset, count: run.count }, actor, run);
      offset += run.count;
    }
  }
}
