// A program for one size is made from a model, in which each element stands for a run of elements.
import type { Block, Program, Task } from './program.js';

/** Where the run of the model's element `index` starts. `HcommPlugin.loadStretched` describes `ends`. */
export function stretchIndex(index: number, ends: readonly number[]): number {
  const within = index % ends.length;
  return ((index - within) / ends.length) * ends.at(-1)! + (within > 0 ? ends[within - 1] : 0);
}

export function stretchProgram(model: Program, ends: readonly number[]): Program {
  const stretchBlock = (block: Block): Block =>
    block.map(({ buffer, offset, count }) => {
      const start = stretchIndex(offset, ends);
      return { buffer, offset: start, count: stretchIndex(offset + count, ends) - start };
    });
  const stretchTask = (task: Task): Task => {
    if (task.kind === 'send') return { ...task, source: stretchBlock(task.source) };
    if (task.kind !== 'fold') return task;
    const operands = task.operands.map((each) =>
      typeof each === 'number' ? each : stretchBlock(each),
    );
    return { ...task, target: stretchBlock(task.target), operands };
  };
  const steps = model.steps.map((step) => step.map(stretchTask));
  return { ...model, scratchCount: stretchIndex(model.scratchCount, ends), steps };
}
