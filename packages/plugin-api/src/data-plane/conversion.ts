import { type DataType, ELEMENT_BYTES } from '../common/data-types.js';
import { type Block, type Program, SCRATCH, type Slice, type Task } from './program.js';

/** The types that one program can mix. */
export const CONVERTIBLE_TYPES: readonly DataType[] = ['fp16', 'bf16', 'fp32'];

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
  if (![dtype, wire, ...types].every((each) => CONVERTIBLE_TYPES.includes(each))) {
    return `only ${CONVERTIBLE_TYPES.join(', ')} can be converted`;
  }
  if (slices.some(({ buffer }, i) => buffer !== SCRATCH && types[i] !== dtype)) {
    return 'only scratch can have a type of its own';
  }
  if (types.some((each) => (scratchCount * ELEMENT_BYTES[dtype]) % ELEMENT_BYTES[each] !== 0)) {
    return 'the scratch is not a whole number of its elements';
  }
  const converts = task.kind === 'send' && types.some((each) => each !== wire);
  return converts ? 'a send does not convert' : undefined;
}

/** The bytes of scratch that a slice takes for each window in flight. */
export function roomOf(
  { offset, count, dtype: own }: Slice,
  { dtype, window }: Pick<Program, 'dtype' | 'window'>,
): { start: number; end: number } {
  const width = ELEMENT_BYTES[own ?? dtype];
  return { start: offset * width, end: (offset + Math.min(count, window)) * width };
}
