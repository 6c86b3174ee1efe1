import { type DataType, ELEMENT_BYTES } from '../common/data-types.js';
import { type Block, type Program, SCRATCH, type Slice, type Task } from './program.js';

/** The types that one program can mix. */
export const CONVERTIBLE_TYPES: readonly DataType[] = ['fp16', 'bf16', 'fp32'];

/** Those, and what a plugin with `scaledInt8` adds. */
export const MIXABLE_TYPES: readonly DataType[] = [...CONVERTIBLE_TYPES, 'int8'];

/** Every `WireType`. */
export const WIRE_TYPES = ['bf16', 'fp16', 'int8'] as const;

/** A smaller type in which fp32 can travel. */
export type WireType = (typeof WIRE_TYPES)[number];

/** How many elements of scaled int8 share a scale. */
export const SCALED_ELEMENTS = 32;

/** Whether a slice or message of `type` is scaled int8, in a program of `dtype`. */
export const isScaled = (type: DataType | undefined, dtype: DataType): boolean =>
  type === 'int8' && dtype !== 'int8';

/** The bytes of `count` elements of `type`, in one window of a slice of a program of `dtype`. */
export function byteLengthOf(count: number, type: DataType | undefined, dtype: DataType): number {
  if (isScaled(type, dtype)) return count + Math.ceil(count / SCALED_ELEMENTS);
  return count * ELEMENT_BYTES[type ?? dtype];
}

/** The bytes of a message of `wire` that holds one window of a block. */
export function messageBytes(block: Block, wire: DataType | undefined, dtype: DataType): number {
  let bytes = 0;
  for (const { count } of block) bytes += byteLengthOf(count, wire, dtype);
  return bytes;
}

/** Whether it is `fp16` or `bf16`. */
export const isHalf = (dtype: DataType): boolean => dtype === 'fp16' || dtype === 'bf16';

/** Whether a task of a program of `dtype` has a message or a slice of another type. */
export function mixesTypes(task: Task, dtype: DataType): boolean {
  if (task.kind === 'send') return (task.wire ?? dtype) !== dtype || hasOther(task.source, dtype);
  if (task.kind !== 'fold') return 'local' in task && hasOther([task.local, task.remote], dtype);
  if ((task.wire ?? dtype) !== dtype || hasOther(task.target, dtype)) return true;
  for (const each of task.operands) {
    if (typeof each !== 'number' && hasOther(each, dtype)) return true;
  }
  return false;
}

function hasOther(block: Block, dtype: DataType): boolean {
  for (const each of block) if (each.dtype !== undefined && each.dtype !== dtype) return true;
  return false;
}

/** Why the types of a task cannot stand in its program, if they cannot. */
export function conversionProblem(
  task: Task,
  { dtype, scratchCount }: Program,
): string | undefined {
  if (!mixesTypes(task, dtype)) return undefined;
  if (task.kind !== 'send' && task.kind !== 'fold') return 'only sends and folds can mix types';
  const wire = task.wire ?? dtype;
  const blocks = task.kind === 'send' ? [task.source] : [task.target, ...task.operands];
  const slices = blocks.filter((each) => typeof each !== 'number').flat();
  const types = slices.map((each) => each.dtype ?? dtype);
  if (
    !CONVERTIBLE_TYPES.includes(dtype) ||
    ![wire, ...types].every((each) => MIXABLE_TYPES.includes(each))
  ) {
    return `only ${CONVERTIBLE_TYPES.join(', ')} can be converted, to each other and to int8`;
  }
  if (slices.some(({ buffer }, i) => buffer !== SCRATCH && types[i] !== dtype)) {
    return 'only scratch can have a type of its own';
  }
  if (types.some((each) => (scratchCount * ELEMENT_BYTES[dtype]) % ELEMENT_BYTES[each] !== 0)) {
    return 'the scratch is not a whole number of its elements';
  }
  const converts = types.some((each) => each !== wire);
  if (task.kind === 'send') return converts ? 'a send does not convert' : undefined;
  const receives = task.operands.some((each) => typeof each === 'number');
  if (!receives || ![wire, ...types].includes('int8')) return undefined;
  return converts || task.operands.length > 1 || task.divisor !== 1
    ? 'a fold with int8 and a message only receives int8. Convert or reduce in a later step'
    : undefined;
}

/** The bytes of scratch that a slice takes for each window in flight. */
export function roomOf(
  { offset, count, dtype: own }: Slice,
  { dtype, window }: Pick<Program, 'dtype' | 'window'>,
): { start: number; end: number } {
  const start = offset * ELEMENT_BYTES[own ?? dtype];
  return { start, end: start + byteLengthOf(Math.min(count, window), own, dtype) };
}
