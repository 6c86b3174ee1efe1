// What a reduction must give, worked out with BigInt and with tables. It shares no code with a kernel.
import { type DataType, ELEMENT_BYTES, isFloat, type Program } from '@hcomm/plugin-api';
import { Random } from './random.js';

type Op = Program['op'];

export const OPS: readonly Op[] = ['sum', 'prod', 'max', 'min'];

/** The ops of a type, in the order of their numbers. */
export const opsOf = (dtype: DataType): readonly Op[] =>
  isFloat(dtype) ? OPS : [...OPS, 'and', 'or', 'xor'];

/** The value of every positive half up to infinity, which counts as the next power of two. */
function halfTable(fractionBits: number, bias: number): number[] {
  const scale = 2 ** fractionBits;
  return Array.from({ length: (2 * bias + 1) * scale + 1 }, (_, bits) => {
    const [exponent, fraction] = [Math.floor(bits / scale), (bits % scale) / scale];
    return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
  });
}

const HALVES: Partial<Record<DataType, { table: number[]; nan: number }>> = {
  fp16: { table: halfTable(10, 15), nan: 0x7e00 },
  bf16: { table: halfTable(7, 127), nan: 0x7fc0 },
};

function nearest(table: number[], magnitude: number): number {
  let [low, high] = [0, table.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (table[middle] <= magnitude) low = middle;
    else high = middle;
  }
  const tie = (table[low] + table[high]) / 2;
  return magnitude < tie || (magnitude === tie && low % 2 === 0) ? low : high;
}

function readFloat(dtype: DataType, bytes: Buffer, at: number): number {
  const table = HALVES[dtype]?.table;
  if (!table) return dtype === 'fp32' ? bytes.readFloatLE(at) : bytes.readDoubleLE(at);
  const bits = bytes.readUInt16LE(at);
  const magnitude = bits % 0x8000 === table.length - 1 ? Infinity : (table[bits % 0x8000] ?? NaN);
  return bits >= 0x8000 ? -magnitude : magnitude;
}

function writeFloat(dtype: DataType, bytes: Buffer, at: number, value: number): void {
  const half = HALVES[dtype];
  const nan = Number.isNaN(value);
  if (half) {
    const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
    bytes.writeUInt16LE(nan ? half.nan : sign + nearest(half.table, Math.abs(value)), at);
  } else if (dtype === 'fp32') {
    if (nan) bytes.writeUInt32LE(0x7fc00000, at);
    else bytes.writeFloatLE(value, at);
  } else if (nan) bytes.writeBigUInt64LE(0x7ff8n << 48n, at);
  else bytes.writeDoubleLE(value, at);
}

function combineFloats(op: Op, a: number, b: number): number {
  if (op === 'sum') return a + b;
  if (op === 'prod') return a * b;
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  const aIsLower = a < b || (a === b && Object.is(a, -0));
  return aIsLower === (op === 'min') ? a : b;
}

function reduceIntegers(
  dtype: DataType,
  op: Op,
  operands: Buffer[],
  into: Buffer,
  at: number,
): void {
  const size = ELEMENT_BYTES[dtype];
  const values = operands.map((bytes) => {
    const bits = size === 8 ? bytes.readBigUInt64LE(at) : BigInt(bytes.readUIntLE(at, size));
    return dtype.startsWith('int') ? BigInt.asIntN(8 * size, bits) : bits;
  });
  const total = values.reduce((a, b) => {
    const [min, max] = a < b ? [a, b] : [b, a];
    return { sum: a + b, prod: a * b, min, max, and: a & b, or: a | b, xor: a ^ b }[op];
  });
  const bits = BigInt.asUintN(8 * size, total);
  if (size === 8) into.writeBigUInt64LE(bits, at);
  else into.writeUIntLE(Number(bits), at, size);
}

export function expectedReduction(
  dtype: DataType,
  op: Op,
  operands: Buffer[],
  divisor = 1,
): Buffer {
  const result = Buffer.from(operands[0]);
  if (operands.length === 1 && divisor === 1) return result;
  const round = dtype === 'fp64' ? (value: number): number => value : Math.fround;
  for (let at = 0; at < result.length; at += ELEMENT_BYTES[dtype]) {
    if (!isFloat(dtype)) {
      reduceIntegers(dtype, op, operands, result, at);
      continue;
    }
    let total = readFloat(dtype, operands[0], at);
    for (let i = 1; i < operands.length; i++) {
      total = round(combineFloats(op, total, readFloat(dtype, operands[i], at)));
    }
    writeFloat(dtype, result, at, round(total / round(divisor)));
  }
  return result;
}

/** Zeros, ones, the least and greatest, subnormals, infinities and NaNs, with either sign. */
function edgesOf(dtype: DataType): bigint[] {
  const sign = 1n << BigInt(8 * ELEMENT_BYTES[dtype] - 1);
  const fraction = { fp16: 10n, bf16: 7n, fp32: 23n, fp64: 52n }[dtype as string] ?? 3n;
  const [normal, infinity] = [1n << fraction, sign - (1n << fraction)];
  const one = (infinity >> 1n) & infinity;
  const magnitudes = [0n, 1n, 2n, normal - 1n, normal, one, one + 1n, infinity - 1n, infinity];
  return [...magnitudes, infinity + 1n, sign - 1n].flatMap((bits) => [bits, bits + sign]);
}

export interface ReductionCase {
  readonly title: string;
  readonly operands: Buffer[];
  readonly divisor: number;
}

/** Every pair of edge values, every half, every length of tail, and more operands than two. */
export function reductionCases(dtype: DataType, op: Op): ReductionCase[] {
  const size = ELEMENT_BYTES[dtype];
  const random = new Random(opsOf(dtype).indexOf(op) + 10 * size);
  const pack = (values: bigint[]): Buffer =>
    Buffer.concat(values.map((bits) => Buffer.from(BigUint64Array.of(bits).buffer, 0, size)));
  const edges = edgesOf(dtype);
  const pairs = [pack(edges.flatMap((a) => edges.map(() => a))), pack(edges.flatMap(() => edges))];
  const noise = (operands: number, count: number): Buffer[] =>
    Array.from({ length: operands }, () => random.bytes(count * size));
  const cases: ReductionCase[] = [
    { title: 'edges', operands: pairs, divisor: 1 },
    { title: 'three of edges', operands: [...pairs, pairs[0]], divisor: 1 },
    { title: 'five operands', operands: noise(5, 1001), divisor: 1 },
  ];
  for (let count = 1; count <= 32 / size + 1; count++) {
    const operands = noise(2 + (count % 2), count);
    cases.push({ title: `${count} elements`, operands, divisor: 1 });
  }
  if (!isFloat(dtype)) return cases;
  for (const divisor of [3, 7 / 8, 0.1]) {
    cases.push({ title: `edges / ${divisor}`, operands: pairs, divisor });
    cases.push({ title: `one operand / ${divisor}`, operands: noise(1, 999), divisor });
  }
  if (size > 2) return [...cases, { title: 'long', operands: noise(3, 9001), divisor: 3 }];
  const all = Buffer.from(Uint16Array.from({ length: 65536 }, (_, bits) => bits).buffer);
  // Neighbours' sums are ties.
  const neighbours = Buffer.concat([all.subarray(2), all.subarray(0, 2)]);
  return [
    ...cases,
    { title: 'all halves with any', operands: [all, random.bytes(all.length)], divisor: 1 },
    { title: 'all halves with the next', operands: [all, neighbours], divisor: 2 },
  ];
}
