import {
  ARITHMETIC,
  type Block,
  type Instruction,
  type Microcode,
  NUMBER_TYPES,
  ON_CHIP,
  type Program,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';
import { MOST_ELEMENTS } from '../program-rules.js';
import { type ProgramUse, useOf } from '../program-use.js';
import { encodeProgram, encodeTask } from './encode.js';

const OPS = [...ARITHMETIC, 'load', 'store', 'jump', 'trap', 'task', 'step', 'run'];

const programOf = ({ dtype, op }: Microcode, tasks: Task[]): Program => ({
  dtype,
  op,
  window: Infinity,
  // Room for one element of any type that it converts to.
  scratchCount: 2,
  steps: [tasks],
});

/** The task on one element of each memory, so that the rules for programs can judge it. */
function standIn(task: Task): Task {
  const one = (whole: Slice): Slice => ({ ...whole, offset: 0, count: 1 });
  const all = (block: Block): Block => block.map(one);
  if (task.kind === 'send') return { ...task, source: all(task.source) };
  if ('remote' in task) return { ...task, local: one(task.local), remote: one(task.remote) };
  if (task.kind !== 'fold') return task;
  const operands = task.operands.map((each) => (typeof each === 'number' ? each : all(each)));
  const divisor = isRegister(task.divisor) ? 2 : task.divisor;
  return { ...task, target: all(task.target), operands, divisor };
}

/** Its peers and the arrays that it may write. Throws if one of its tasks can never run. */
export function useOfMicrocode(microcode: Microcode): ProgramUse {
  const { instructions } = microcode;
  const tasks = instructions.flatMap((each) => (each.op === 'task' ? standIn(each.task) : []));
  const use = useOf(programOf(microcode, tasks), ON_CHIP + 1);
  for (const each of instructions) if (each.op === 'store') use.written[each.buffer] = true;
  // Only the launch's own two arrays are handed back.
  use.written.length = 2;
  return use;
}

/** The words that the addon's `Sequencer` reads, and the messages that its traps name. */
export function encodeMicrocode(
  microcode: Microcode,
  peers: readonly number[],
): { code: Float64Array; traps: string[] } {
  const positions = new Map(peers.map((peer, position) => [peer, position]));
  const traps: string[] = [];
  const operandsOf = (each: Instruction): ArrayLike<number> => {
    switch (each.op) {
      case 'load':
      case 'store':
        return [
          each.op === 'load' ? each.to : each.from,
          each.buffer,
          NUMBER_TYPES.indexOf(each.type),
          each.at,
        ];
      case 'jump':
        return [each.unless, each.target];
      case 'trap':
        return [each.unless, traps.push(each.message) - 1];
      case 'task':
        return encodeTask(each.task, positions);
      case 'step':
        return [];
      case 'run':
        return [Math.min(each.window, MOST_ELEMENTS), each.scratchCount];
      default:
        return [each.to, each.a, each.b];
    }
  };

  const words: number[] = [];
  const putList = (list: ArrayLike<number>): void => {
    words.push(list.length);
    for (let i = 0; i < list.length; i++) words.push(list[i]);
  };
  putList(encodeProgram({ ...programOf(microcode, []), scratchCount: 0 }, peers));
  const { registers, disjoint, dropsEvents } = microcode;
  words.push(registers, Number(disjoint === true), Number(dropsEvents === true));
  for (const instruction of microcode.instructions) {
    words.push(OPS.indexOf(instruction.op));
    putList(operandsOf(instruction));
  }
  return { code: Float64Array.from(words), traps };
}
