import { bytesOf, type DataType, ELEMENT_BYTES, isFloat, type Program } from '@hcomm/plugin-api';
import { isBitwise } from '@hcomm/plugin-api/internal';
import { bf16, fp16, type HalfFormat } from './half-floats.js';
import { dequantize, quantize } from './scaled-int8.js';
import { VectorKernels } from './vector-kernels.js';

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

/** Below this, copying to WebAssembly's memory and back does not pay. */
const VECTOR_MIN_BYTES = 256;
let vectorKernels: VectorKernels | false | undefined;

/** `target = (operands[0] op operands[1] op …) / divisor`. `target` may be one of the operands. */
export function reduceBytes(
  dtype: DataType,
  op: Op,
  target: Uint8Array,
  operands: readonly Uint8Array[],
  divisor: number,
): void {
  if (dtype in HALVES) {
    const typed = operands.map((bytes) => ({ dtype, bytes }));
    return reduceMixed(op, { dtype, bytes: target }, typed, divisor);
  }
  const computes = operands.length > 1 || divisor !== 1;
  const lanes = dtype === 'fp32' || dtype === 'fp64' ? dtype : isBitwise(op) && 'bits';
  if (lanes && computes && target.length >= VECTOR_MIN_BYTES) {
    vectorKernels ??= VectorKernels.create() ?? false;
    if (vectorKernels) return vectorKernels.reduce(lanes, op, target, operands, divisor);
  }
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

/** Elements of fp16, bf16, fp32 or scaled int8. */
export interface TypedBytes {
  readonly dtype: DataType;
  readonly bytes: Uint8Array;
}

/** As `reduceBytes`, in fp32, and then rounded to the type of `target`. */
export function reduceMixed(
  op: Op,
  target: TypedBytes,
  operands: readonly TypedBytes[],
  divisor: number,
): void {
  const floats = operands.map(widened);
  const half = HALVES[target.dtype];
  if (target.dtype === 'fp32') return reduceBytes('fp32', op, target.bytes, floats, divisor);
  const total = new Float32Array(floats[0].length / 4);
  reduceBytes('fp32', op, bytesOf(total), floats, divisor);
  if (!half) return quantize(target.bytes, total);
  const halves = new Uint16Array(total.length);
  for (let i = 0; i < total.length; i++) halves[i] = half.narrow(total[i]);
  target.bytes.set(bytesOf(halves));
}

function widened({ dtype, bytes }: TypedBytes): Uint8Array {
  const half = HALVES[dtype];
  if (!half) return dtype === 'int8' ? bytesOf(dequantize(bytes)) : bytes;
  const halves = elementsOf(dtype, bytes);
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = half.widen(halves[i]);
  return bytesOf(floats);
}
