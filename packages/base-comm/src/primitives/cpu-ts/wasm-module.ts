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

/** An instruction, as a function of the code for its operands. */
export type Instruction = (...operands: Code[]) => Code;

const plain =
  (...code: Code): Instruction =>
  (...operands) => [...operands.flat(), ...code];

function vectors<Name extends string>(opcodes: Record<Name, number>): Record<Name, Instruction> {
  const entries = Object.entries<number>(opcodes).map(([key, code]) => [
    key,
    plain(...vector(code)),
  ]);
  return Object.fromEntries(entries) as Record<Name, Instruction>;
}

const access =
  (opcode: number, ...lane: Code) =>
  (offset: number, ...operands: Code[]): Code =>
    plain(...vector(opcode), UNALIGNED, ...unsigned(offset), ...lane)(...operands);

const [I32, F64, V128, FUNCTION, NO_RESULT] = [0x7f, 0x7c, 0x7b, 0x60, 0x40];
const SECTION = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const KIND = { function: 0, memory: 2 };
const PREAMBLE = [...Buffer.from('\0asm'), 1, 0, 0, 0];
const END = 0x0b;
const UNALIGNED = 0;
const LIMITS = { private: [0, 0], shared: [3, 0, ...unsigned(65536)] };

export const local = {
  get: (index: number): Code => [0x20, index],
  set: (index: number, value: Code): Code => [...value, 0x21, index],
  tee: (index: number, value: Code): Code => [...value, 0x22, index],
};

export const i32 = {
  /** From 0 to 8191. */
  const: (value: number): Code => [0x41, (value & 0x7f) | 0x80, value >> 7],
  gtS: plain(0x4a),
  add: plain(0x6a),
  sub: plain(0x6b),
};

export const f32 = { demote: plain(0xb6) };

export const memory = { copy: plain(0xfc, 0x0a, 0, 0) };

export const v128 = {
  load: access(0),
  load16x4U: access(4),
  store: access(11),
  storeLow64: access(91, 0),
  /** Each lane holds `word`, and each second one `high`. */
  const: (word: number, high = word): Code => [
    ...vector(12),
    ...new Uint8Array(Uint32Array.of(word, high, word, high).buffer),
  ],
  ...vectors({ and: 78, or: 80, xor: 81, bitselect: 82 }),
};

export const i8x16 = vectors({ add: 110, minS: 118, minU: 119, maxS: 120, maxU: 121 });

// prettier-ignore
export const i16x8 = vectors({
  narrowU: 134, shl: 139, shrU: 141, add: 142, mul: 149, minS: 150, minU: 151, maxS: 152, maxU: 153,
});

// prettier-ignore
export const i32x4 = vectors({
  gtS: 59, shl: 171, shrU: 173, add: 174, sub: 177, mul: 181, minS: 182, minU: 183, maxS: 184, maxU: 185,
});

export const i64x2 = vectors({ add: 206, mul: 213, gtS: 217 });

export const f32x4 = vectors({
  splat: 19,
  eq: 65,
  add: 228,
  mul: 230,
  div: 231,
  min: 232,
  max: 233,
});

export const f64x2 = vectors({
  splat: 20,
  eq: 71,
  add: 240,
  mul: 242,
  div: 243,
  min: 244,
  max: 245,
});

/** Runs `body` again for as long as it leaves something other than 0. */
export function doWhile(...body: readonly Code[]): Code {
  const [LOOP, BRANCH_IF] = [0x03, 0x0d];
  return [LOOP, NO_RESULT, ...body.flat(), BRANCH_IF, 0, END];
}

/**
 * A module that imports `host.memory` and exports `run`. Its arguments are four i32 and an f64, and
 * locals 5 to 8 are v128.
 */
export function moduleOf(body: Code, shared: boolean): Uint8Array {
  const limits = LIMITS[shared ? 'shared' : 'private'];
  return Uint8Array.from([
    ...PREAMBLE,
    ...[SECTION.types, ...one(FUNCTION, ...sized([I32, I32, I32, I32, F64]), 0)],
    ...[SECTION.imports, ...one(...name('host'), ...name('memory'), KIND.memory, ...limits)],
    ...[SECTION.functions, ...one(0)],
    ...[SECTION.exports, ...one(...name('run'), KIND.function, 0)],
    ...[SECTION.code, ...one(...sized([1, 4, V128, ...body, END]))],
  ]);
}
