import { ELEMENT_BYTES, type DataType, isFloat, type ReduceOp } from '@hcomm/plugin-api';
import { arrayOf } from './elements.js';
import type { Series } from './settings.js';
import type { Segment } from './shapes.js';

/** Inputs repeat after this many elements. It is prime, so a misplaced window or block shows. */
export const PERIOD = 8191;

/** Every whole number up to this one is exact in the type, in whatever order it is summed. */
const EXACT_LIMITS: Partial<Record<DataType, number>> = {
  int8: 127,
  uint8: 255,
  int16: 32_767,
  uint16: 65_535,
  bf16: 256,
  fp16: 2048,
};
const DEFAULT_EXACT_LIMIT = 2 ** 24;
/** Factors run up to 3, and 3^4 is exact in every type. */
const MAX_FACTORS = 4;

const REDUCERS: Record<ReduceOp, (a: number, b: number) => number> = {
  sum: (a, b) => a + b,
  avg: (a, b) => a + b,
  prod: (a, b) => a * b,
  max: Math.max,
  min: Math.min,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};

/** One period of each rank's input, and of their reduction, as bytes. */
export class Patterns {
  private readonly cache = new Map<Segment['from'], Uint8Array>();

  constructor(
    private readonly series: Series,
    private readonly size: number,
  ) {}

  /** How far a result may be off, in units of the last place. Only dividing rounds. */
  get tolerance(): number {
    return this.series.op === 'avg' ? 1 + Math.ceil(Math.log2(this.size)) : 0;
  }

  of(source: Segment['from']): Uint8Array {
    let pattern = this.cache.get(source);
    if (!pattern) this.cache.set(source, (pattern = this.make(source)));
    return pattern;
  }

  /** One period of the reduction of some inputs, each from an element of its own. */
  reduced(sources: readonly { rank: number; index: number }[], divisor: number): Uint8Array {
    const { dtype, op } = this.series;
    if (op === undefined) {
      const pattern = this.of(sources[0].rank);
      const start = (sources[0].index % PERIOD) * ELEMENT_BYTES[dtype];
      return Buffer.concat([pattern.subarray(start), pattern.subarray(0, start)]);
    }
    const values = new Float64Array(PERIOD).map((_, at) => {
      const terms = sources.map(({ rank, index }) => this.value(op, rank, (index + at) % PERIOD));
      return terms.reduce((a, b) => REDUCERS[op](a, b)) / divisor;
    });
    return encode(values, dtype);
  }

  private make(source: Segment['from']): Uint8Array {
    const { dtype, op } = this.series;
    if (op === undefined) {
      const length = PERIOD * ELEMENT_BYTES[dtype];
      return new Uint8Array(length).map((_, index) => hash(source as number, index));
    }
    if (typeof source === 'number') return this.reduced([{ rank: source, index: 0 }], 1);
    const length = source === 'all' ? this.size : Number(source.split(' ')[1]);
    if (length === 0) return identities(dtype, op);
    const ranks = Array.from({ length }, (_, rank) => ({ rank, index: 0 }));
    return this.reduced(ranks, op === 'avg' ? length : 1);
  }

  /** Where all ranks together would leave the exact range, they take turns by index. */
  private value(op: ReduceOp, rank: number, index: number): number {
    const limit = EXACT_LIMITS[this.series.dtype] ?? DEFAULT_EXACT_LIMIT;
    const random = hash(rank, index);
    if (op === 'min' || op === 'max' || op === 'xor') return random % limit;
    const turn = (rank + index) % this.size;
    // With random bits on every rank, all would end as 0 or as 1.
    if (op === 'and' || op === 'or') return turn < 2 ? random % limit : op === 'or' ? 0 : -1;
    if (op === 'prod') return turn < MAX_FACTORS ? 2 + (random % 2) : 1;
    const terms = Math.min(this.size, Math.floor(limit / 4));
    return turn < terms ? 1 + (random % Math.floor(limit / terms)) : 0;
  }
}

/** One period of what `exscan` gives rank 0. */
function identities(dtype: DataType, op: ReduceOp): Uint8Array {
  const known = { prod: 1, and: -1, min: Infinity, max: -Infinity }[op as string] ?? 0;
  if (Number.isFinite(known) || isFloat(dtype))
    return encode(new Float64Array(PERIOD).fill(known), dtype);
  const extreme = Buffer.alloc(ELEMENT_BYTES[dtype], known > 0 ? 0xff : 0);
  if (dtype.startsWith('int')) extreme[extreme.length - 1] ^= 0x80;
  return Buffer.alloc(PERIOD * extreme.length, extreme);
}

function hash(rank: number, index: number): number {
  const seed = Math.imul(rank + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  const mixed = Math.imul(seed ^ (seed >>> 15), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

function encode(values: Float64Array, dtype: DataType): Uint8Array {
  const bytes = new Uint8Array(values.length * ELEMENT_BYTES[dtype]);
  const elements = arrayOf(bytes, dtype);
  values.forEach((value, index) => {
    if (dtype === 'fp16') elements[index] = halfBits(value, 10, 15);
    else if (dtype === 'bf16') elements[index] = halfBits(value, 7, 127);
    else elements[index] = dtype === 'int64' || dtype === 'uint64' ? BigInt(value) : value;
  });
  return bytes;
}

/** The bits of zero, of an infinity or of a positive normal number. */
function halfBits(value: number, fractionBits: number, bias: number): number {
  if (value === 0) return 0;
  if (!Number.isFinite(value)) return ((2 * bias + 1) << fractionBits) + (value < 0 ? 0x8000 : 0);
  const exponent = Math.floor(Math.log2(value));
  const fraction = Math.round((value / 2 ** exponent - 1) * 2 ** fractionBits);
  return ((exponent + bias) << fractionBits) + fraction;
}
