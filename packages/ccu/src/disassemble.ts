import {
  ARGUMENTS,
  type Block,
  INPUT,
  type Instruction,
  type Microcode,
  ON_CHIP,
  OUTPUT,
  SCRATCH,
  type Slice,
  type Task,
  type Word,
} from '@hcomm/plugin-api';
import { isRegister, registerIn } from '@hcomm/plugin-api/internal';
import { needsOf } from './quota.js';

const MEMORIES: Readonly<Record<number, string>> = {
  [SCRATCH]: 'scratch',
  [INPUT]: 'input',
  [OUTPUT]: 'output',
  [ARGUMENTS]: 'args',
  [ON_CHIP]: 'chip',
};

const word = (value: Word): string => (isRegister(value) ? `r${registerIn(value)}` : String(value));
const typed = (dtype: string | undefined): string => (dtype ? `:${dtype}` : '');
const span = ({ offset, count, dtype }: Slice): string =>
  `[${word(offset)}, ${word(count)}]${typed(dtype)}`;
const block = (slices: Block): string =>
  slices.map((each) => MEMORIES[each.buffer] + span(each)).join(' & ') || 'nothing';

function taskText(task: Task): [mnemonic: string, operands: string] {
  const late = 'lag' in task && task.lag > 0 ? `, lag ${task.lag}` : '';
  if (task.kind === 'send') return ['send', `peer ${task.peer} <- ${block(task.source)}${late}`];
  if (task.kind === 'fold') {
    const { target, operands, divisor } = task;
    const from = operands.map((each) =>
      typeof each === 'number' ? `peer ${each}${typed(task.wire)}` : block(each),
    );
    const plain = typeof operands[0] === 'number' ? 'recv' : 'copy';
    const divided = divisor === 1 ? '' : ` / ${word(divisor)}`;
    const mnemonic = operands.length === 1 && !divided ? plain : 'fold';
    return [mnemonic, `${block(target)} <- ${from.join(', ')}${divided}${late}`];
  }
  if ('remote' in task) {
    const sides = [
      `peer ${task.peer} key ${task.remote.buffer}${span(task.remote)}`,
      block([task.local]),
    ];
    if (task.kind === 'read') sides.reverse();
    return [task.kind, sides.join(task.reduce ? ' <- itself, ' : ' <- ')];
  }
  if (task.kind === 'fence') return ['fence', `peer ${task.peer}`];
  const mnemonic = task.kind.endsWith('Wait') ? 'wait' : 'record';
  return [mnemonic, `event ${task.notify}${'peer' in task ? ` of peer ${task.peer}` : ''}`];
}

function textOf(instruction: Instruction): [mnemonic: string, operands: string] {
  switch (instruction.op) {
    case 'load':
    case 'store': {
      const location = `${instruction.type} ${MEMORIES[instruction.buffer]}@${word(instruction.at)}`;
      return instruction.op === 'load'
        ? ['load', `${word(instruction.to)} <- ${location}`]
        : ['store', `${location} <- ${word(instruction.from)}`];
    }
    case 'jump': {
      const { target, unless } = instruction;
      return ['jump', unless === 0 ? `${target}` : `${target} unless ${word(unless)}`];
    }
    case 'trap':
      return ['trap', `${JSON.stringify(instruction.message)} unless ${word(instruction.unless)}`];
    case 'task':
      return taskText(instruction.task);
    case 'step':
      return ['step', ''];
    case 'run': {
      const { window, scratchCount } = instruction;
      const plain = window === Infinity && scratchCount === 0;
      return ['run', plain ? '' : `window ${word(window)}, scratch ${word(scratchCount)}`];
    }
    default: {
      const { op, to, a, b } = instruction;
      if (op === 'add' && b === 0) return ['move', `${word(to)} <- ${word(a)}`];
      return [op, `${word(to)} <- ${word(a)}, ${word(b)}`];
    }
  }
}

/** One line per instruction. `input[r0, 8]` is 8 elements from r0 on, and `args@8` is byte 8. */
export function disassemble(microcode: Microcode): string {
  const { name, dtype, op, instructions } = microcode;
  const needs = Object.entries(needsOf(microcode)).map(([what, count]) => `${what} ${count}`);
  const width = String(instructions.length).length;
  const lines = instructions.map((instruction, index) => {
    const [mnemonic, operands] = textOf(instruction);
    return `${String(index).padStart(width)}  ${mnemonic.padEnd(6)} ${operands}`.trimEnd();
  });
  return [`; ${JSON.stringify(name)}, ${dtype} ${op}: ${needs.join(', ')}`, ...lines].join('\n');
}
