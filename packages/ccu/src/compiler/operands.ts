import {
  type Block,
  type Instruction,
  type Slice,
  slice,
  type Task,
  type Word,
} from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';

type Rename = (word: Word) => Word;

function renameTask(task: Task, rename: Rename): Task {
  const one = ({ buffer, offset, count }: Slice): Slice =>
    slice(buffer, rename(offset), rename(count));
  const all = (block: Block): Block => block.map(one);
  if (task.kind === 'send') return { ...task, source: all(task.source) };
  if ('remote' in task) return { ...task, local: one(task.local), remote: one(task.remote) };
  if (task.kind !== 'fold') return task;
  const operands = task.operands.map((each) => (typeof each === 'number' ? each : all(each)));
  return { ...task, target: all(task.target), operands, divisor: rename(task.divisor) };
}

/** The instruction with other registers in place of those that it reads. */
export function renameReads(instruction: Instruction, renameRegister: Rename): Instruction {
  const rename: Rename = (word) => (isRegister(word) ? renameRegister(word) : word);
  switch (instruction.op) {
    case 'load':
      return { ...instruction, at: rename(instruction.at) };
    case 'store':
      return { ...instruction, from: rename(instruction.from), at: rename(instruction.at) };
    case 'jump':
    case 'trap':
      return { ...instruction, unless: rename(instruction.unless) };
    case 'task':
      return { op: 'task', task: renameTask(instruction.task, rename) };
    case 'step':
      return instruction;
    case 'run': {
      const { window, scratchCount } = instruction;
      return { op: 'run', window: rename(window), scratchCount: rename(scratchCount) };
    }
    default:
      return { ...instruction, a: rename(instruction.a), b: rename(instruction.b) };
  }
}

export function readsOf(instruction: Instruction): Word[] {
  const reads: Word[] = [];
  renameReads(instruction, (word) => reads.push(word));
  return reads;
}

export function writeOf(instruction: Instruction): Word | undefined {
  return 'to' in instruction ? instruction.to : undefined;
}
