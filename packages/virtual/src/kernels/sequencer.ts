import {
  ARGUMENTS,
  type Arithmetic,
  type Block,
  type Microcode,
  type NumberLocation,
  type Program,
  type Slice,
  type Task,
  type Word,
} from '@hcomm/plugin-api';
import { isRegister, registerIn } from '@hcomm/plugin-api/internal';

/** What the sequencer needs of the rank that it runs on. A location's `at` is a number by now. */
export interface SequencerHost {
  load(location: NumberLocation): number;
  store(location: NumberLocation, value: number): void;
  /** Ends the launch. */
  trap(problem: string): never;
}

const MOST_INSTRUCTIONS = 2 ** 22;

const ARITHMETIC: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => Math.floor(a / b),
  mod: (a, b) => a - b * Math.floor(a / b),
  min: Math.min,
  max: Math.max,
  lt: (a, b) => Number(a < b),
  eq: (a, b) => Number(a === b),
};

/** The programs that microcode runs. It goes on only when asked, so a load sees their results. */
export function* programsOf(
  { instructions, dtype, op }: Microcode,
  args: readonly number[],
  host: SequencerHost,
): Generator<Program, void> {
  const registers: number[] = [];
  const valueOf = (word: Word): number =>
    isRegister(word) ? (registers[registerIn(word)] ?? 0) : word;
  let steps: Task[][] = [[]];

  for (let next = 0, done = 0; next < instructions.length; done++) {
    const at = next++;
    const instruction = instructions[at];
    const trap = (problem: string): never => host.trap(`${problem}, at instruction ${at}`);
    const set = (to: Word, value: number): void => {
      if (!Number.isSafeInteger(value)) trap('a value is no whole number below 2^53');
      registers[registerIn(to)] = value;
    };
    if (done > MOST_INSTRUCTIONS) trap(`it has not ended after ${MOST_INSTRUCTIONS} instructions`);

    switch (instruction.op) {
      case 'load': {
        const location = { ...instruction, at: valueOf(instruction.at) };
        const isArgument = location.buffer === ARGUMENTS;
        set(instruction.to, isArgument ? args[location.at / 8] : host.load(location));
        break;
      }
      case 'store':
        host.store({ ...instruction, at: valueOf(instruction.at) }, valueOf(instruction.from));
        break;
      case 'jump':
        if (valueOf(instruction.unless) === 0) next = instruction.target;
        break;
      case 'trap':
        if (valueOf(instruction.unless) === 0) trap(instruction.message);
        break;
      case 'task':
        steps.at(-1)!.push(resolved(instruction.task, valueOf));
        break;
      case 'step':
        steps.push([]);
        break;
      case 'run': {
        const window = valueOf(instruction.window);
        if (window < 1) trap('a window must be above 0');
        const scratchCount = valueOf(instruction.scratchCount);
        yield { dtype, op, window, scratchCount, steps: steps.filter(({ length }) => length > 0) };
        steps = [[]];
        break;
      }
      default: {
        const [a, b] = [valueOf(instruction.a), valueOf(instruction.b)];
        if (b === 0 && (instruction.op === 'div' || instruction.op === 'mod')) {
          trap('it divides by zero');
        }
        set(instruction.to, ARITHMETIC[instruction.op](a, b));
      }
    }
  }
}

function resolved(task: Task, valueOf: (word: Word) => number): Task {
  const one = (each: Slice): Slice => ({
    ...each,
    offset: valueOf(each.offset),
    count: valueOf(each.count),
  });
  const all = (block: Block): Block => block.map(one);
  if (task.kind === 'send') return { ...task, source: all(task.source) };
  if ('local' in task) return { ...task, local: one(task.local), remote: one(task.remote) };
  if (task.kind !== 'fold') return task;
  const operands = task.operands.map((each) => (typeof each === 'number' ? each : all(each)));
  return { ...task, target: all(task.target), operands, divisor: valueOf(task.divisor) };
}
