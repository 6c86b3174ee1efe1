import type { DataType } from '../common/data-types.js';
import type { Program, Task } from './program.js';

/** The memory that holds a launch's arguments, as `fp64` numbers. */
export const ARGUMENTS = 2;
/** The memory of a kernel's on-chip buffers. */
export const ON_CHIP = 3;

/** An operand of an instruction. From -1 up it is a constant, and -2 - n is register n. */
export type Word = number;

/** Whether a word names a register. */
export const isRegister = (word: Word): boolean => word < -1;
/** The word that names a register. */
export const registerWord = (register: number): Word => -2 - register;
/** The register that a word names. */
export const registerIn = (word: Word): number => -2 - word;

/** Every `Arithmetic`. */
export const ARITHMETIC = ['add', 'sub', 'mul', 'div', 'mod', 'min', 'max', 'lt', 'eq'] as const;

/** Each gives `a op b`. `div` rounds down, `mod` has the sign of `b`, and true is 1. */
export type Arithmetic = (typeof ARITHMETIC)[number];

/** Every `NumberType`. */
export const NUMBER_TYPES = ['int32', 'uint32', 'int64', 'fp64'] as const;

/** A type in which a kernel loads and stores numbers. */
export type NumberType = (typeof NUMBER_TYPES)[number];

/**
 * Registers hold whole numbers. `task` and `step` only queue work, and `run` does it: it runs the
 * queued steps as a Program with that window and scratch, and waits for it. A task's offsets,
 * counts and divisor are words. `at` counts bytes.
 */
export type Instruction =
  | { readonly op: Arithmetic; readonly to: Word; readonly a: Word; readonly b: Word }
  | ({ readonly op: 'load'; readonly to: Word } & NumberLocation)
  | ({ readonly op: 'store'; readonly from: Word } & NumberLocation)
  | { readonly op: 'jump'; readonly unless: Word; readonly target: number }
  | { readonly op: 'trap'; readonly unless: Word; readonly message: string }
  | { readonly op: 'task'; readonly task: Task }
  | { readonly op: 'step' }
  | { readonly op: 'run'; readonly window: Word; readonly scratchCount: Word };

/** Where an instruction loads or stores a number. */
export interface NumberLocation {
  /** `INPUT`, `OUTPUT`, `ARGUMENTS` or `ON_CHIP`. */
  readonly buffer: number;
  /** How the number is stored. */
  readonly type: NumberType;
  /** Its offset, in bytes. */
  readonly at: Word;
}

/** What the CCU runs. It ends by passing its last instruction. */
export interface Microcode {
  /** Its kernel's name. */
  readonly name: string;
  /** The type of the elements that its tasks move. */
  readonly dtype: DataType;
  /** How its tasks reduce. */
  readonly op: Program['op'];
  /** How many registers it uses. */
  readonly registers: number;
  /** How many numbers a launch gives it. */
  readonly argumentCount: number;
  /** The size of its `ON_CHIP` memory. */
  readonly onChipBytes: number;
  /** As in `Kernel`. */
  readonly disjoint?: boolean;
  /** When it ends, the records on its channels that nothing has waited for are dropped. */
  readonly dropsEvents?: boolean;
  /** A jump's `target` is an index into these. */
  readonly instructions: readonly Instruction[];
}
