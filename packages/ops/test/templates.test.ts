// Runs every algorithm's programs of all ranks on numbers, and compares with plain loops.
import { type Block, INPUT, OUTPUT, type Program, SCRATCH, unroll } from '@hcomm/plugin-api';
import { describe, expect, it } from 'vitest';
import { algorithmsFor, type Call, type Collective, plan } from '../src/plan.js';
import { graphOf, range, SETTINGS } from './support.js';

/** Each rank's output. A step's sends leave at once, and it ends when its messages have come. */
function execute(programs: Program[], inputs: number[][], inPlace: boolean): number[][] {
  const queues = programs.map(() => programs.map((): number[][] => []));
  const memories = inputs.map((input): Record<number, number[]> => ({
    [INPUT]: [...input],
    [OUTPUT]: inPlace ? [...input] : [],
    [SCRATCH]: [],
  }));
  function* run(rank: number): Generator<boolean> {
    const memory = memories[rank];
    const places = (block: Block) =>
      block.flatMap(({ buffer, offset, count }) => range(count).map((i) => [buffer, offset + i]));
    const read = (block: Block) => places(block).map(([buffer, at]) => memory[buffer][at]);
    for (const { tasks } of unroll(programs[rank])) {
      for (const task of tasks)
        if (task.kind === 'send') queues[rank][task.peer].push(read(task.source));
      for (const task of tasks) {
        if (task.kind !== 'fold') continue;
        const operands: number[][] = [];
        for (const operand of task.operands) {
          while (typeof operand === 'number' && queues[operand][rank].length === 0) yield false;
          operands.push(
            typeof operand === 'number' ? queues[operand][rank].shift()! : read(operand),
          );
          yield true;
        }
        places(task.target).forEach(([buffer, at], i) => {
          memory[buffer][at] = operands.reduce((sum, each) => sum + each[i], 0) / task.divisor;
        });
      }
      yield true;
    }
  }
  for (let running = programs.map((_, rank) => run(rank)); running.length > 0;) {
    const turns = running.map((rank) => rank.next());
    if (turns.every(({ value }) => value === false))
      throw new Error('The ranks wait for each other.');
    running = running.filter((_, i) => !turns[i].done);
  }
  expect(queues.flat(2)).toEqual([]);
  return memories.map((memory) => memory[OUTPUT]);
}

type Oracle = (all: number[][], rank: number, root: number, count: number) => number[];

const sum = (all: number[][]) => all[0].map((_, i) => all.reduce((s, each) => s + each[i], 0));
const block = (of: number[], rank: number, count: number) =>
  of.slice(rank * count, (rank + 1) * count);

const ORACLES: Partial<Record<Collective, Oracle>> = {
  allReduce: sum,
  reduce: (all, rank, root) => (rank === root ? sum(all) : []),
  broadcast: (all, _, root) => all[root],
  allGather: (all) => all.flat(),
  gather: (all, rank, root) => (rank === root ? all.flat() : []),
  reduceScatter: (all, rank, _, count) => block(sum(all), rank, count),
  scatter: (all, rank, root, count) => block(all[root], rank, count),
  allToAll: (all, rank, _, count) => all.flatMap((each) => block(each, rank, count)),
};

describe.each([
  ['1 rank', graphOf([1])],
  ['2 ranks', graphOf([2])],
  ['7 ranks', graphOf([7])],
  ['equal hosts', graphOf([2, 2, 2])],
  ['unequal hosts', graphOf([3, 1, 2])],
  ['a ring', graphOf([5], 'ring')],
  ['a 2D mesh', graphOf([6], 3)],
])('on %s', (_, graph) => {
  it.each(Object.keys(ORACLES) as Collective[])('every algorithm of %s is right', (operator) => {
    const ranks = range(graph.size);
    const root = graph.size - 1;
    const blocks = ['reduceScatter', 'scatter', 'allToAll'].includes(operator) ? graph.size : 1;
    const inPlace = operator === 'broadcast';
    // With so little scratch, the largest count takes several windows.
    const settings = { ...SETTINGS, scratchBytes: 1024 };
    for (const count of [0, 3, 101]) {
      const inputs = ranks.map((rank) =>
        range(blocks * count).map((i) => 1000 * rank ** 2 + i + 1),
      );
      const expected = ranks.map((rank) => ORACLES[operator]!(inputs, rank, root, count));
      const call: Call = { operator, dtype: 'fp64', count, root, inPlace, settings };
      for (const algo of algorithmsFor(call, graph)) {
        const programs = ranks.map((rank) => plan({ ...call, algo }, graph, rank).program);
        expect(execute(programs, inputs, inPlace), `${algo}, ${count}`).toEqual(expected);
      }
    }
  });
});
