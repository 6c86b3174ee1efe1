// The meaning of microcode that only loads its arguments: the programs that it runs.
import { ARGUMENTS, type Block, type Microcode, type Program, type Task } from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  add: (a, b) => a + b,
  mul: (a, b) => a * b,
  min: Math.min,
};

export function programsOf({ instructions, dtype, op }: Microcode, args: number[]): Program[] {
  const registers = new Map<number, number>();
  const value = (word: number) => (isRegister(word) ? registers.get(word)! : word);
  const block = (slices: Block) =>
    slices.map((each) => ({ ...each, offset: value(each.offset), count: value(each.count) }));
  const programs: Program[] = [];
  let steps: Task[][] = [[]];
  for (const each of instructions) {
    if (each.op === 'load' && each.buffer === ARGUMENTS) {
      registers.set(each.to, args[value(each.at) / 8]);
    } else if (each.op === 'step') {
      steps.push([]);
    } else if (each.op === 'run') {
      const [window, scratchCount] = [value(each.window), value(each.scratchCount)];
      programs.push({ dtype, op, window, scratchCount, steps });
      steps = [[]];
    } else if (each.op === 'task' && each.task.kind === 'send') {
      steps.at(-1)!.push({ ...each.task, source: block(each.task.source) });
    } else if (each.op === 'task' && each.task.kind === 'fold') {
      const { target, operands } = each.task;
      const from = operands.map((one) => (typeof one === 'number' ? one : block(one)));
      steps.at(-1)!.push({ ...each.task, target: block(target), operands: from });
    } else if ('a' in each && each.op in ARITHMETIC) {
      registers.set(each.to, ARITHMETIC[each.op](value(each.a), value(each.b)));
    } else {
      throw new Error(`This interpreter lacks the instruction ${each.op}.`);
    }
  }
  return programs;
}
