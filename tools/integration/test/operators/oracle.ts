// Plain arithmetic on single elements. It shares no code with the library.

export type Op = 'sum' | 'prod' | 'min' | 'max' | 'avg' | 'and' | 'or' | 'xor';

export interface ElementType {
  readonly name: string;
  readonly bytes: number;
  readonly kind: 'signed' | 'unsigned' | 'float' | 'opaque';
  readonly view: (bytes: Uint8Array) => ArrayBufferView;
}

type ArrayClass = {
  new (buffer: ArrayBuffer, offset: number, length: number): ArrayBufferView;
  BYTES_PER_ELEMENT: number;
};

function type(name: string, kind: ElementType['kind'], of: ArrayClass, bytes?: number) {
  const view = ({ buffer, byteOffset, length }: Uint8Array) =>
    new of(buffer as ArrayBuffer, byteOffset, length / of.BYTES_PER_ELEMENT);
  return { name, kind, view, bytes: bytes ?? of.BYTES_PER_ELEMENT };
}

export const TYPES: readonly ElementType[] = [
  type('int8', 'signed', Int8Array),
  type('int16', 'signed', Int16Array),
  type('int32', 'signed', Int32Array),
  type('int64', 'signed', BigInt64Array),
  type('uint8', 'unsigned', Uint8Array),
  type('uint16', 'unsigned', Uint16Array),
  type('uint32', 'unsigned', Uint32Array),
  type('uint64', 'unsigned', BigUint64Array),
  type('fp16', 'float', Uint16Array),
  type('bf16', 'float', Uint16Array),
  type('fp32', 'float', Float32Array),
  type('fp64', 'float', Float64Array),
  type('int128', 'opaque', Uint8Array, 16),
  ...['hif8', 'fp8e4m3', 'fp8e5m2', 'fp8e8m0'].map((name) => type(name, 'opaque', Uint8Array)),
];

export const typeNamed = (name: string): ElementType => TYPES.find((each) => each.name === name)!;

