// The loops of the reductions, in WebAssembly's vector instructions. They give the addon's bits.
import { type DataType, ELEMENT_BYTES, type Program } from '@hcomm/plugin-api';
import { isBitwise, isHalf } from '@hcomm/plugin-api/internal';
import {
  type Code,
  doWhile,
  f32,
  f32x4,
  f64x2,
  i16x8,
  i32,
  i32x4,
  i64x2,
  i8x16,
  type Instruction,
  local,
  memory,
  v128,
} from './wasm-module.js';

/** `target = (left op right) / divisor`. Without `right` it only converts or divides. */
export interface Pass {
  readonly op: Program['op'];
  readonly target: DataType;
  readonly left: DataType;
  readonly right: DataType | undefined;
  readonly divides: boolean;
}

/** It takes addresses, and rounds `count` elements up to a multiple of `elementsPerRound`. */
export type Loop = (
  target: number,
  left: number,
  right: number,
  count: number,
  divisor: number,
) => void;

const [TARGET, LEFT, RIGHT, COUNT, DIVISOR, DIVISORS, X, Y, Z] = Array(9).keys();
const [x, y, z] = [X, Y, Z].map(local.get);
const VECTORS_PER_ROUND = 4;

/** The type in which elements are combined. */
export const lanesOf = (dtype: DataType): DataType => (isHalf(dtype) ? 'fp32' : dtype);

export const elementsPerRound = (dtype: DataType): number =>
  (16 * VECTORS_PER_ROUND) / ELEMENT_BYTES[lanesOf(dtype)];

const { and, or, xor, bitselect: select, const: each } = v128;
const left = (value: Code, bits: number): Code => i32x4.shl(value, i32.const(bits));
const right = (value: Code, bits: number): Code => i32x4.shrU(value, i32.const(bits));

/** Even and odd bytes are multiplied apart, in lanes of 16 bits. */
const multiplyBytes: Instruction = (a, b) =>
  or(
    and(i16x8.mul(local.tee(X, a), local.tee(Y, b)), each(0x00ff00ff)),
    i16x8.mul(i16x8.shrU(x, i32.const(8)), and(y, each(0xff00ff00))),
  );

function choose64(op: 'min' | 'max', signed: boolean): Instruction {
  const ordered = (value: Code): Code => (signed ? value : xor(value, each(0, 0x80000000)));
  const [greater, lesser] = op === 'max' ? [x, y] : [y, x];
  return (a, b) =>
    select(local.tee(X, a), local.tee(Y, b), i64x2.gtS(ordered(greater), ordered(lesser)));
}

const FLOATS: Partial<Record<DataType, typeof f32x4>> = { fp32: f32x4, fp64: f64x2 };

function instructionOf(lanes: DataType, op: Program['op']): Instruction {
  if (isBitwise(op)) return v128[op as 'and' | 'or' | 'xor'];
  const width = ELEMENT_BYTES[lanes] as 1 | 2 | 4 | 8;
  const float = FLOATS[lanes];
  const all = float ?? { 1: { ...i8x16, mul: multiplyBytes }, 2: i16x8, 4: i32x4, 8: i64x2 }[width];
  if (op === 'sum' || op === 'prod') return op === 'sum' ? all.add : all.mul;
  const extreme = op as 'min' | 'max';
  const signed = lanes.startsWith('int');
  if (float) return float[extreme];
  if (width === 8) return choose64(extreme, signed);
  return (all as typeof i8x16)[`${extreme}${signed ? 'S' : 'U'}`];
}

/** Processors differ in which NaN they produce, and all ranks need the same bits. */
function withOneNaN(lanes: DataType, value: Code): Code {
  const nan = lanes === 'fp32' ? each(0x7fc00000) : each(0, 0x7ff80000);
  return select(local.tee(X, value), nan, FLOATS[lanes]!.eq(x, x));
}

// These two follow `half-floats.ts`.
function widened(dtype: DataType, halves: Code): Code {
  if (dtype === 'bf16') return left(halves, 16);
  const magnitude = local.tee(Z, left(and(local.tee(Y, halves), each(0x7fff)), 13));
  const scaled = f32x4.mul(magnitude, each(0x77800000));
  const special = and(i32x4.gtS(z, each(0x0f7fffff)), each(0x7f800000));
  return or(or(scaled, special), left(and(y, each(0x8000)), 16));
}

function narrowed(dtype: DataType, floats: Code): Code {
  const rounded = (value: Code, bias: number, bits: number): Code =>
    right(i32x4.add(i32x4.add(value, each(bias)), and(right(value, bits), each(1))), bits);
  if (dtype === 'bf16') return [...local.set(X, floats), ...rounded(x, 0x7fff, 16)];
  const below = (limit: number, then: Code, otherwise: Code): Code =>
    select(then, otherwise, i32x4.gtS(each(limit), y));
  const subnormal = i32x4.sub(f32x4.add(y, each(0x3f000000)), each(0x3f000000));
  const finite = below(0x38800000, subnormal, rounded(y, 0xfff - 0x38000000, 13));
  const magnitude = below(0x47800000, finite, below(0x7f800001, each(0x7c00), each(0x7e00)));
  return [
    ...local.set(Y, and(local.tee(X, floats), each(0x7fffffff))),
    ...or(magnitude, and(right(x, 16), each(0x8000))),
  ];
}

function load(dtype: DataType, pointer: number, index: number): Code {
  if (!isHalf(dtype)) return v128.load(16 * index, local.get(pointer));
  return widened(dtype, v128.load16x4U(8 * index, local.get(pointer)));
}

function store(dtype: DataType, index: number, value: Code): Code {
  if (!isHalf(dtype)) return v128.store(16 * index, local.get(TARGET), value);
  const packed = i16x8.narrowU(local.tee(X, narrowed(dtype, value)), x);
  return v128.storeLow64(8 * index, local.get(TARGET), packed);
}

export function loopOf(pass: Pass): Code {
  const lanes = lanesOf(pass.target);
  const float = FLOATS[lanes];
  const count = elementsPerRound(lanes);
  const vectorAt = (index: number): Code => {
    let value = load(pass.left, LEFT, index);
    if (pass.right) value = instructionOf(lanes, pass.op)(value, load(pass.right, RIGHT, index));
    if (pass.divides) value = float!.div(value, local.get(DIVISORS));
    return store(pass.target, index, float ? withOneNaN(lanes, value) : value);
  };
  const advance = (pointer: number, dtype: DataType): Code =>
    local.set(pointer, i32.add(local.get(pointer), i32.const(count * ELEMENT_BYTES[dtype])));
  const divisor = lanes === 'fp32' ? f32.demote(local.get(DIVISOR)) : local.get(DIVISOR);
  return [
    ...(pass.divides ? local.set(DIVISORS, float!.splat(divisor)) : []),
    ...doWhile(
      ...Array.from({ length: VECTORS_PER_ROUND }, (_, index) => vectorAt(index)),
      advance(TARGET, pass.target),
      advance(LEFT, pass.left),
      pass.right ? advance(RIGHT, pass.right) : [],
      i32.gtS(local.tee(COUNT, i32.sub(local.get(COUNT), i32.const(count))), i32.const(0)),
    ),
  ];
}

/** Copies exactly `count` bytes from `left`. */
export const COPY: Code = memory.copy(local.get(TARGET), local.get(LEFT), local.get(COUNT));
