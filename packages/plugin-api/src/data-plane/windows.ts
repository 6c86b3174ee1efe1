import { ELEMENT_BYTES } from '../common/data-types.js';
import { type Block, type Program, SCRATCH, type Slice, type Task } from './program.js';

/** How a program's repeat unrolls. */
export interface Repeat {
  /** Passes over the steps. In pass `i` a task works on window `i - lag`. */
  readonly passes: number;
  /** Windows in flight. Scratch holds `depth * scratchCount` elements. */
  readonly depth: number;
}

/** How often a program repeats its steps, and how many windows it has in flight. */
export function repeatOf(program: Program): Repeat {
  let longest = 0;
  let lag = 0;
  for (const step of program.steps) {
    for (const task of step) {
      if (task.kind !== 'send' && task.kind !== 'fold') continue;
      lag = Math.max(lag, task.lag);
      for (const { count } of task.kind === 'send' ? task.source : task.target) {
        longest = Math.max(longest, count);
      }
    }
  }
  return { passes: Math.max(1, Math.ceil(longest / program.window)) + lag, depth: lag + 1 };
}

/** The elements that `whole` stands for in window `index`. */
function windowOf(program: Program, depth: number, whole: Slice, index: number): Slice {
  const skipped = index === 0 ? 0 : Math.min(whole.count, index * program.window);
  const { buffer, offset, dtype } = whole;
  const count = Math.min(whole.count - skipped, program.window);
  if (buffer !== SCRATCH) return { buffer, offset: offset + skipped, count };
  const shift = (index % depth) * program.scratchCount;
  if (!dtype) return { buffer, offset: offset + shift, count };
  const scale = ELEMENT_BYTES[program.dtype] / ELEMENT_BYTES[dtype];
  return { buffer, offset: offset + shift * scale, count, dtype };
}

/** The number of elements in a block. */
export function countOf(block: Block): number {
  let total = 0;
  for (const { count } of block) total += count;
  return total;
}

/** One step of one pass, with every slice narrowed to its window. */
export interface UnrolledStep {
  /** The pass, from 0. */
  readonly pass: number;
  /** The position in `program.steps`. */
  readonly index: number;
  /** The tasks that have work in this pass. */
  readonly tasks: readonly Task[];
}

/** The steps in the order in which they run. This is the meaning of a windowed program. */
export function* unroll(program: Program): Generator<UnrolledStep, void> {
  const { passes, depth } = repeatOf(program);

  const narrow = (task: Task, pass: number): Task[] => {
    if (task.kind !== 'send' && task.kind !== 'fold') return pass === 0 ? [task] : [];
    const window = pass - task.lag;
    if (window < 0) return [];
    const cut = (block: Block): Block => block.map((s) => windowOf(program, depth, s, window));
    const elements = cut(task.kind === 'send' ? task.source : task.target);
    if (window > 0 && countOf(elements) === 0) return [];
    if (task.kind === 'send') return [{ ...task, source: elements }];
    const operands = task.operands.map((each) => (typeof each === 'number' ? each : cut(each)));
    return [{ ...task, target: elements, operands }];
  };

  for (let pass = 0; pass < passes; pass++) {
    for (const [index, step] of program.steps.entries()) {
      const tasks = passes === 1 ? step : step.flatMap((task) => narrow(task, pass));
      if (tasks.length > 0) yield { pass, index, tasks };
    }
  }
}