/** mulberry32: numbers from 0 up to 1, the same on every rank. */
export function randomFrom(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The fraction bits of the two 16-bit floats. */
const FRACTION_BITS: Record<string, number> = { fp16: 10, bf16: 7 };

function halfLayout({ name }: ElementType) {
  const fraction = FRACTION_BITS[name];
  const infinity = (0x7fff >> fraction) << fraction;
  return { fraction, infinity, leastExponent: 2 - 2 ** (14 - fraction) };
}

function toHalf(type: ElementType, value: number): number {
  const { fraction, infinity, leastExponent } = halfLayout(type);
  if (Number.isNaN(value)) return 0x7fff;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const size = Math.abs(value);
  if (size === Infinity) return sign | infinity;
  const exponent = Math.max(leastExponent, Math.floor(Math.log2(size)));
  const steps = size / 2 ** (exponent - fraction);
  const nearestEven = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  return sign | Math.min(infinity, (exponent - leastExponent) * 2 ** fraction + nearestEven);
}

function fromHalf(type: ElementType, bits: number): number {
  const { fraction, infinity, leastExponent } = halfLayout(type);
  const [sign, size] = [bits & 0x8000 ? -1 : 1, bits & 0x7fff];
  if (size >= infinity) return size === infinity ? sign * Infinity : NaN;
  const binade = Math.max(0, (size >> fraction) - 1);
  return sign * (size - (binade << fraction)) * 2 ** (leastExponent + binade - fraction);
}

export function encodeFloats(type: ElementType, values: readonly number[]): Uint8Array {
  if (type.bytes === 2) {
    return new Uint8Array(Uint16Array.from(values, (value) => toHalf(type, value)).buffer);
  }
  return new Uint8Array((type.bytes === 4 ? Float32Array : Float64Array).from(values).buffer);
}

export function decodeFloats(type: ElementType, bytes: Uint8Array): number[] {
  const values = Array.from(type.view(bytes) as Float64Array);
  return type.bytes === 2 ? values.map((bits) => fromHalf(type, bits)) : values;
}

/** A plain loop over ranks 0, 1, 2, …. Floats below fp64 accumulate in fp32 and round once. */
export function reduceInOrder(
  type: ElementType,
  op: Op,
  inputs: readonly Uint8Array[],
): Uint8Array {
  if (type.kind !== 'float') return reduceIntegers(type, op, inputs);
  const round = type.bytes === 8 ? (value: number) => value : Math.fround;
  const add = (a: number, b: number) => round(a + b);
  const multiply = (a: number, b: number) => round(a * b);
  const combine = { sum: add, avg: add, prod: multiply, min: Math.min, max: Math.max }[
    op as string
  ]!;
  const totals = inputs
    .map((bytes) => decodeFloats(type, bytes))
    .reduce((sofar, next) => sofar.map((value, i) => combine(value, next[i])));
  return encodeFloats(
    type,
    op === 'avg' ? totals.map((sum) => round(sum / inputs.length)) : totals,
  );
}

/** The one element that reducing nothing gives. */
export function identityOf(type: ElementType, op: Op): Uint8Array {
  const value = { prod: 1, and: -1, min: Infinity, max: -Infinity }[op as string] ?? 0;
  if (type.kind === 'float') return encodeFloats(type, [value]);
  const range = 2n ** BigInt(8 * type.bytes);
  const least = type.kind === 'signed' ? -range / 2n : 0n;
  const whole =
    value === Infinity ? least + range - 1n : value === -Infinity ? least : BigInt(value);
  return new Uint8Array(BigInt64Array.of(whole).buffer, 0, type.bytes);
}

/**
 * Each rank's halves, for which fp32 gives one result in any order. Partial results in the type
 * itself lose bits, overflow or underflow.
 */
export function hardHalves(type: ElementType, op: Op, size: number, count: number): Uint8Array[] {
  const isFp16 = type.name === 'fp16';
  const term = (turn: number, i: number): number =>
    [
      turn === 0 ? (isFp16 ? 2048 : 256) + 2 * (i % 13) : 1,
      [65_280, 65_280, -65_280, -65_280][turn] ?? 32 * (i % 5),
      (1 + ((turn + i) % 3)) * 2 ** -24,
      turn === 0 ? 1 : (1 + ((turn * i) % 7)) * 2 ** -12,
    ][i % 4];
  const factor = (turn: number, i: number): number =>
    [
      turn < 3 ? 129 + 2 * ((i + 17 * turn) % 60) : 2 ** -3,
      [2 ** 15, 2 ** 15, 2 ** -14, 2 ** -14][turn] ?? 1,
      [2 ** -14, 2 ** -14, 2 ** 15, 3][turn] ?? 1,
    ][i % 3] * (turn === 0 && i % 3 === 0 ? 2 ** -10 : 1);
  const value = op === 'prod' ? factor : term;
  return Array.from({ length: size }, (_, rank) =>
    encodeFloats(
      type,
      Array.from({ length: count }, (_, i) => value((rank + (i >> 2)) % size, i)),
    ),
  );
}

function reduceIntegers(type: ElementType, op: Op, inputs: readonly Uint8Array[]): Uint8Array {
  const combine = (a: bigint, b: bigint): bigint => {
    if (op === 'sum') return a + b;
    if (op === 'prod') return a * b;
    if (op === 'and') return a & b;
    if (op === 'or') return a | b;
    if (op === 'xor') return a ^ b;
    return a < b === (op === 'min') ? a : b;
  };
  const totals = inputs
    .map((bytes) => Array.from(type.view(bytes) as Int32Array, BigInt))
    .reduce((sofar, next) => sofar.map((value, i) => combine(value, next[i])));
  // Little-endian two's complement: the low bytes are the wrapped value.
  return Uint8Array.from(inputs[0], (_, at) =>
    Number((totals[Math.floor(at / type.bytes)] >> BigInt(8 * (at % type.bytes))) & 0xffn),
  );
}
