// Just enough of WebAssembly's binary format to write one function out by name.

/** Instructions, or any other run of bytes. */
export type Code = readonly number[];

function unsigned(value: number): Code {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

const sized = (bytes: Code): Code => [...unsigned(bytes.length), ...bytes];
const name = (text: string): Code => sized([...Buffer.from(text)]);
const one = (...entry: Code): Code => sized([1, ...entry]);
const vector = (opcode: number): Code => [0xfd, ...unsigned(opcode)];

const [I32, V128, FUNCTION, NO_RESULT] = [0x7f, 0x7b, 0x60, 0x40];
const SECTION = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const KIND = { function: 0, memory: 2 };
const PREAMBLE = [...Buffer.from('\0asm'), 1, 0, 0, 0];
const END = 0x0b;
const ALIGNED_16 = 4;

export const local = {
  get: (index: number): Code => [0x20, index],
  tee: (index: number): Code => [0x22, index],
};

export const i32 = {
  /** From 0 to 63. */
  const: (value: number): Code => [0x41, value],
  add: [0x6a],
  lessThan: [0x49],
};

export const v128 = {
  load: (offset: number): Code => [...vector(0), ALIGNED_16, ...unsigned(offset)],
  store: (offset: number): Code => [...vector(11), ALIGNED_16, ...unsigned(offset)],
  const: (bytes: ArrayBuffer): Code => [...vector(12), ...new Uint8Array(bytes)],
  and: vector(78),
  or: vector(80),
  xor: vector(81),
  bitselect: vector(82),
};

export const f32x4 = {
  eq: vector(65),
  add: vector(228),
  mul: vector(230),
  div: vector(231),
  min: vector(232),
  max: vector(233),
};

export const f64x2: typeof f32x4 = {
  eq: vector(71),
  add: vector(240),
  mul: vector(242),
  div: vector(243),
  min: vector(244),
  max: vector(245),
};

/** Runs `body` again for as long as it leaves something other than 0. */
export function doWhile(...body: readonly Code[]): Code {
  const [LOOP, BRANCH_IF] = [0x03, 0x0d];
  return [LOOP, NO_RESULT, ...body.flat(), BRANCH_IF, 0, END];
}

/**
 * A module that imports `host.memory` and exports `run`. Local 0 is its one argument, an i32;
 * local 1 is an i32, and local 2 a v128.
 */
export function moduleOf(body: Code): Uint8Array {
  return Uint8Array.from([
    ...PREAMBLE,
    ...[SECTION.types, ...one(FUNCTION, 1, I32, 0)],
    ...[SECTION.imports, ...one(...name('host'), ...name('memory'), KIND.memory, 0, 0)],
    ...[SECTION.functions, ...one(0)],
    ...[SECTION.exports, ...one(...name('run'), KIND.function, 0)],
    ...[SECTION.code, ...one(...sized([2, 1, I32, 1, V128, ...body, END]))],
  ]);
}
