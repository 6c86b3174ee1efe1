import type { Instruction, Slice, Task, Word } from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';
import { readsOf, writeOf } from './operands.js';

/** What is wrong with recorded instructions, whose registers are not allocated yet. */
export function problemIn(code: readonly Instruction[]): string | undefined {
  if (readsTooLate(code)) {
    return 'it uses a value outside the branch or loop that computed it. Declare a variable() before, and set() it';
  }
  const writes = new Map<Word | undefined, number>();
  for (const each of code) writes.set(writeOf(each), (writes.get(writeOf(each)) ?? 0) + 1);
  const isFixed = (word: Word): boolean => !isRegister(word) || writes.get(word) === 1;

  // Tasks that a jump separates may never meet.
  const landings = new Set(code.map((each) => each.op === 'jump' && each.target));
  let step: Access[] = [];
  for (const [index, instruction] of code.entries()) {
    if (landings.has(index) || ['jump', 'step', 'run'].includes(instruction.op)) step = [];
    if (instruction.op !== 'task') continue;
    const accesses = accessesOf(instruction.task).filter(({ offset }) => isFixed(offset));
    if (accesses.some((one) => step.some((other) => collide(one, other)))) {
      return 'within together(), one task writes memory that another uses';
    }
    step.push(...accesses);
  }
  return undefined;
}

/** Whether some path reads a register without having passed the instruction that first writes it. */
function readsTooLate(code: readonly Instruction[]): boolean {
  const validBefore = new Map<Word, number>();
  let landings: number[] = [];
  for (const [index, instruction] of code.entries()) {
    landings = landings.filter((target) => target > index);
    const written = writeOf(instruction);
    if (written !== undefined && !validBefore.has(written)) {
      validBefore.set(written, Math.min(...landings));
    }
    const used = [...readsOf(instruction), ...(written === undefined ? [] : [written])];
    if (used.some((word) => index >= validBefore.get(word)!)) return true;
    if (instruction.op === 'jump') landings.push(instruction.target);
  }
  return false;
}

interface Access extends Slice {
  readonly writes: boolean;
}

function accessesOf(task: Task): Access[] {
  const as = (writes: boolean, slices: readonly Slice[]): Access[] =>
    slices.map((each) => ({ ...each, writes }));
  if (task.kind === 'send') return as(false, task.source);
  if ('local' in task) return as(task.kind === 'read', [task.local]);
  if (task.kind !== 'fold') return [];
  const operands = task.operands.flatMap((each) => (typeof each === 'number' ? [] : each));
  return [...as(true, task.target), ...as(false, operands)];
}

/** True only if they overlap whenever they have elements. */
function collide(one: Access, other: Access): boolean {
  if (one.buffer !== other.buffer || !(one.writes || other.writes)) return false;
  if (one.count === 0 || other.count === 0) return false;
  if (isRegister(one.offset) || isRegister(other.offset)) return one.offset === other.offset;
  const end = ({ offset, count }: Slice): number => offset + (isRegister(count) ? 1 : count);
  return one.offset < end(other) && other.offset < end(one);
}
