import type { DataType } from '../common/data-types.js';
import {
  type Block,
  INPUT,
  OUTPUT,
  type Program,
  SCRATCH,
  type Slice,
  STAGING,
  type Task,
} from './program.js';
import { repeatOf } from './windows.js';

/** In the trace of a kernel: its on-chip memory, and where loads go and stores come from. */
export const ON_CHIP_MEMORY = -3;
export const REGISTERS = -4;

const BUFFER_NAMES = new Map([
  [INPUT, 'in'],
  [OUTPUT, 'out'],
  [SCRATCH, 'scratch'],
  [STAGING, 'staging'],
  [ON_CHIP_MEMORY, 'chip'],
  [REGISTERS, 'registers'],
]);

/** `out[8..12)`: a buffer and a half-open range of its elements, and their type if it has one. */
export function formatSlice({ buffer, offset, count, dtype }: Slice): string {
  const name = BUFFER_NAMES.get(buffer) ?? `array${buffer}`;
  return `${name}[${offset}..${offset + count})${formatType(dtype)}`;
}

const formatType = (dtype: DataType | undefined): string => (dtype ? `:${dtype}` : '');

function formatBlock(block: Block): string {
  if (block.length === 0) return 'nothing';
  return block.length === 1 ? formatSlice(block[0]) : `{${block.map(formatSlice).join(' ')}}`;
}

/** One task as a line of text. `op` is the program's. */
export function formatTask(task: Task, op: Program['op']): string {
  const lag = 'lag' in task && task.lag > 0 ? `, lag ${task.lag}` : '';
  switch (task.kind) {
    case 'send':
      return `send ${formatBlock(task.source)} to ${task.peer}${lag}`;
    case 'fold': {
      const operands = task.operands.map((each) =>
        typeof each === 'number' ? `recv ${each}${formatType(task.wire)}` : formatBlock(each),
      );
      const value = operands.length === 1 ? operands[0] : `${op}(${operands.join(', ')})`;
      const division = task.divisor === 1 ? '' : ` / ${task.divisor}`;
      return `${formatBlock(task.target)} = ${value}${division}${lag}`;
    }
    case 'write':
    case 'read': {
      const [local, remote] = [
        formatSlice(task.local),
        `${formatSlice(task.remote)} of ${task.peer}`,
      ];
      const [source, target] = task.kind === 'write' ? [local, remote] : [remote, local];
      return `${task.kind} ${source} to ${target}${task.reduce ? `, with ${op}` : ''}`;
    }
    case 'fence':
      return `fence ${task.peer}`;
    case 'channelNotifyRecord':
      return `record notify ${task.notify} at ${task.peer}`;
    case 'channelNotifyWait':
      return `wait for notify ${task.notify} from ${task.peer}`;
    case 'threadNotifyRecord':
      return `record thread notify ${task.notify}`;
    case 'threadNotifyWait':
      return `wait for thread notify ${task.notify}`;
  }
}

/** A listing with one line per task. Steps are numbered from 0. */
export function formatProgram(program: Program): string {
  const { dtype, op, window, scratchCount, steps } = program;
  const { passes, depth } = repeatOf(program);
  const repeat = passes === 1 ? 'one pass' : `${passes} passes with a window of ${window}`;
  const scratch = scratchCount === 0 ? 'no scratch' : `${depth * scratchCount} elements of scratch`;
  const lines = steps.flatMap((step, index) =>
    step.map((task, at) => `${(at === 0 ? `step ${index}` : '').padEnd(9)}${formatTask(task, op)}`),
  );
  return [`${dtype}, ${repeat}, ${scratch}`, ...lines].join('\n');
}
