// The reductions of the TypeScript executor. Its plain loops run only where WebAssembly does not.
import { bytesOf, type DataType, ELEMENT_BYTES, isFloat, type Program } from '@hcomm/plugin-api';
import { type Piece, pieceOf } from '../../common/wasm-memory.js';
import { bf16, fp16, type HalfFormat } from './half-floats.js';
import { dequantize, quantize, scaledCount } from './scaled-int8.js';
import { copyPiece, hasVectors, VectorReduction } from './vector-kernels.js';

/** BigInt arrays pass for this too: the operators used on it work on either kind. */
type Elements = Float64Array;
type ElementsClass = {
  new (length: number): Elements;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Elements;
};
type Combine = (into: Elements, a: Elements, b: Elements) => void;
type Op = Program['op'];

const ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  fp16: Uint16Array,
  bf16: Uint16Array,
  fp32: Float32Array,
  fp64: Float64Array,
} as unknown as Record<DataType, ElementsClass>;

const HALVES: Partial<Record<DataType, HalfFormat>> = { fp16, bf16 };

// Storing into a typed array wraps integers and rounds floats, as the native kernels do.
const ON_NUMBERS: Record<Op, Combine> = {
  sum(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] + b[i];
  },
  prod(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] * b[i];
  },
  max(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = Math.max(a[i], b[i]);
  },
  min(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = Math.min(a[i], b[i]);
  },
  and(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] & b[i];
  },
  or(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] | b[i];
  },
  xor(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] ^ b[i];
  },
};

const ON_WORDS: Record<Op, Combine> = {
  ...ON_NUMBERS,
  prod(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = Math.imul(a[i], b[i]);
  },
};

const ON_BIGINTS: Record<Op, Combine> = {
  ...ON_NUMBERS,
  max(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] > b[i] ? a[i] : b[i];
  },
  min(into, a, b) {
    for (let i = 0; i < into.length; i++) into[i] = a[i] < b[i] ? a[i] : b[i];
  },
};

function combinerOf(dtype: DataType, op: Op): Combine {
  if (isFloat(dtype)) return ON_NUMBERS[op];
  return (ELEMENT_BYTES[dtype] === 8 ? ON_BIGINTS : ON_WORDS)[op];
}

/** A view of `bytes`, or of a copy if they are not aligned. */
function elementsOf(dtype: DataType, bytes: Uint8Array): Elements {
  const size = ELEMENT_BYTES[dtype];
  const aligned = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
  return new ARRAYS[dtype](aligned.buffer, aligned.byteOffset, bytes.length / size);
}

function divide(into: Elements, values: Elements, divisor: number): void {
  for (let i = 0; i < into.length; i++) into[i] = values[i] / divisor;
}

/** Processors differ in which NaN they produce, and all ranks need the same bits. */
function unifyNaNs(floats: Elements): void {
  for (let i = 0; i < floats.length; i++) {
    if (Number.isNaN(floats[i])) floats.fill(NaN, i, i + 1);
  }
}

/** `target = (operands[0] op operands[1] op …) / divisor`. `target` may be one of the operands. */
export interface Reduction {
  run(target: Piece, operands: readonly Piece[]): void;
}

export const COPY: Reduction = { run: (target, operands) => copyPiece(target, operands[0]) };

/** Where the types differ they are fp16, bf16 or fp32, and it computes in fp32. */
export function reductionOf(
  op: Op,
  dtype: DataType,
  operandTypes: readonly DataType[],
  divisor: number,
): Reduction {
  if (hasVectors()) return new VectorReduction(op, dtype, operandTypes, divisor);
  return {
    run({ bytes: target }, operands) {
      const wide = operands.map(({ bytes }, i) => widened(operandTypes[i], bytes));
      const half = HALVES[dtype];
      if (!half) return reduceInLoops(dtype, op, target, wide, divisor);
      const total = new Float32Array(target.length / 2);
      reduceInLoops('fp32', op, bytesOf(total), wide, divisor);
      target.set(bytesOf(Uint16Array.from(total, half.narrow)));
    },
  };
}

/** As `reductionOf`, where int8 stands for scaled floats. */
export function scaledReductionOf(
  op: Op,
  dtype: DataType,
  operandTypes: readonly DataType[],
  divisor: number,
): Reduction {
  const unscaled = (type: DataType): DataType => (type === 'int8' ? 'fp32' : type);
  const reduction = reductionOf(op, unscaled(dtype), operandTypes.map(unscaled), divisor);
  return {
    run(target, operands) {
      const floats = operands.map((piece, i) =>
        operandTypes[i] === 'int8' ? pieceOf(bytesOf(dequantize(piece.bytes))) : piece,
      );
      if (dtype !== 'int8') return reduction.run(target, floats);
      const total = new Float32Array(scaledCount(target.bytes));
      reduction.run(pieceOf(bytesOf(total)), floats);
      quantize(target.bytes, total);
    },
  };
}

function reduceInLoops(
  dtype: DataType,
  op: Op,
  target: Uint8Array,
  operands: readonly Uint8Array[],
  divisor: number,
): void {
  const result = elementsOf(dtype, target);
  const values = operands.map((bytes) => elementsOf(dtype, bytes));
  const direct = values.length <= 2;
  const total = direct ? result : new ARRAYS[dtype](result.length);

  const combine = combinerOf(dtype, op);
  let soFar = values[0];
  for (const value of values.slice(1)) {
    combine(total, soFar, value);
    soFar = total;
  }
  // All types but fp64 divide in fp32, so the divisor is rounded to that first.
  if (divisor !== 1) divide(total, soFar, dtype === 'fp64' ? divisor : Math.fround(divisor));
  else if (soFar !== total) total.set(soFar);

  if (isFloat(dtype)) unifyNaNs(total);
  if (!direct) result.set(total);
  if (result.buffer !== target.buffer) target.set(new Uint8Array(result.buffer));
}

function widened(dtype: DataType, bytes: Uint8Array): Uint8Array {
  const half = HALVES[dtype];
  if (!half) return bytes;
  const halves = elementsOf(dtype, bytes);
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = half.widen(halves[i]);
  return bytesOf(floats);
}
