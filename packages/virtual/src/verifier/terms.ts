import type { DataType } from '@hcomm/plugin-api';
import { isHalf, isScaled } from '@hcomm/plugin-api/internal';

/** A symbolic array: a rank's buffer as the call found it, or a reduction of other terms. */
export type Term = InputTerm | ReducedTerm;

interface InputTerm {
  readonly id: number;
  readonly rank: number;
  readonly buffer: number;
}

/** Element i is the reduction of each operand's element `i + shift`, over `divisor`. */
interface ReducedTerm {
  readonly id: number;
  readonly operands: readonly { readonly term: Term; readonly shift: number }[];
  readonly divisor: number;
  /** The smaller type in which it was stored, if it was. */
  readonly roundedTo?: DataType;
}

/** `count` elements of a term, from element `at`. A value is a list of runs. */
export interface Run {
  readonly term: Term;
  readonly at: number;
  readonly count: number;
}

/** One appearance of an input in a term, and all that it was divided by on its way. */
export interface Leaf {
  readonly input: InputTerm;
  readonly shift: number;
  readonly divisor: number;
}

/** Makes each term once, so that two values have the same bits if they have the same term. */
export class Terms {
  readonly #known = new Map<string, Term>();
  /** The values of whole slices of scaled int8. */
  readonly #scaled = new Set<string>();

  /** `dtype` is that of the inputs. */
  constructor(private readonly dtype: DataType) {}

  input(rank: number, buffer: number): Term {
    const key = `${rank}:${buffer}`;
    return this.#known.get(key) ?? this.#add(key, { id: this.#known.size, rank, buffer });
  }

  /** Reduces values of equal length, element by element. */
  reduce(values: readonly (readonly Run[])[], divisor: number): readonly Run[] {
    if (values.length === 1 && divisor === 1) return values[0];
    return align(values).map((runs) => {
      const [{ at, count }] = runs;
      let key = String(divisor);
      for (const run of runs) key += ` ${run.term.id}@${run.at - at}`;
      const operands = runs.map((run) => ({ term: run.term, shift: run.at - at }));
      const term =
        this.#known.get(key) ?? this.#add(key, { id: this.#known.size, operands, divisor });
      return { term, at, count };
    });
  }

  /** What a value becomes when it is stored in one slice of `dtype`. */
  stored(value: readonly Run[], dtype = this.dtype): readonly Run[] {
    if (isScaled(dtype, this.dtype)) return this.#quantized(value);
    if (!isHalf(dtype)) return value;
    return value.map((run) => {
      const { term } = run;
      const fits = ('operands' in term ? term.roundedTo : this.dtype) === dtype;
      return fits ? run : { ...run, term: this.#rounded(term, dtype) };
    });
  }

  /** An element's scale depends on its neighbours, so only the same whole value rounds alike. */
  #quantized(value: readonly Run[]): readonly Run[] {
    const keyOf = (runs: readonly Run[]): string =>
      runs.map(({ term, at, count }) => `${term.id}@${at}+${count}`).join();
    const key = keyOf(value);
    if (this.#scaled.has(key)) return value;
    const result = value.map((run, i) => ({
      ...run,
      term: this.#rounded(run.term, 'int8', `${i} of ${key}`),
    }));
    this.#scaled.add(keyOf(result));
    return result;
  }

  /** A reduction and a later conversion round as one. */
  #rounded(term: Term, dtype: DataType, place = ''): Term {
    const key = `${term.id} as ${dtype} ${place}`;
    const exact =
      'operands' in term && !term.roundedTo ? term : { operands: [{ term, shift: 0 }], divisor: 1 };
    return (
      this.#known.get(key) ?? this.#add(key, { ...exact, id: this.#known.size, roundedTo: dtype })
    );
  }

  #add(key: string, term: Term): Term {
    this.#known.set(key, term);
    return term;
  }
}

/** Cuts values of equal length wherever any of them is cut. Each row has one run of each value. */
export function align(values: readonly (readonly Run[])[]): Run[][] {
  const cursors = values.map((runs) => ({ runs, index: 0, used: 0 }));
  const rows: Run[][] = [];
  while (cursors[0].index < cursors[0].runs.length) {
    let count = Infinity;
    for (const { runs, index, used } of cursors) count = Math.min(count, runs[index].count - used);
    rows.push(
      cursors.map((cursor) => {
        const whole = cursor.runs[cursor.index];
        const run = { term: whole.term, at: whole.at + cursor.used, count };
        cursor.used += count;
        if (cursor.used === whole.count) [cursor.index, cursor.used] = [cursor.index + 1, 0];
        return run;
      }),
    );
  }
  return rows;
}

/** The inputs of a term from left to right. It stops after `limit`, as repeats can explode. */
export function leavesOf(root: Term, limit: number): Leaf[] {
  const leaves: Leaf[] = [];
  const stack = [{ term: root, shift: 0, divisor: 1 }];
  while (stack.length > 0 && leaves.length < limit) {
    const { term, shift, divisor } = stack.pop()!;
    if (!('operands' in term)) leaves.push({ input: term, shift, divisor });
    else {
      for (const each of term.operands.toReversed()) {
        stack.push({ term: each.term, shift: shift + each.shift, divisor: divisor * term.divisor });
      }
    }
  }
  return leaves;
}

/** The smaller types to which values were rounded on their way into a term. */
export function roundingsBefore(root: Term): Set<DataType> {
  const types = new Set<DataType>();
  const stack = [root];
  for (let term = stack.pop(); term; term = stack.pop()) {
    if (!('operands' in term)) continue;
    if (term !== root && term.roundedTo) types.add(term.roundedTo);
    for (const each of term.operands) stack.push(each.term);
  }
  return types;
}

/** The largest value stored as fp16 while a sum is computed, in units of its largest input. */
export function peakOf(root: Term): number {
  let peak = 0;
  const weigh = (term: Term): number => {
    if (!('operands' in term)) return 1;
    const weight = term.operands.reduce((sum, each) => sum + weigh(each.term), 0) / term.divisor;
    if (term.roundedTo === 'fp16') peak = Math.max(peak, weight);
    return weight;
  };
  weigh(root);
  return peak;
}
