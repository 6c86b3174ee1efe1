import * as c from '@hccl/ops/custom';
import { operatorInfo } from '@hccl/ops/plan';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { verify } from '@hcomm/virtual';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numbered, useRanks } from '../api/ranks.js';

const twoShot = (pattern) => (schedule, group, block) => {
  const shares = c.deal(block, group.members.length);
  pattern.reduceScatter(schedule, group, shares);
  pattern.allGather(schedule, group, shares);
};
const onTree = (shape, root) => (schedule, group, block) => {
  const node = c.treeNode(shape, group, root % group.members.length);
  c.reduceTree(schedule, node, block, 1);
  c.broadcastTree(schedule, node, block);
};

/** AllReduces whose ranks take different numbers of steps, with the same peers. */
const WAYS = [
  ...[c.ring, c.rhd, c.nhr, c.mesh].map(twoShot),
  ...[c.star, c.chain, c.binomial].flatMap((shape) => [onTree(shape, 0), onTree(shape, 2)]),
  (schedule, group, block) => c.allReduceRecursiveDoubling(schedule, group, block, 1),
];

const { sum } = c.defineOperator({
  name: 'sum',
  reduces: true,
  parameters: { ways: [0], window: 0, pipelined: false, aligned: true },
  window: ({ parameters }) => parameters.window || Infinity,
  result: ({ size, output }) => ({ outputs: [c.reductionOf(output, size)] }),
  run(schedule, call) {
    const { ways, pipelined, aligned } = call.parameters;
    const region = { count: call.count, from: call.input, to: call.output };
    c.withPieces(schedule, [region], ways.length * call.size, ([vector]) => {
      const blocks = c.deal(vector, ways.length);
      const parts = ways.map((way, i) => (own, group) => WAYS[way](own, group, blocks[i]));
      const group = c.allRanks(call);
      if (aligned) c.sideBySide(schedule, group, parts, { pipelined });
      else
        c.together(
          schedule,
          parts.map((part) => () => part(schedule, group)),
        );
    });
  },
});

function verifyOn(size, count, parameters) {
  const { planner } = operatorInfo(sum);
  const graph = syntheticRankGraph([size]);
  const call = { dtype: 'fp32', count, parameters };
  return verify(
    Array.from({ length: size }, (_, rank) => ({
      ...planner.plan(call, graph, rank),
      result: planner.resultOf(call, graph, rank),
    })),
  );
}

test('any schedules run side by side, also in windows and pipelined', () => {
  const parameters = fc.record({
    ways: fc.array(fc.nat(WAYS.length - 1), { minLength: 2, maxLength: 3 }),
    window: fc.constantFrom(0, 2),
    pipelined: fc.boolean(),
  });
  const property = fc.property(
    fc.integer({ min: 2, max: 9 }),
    fc.nat(150),
    parameters,
    (...given) => {
      verifyOn(...given);
    },
  );
  fc.assert(property, { numRuns: 200, seed: 1 });
});

test('which merely merging their steps does not achieve', () => {
  expect(() => verifyOn(5, 100, { ways: [6, 7], aligned: false })).toThrow(/deadlock|rank/);
});

test('a part that cannot run by itself is refused', () => {
  const { stuck } = c.defineOperator({
    name: 'stuck',
    result: () => ({ outputs: [] }),
    run: (schedule, call) =>
      c.sideBySide(schedule, c.allRanks(call), [
        (own, { self }) => own.step(c.send(1 - self, call.input)),
      ]),
  });
  const plan = () =>
    operatorInfo(stuck).planner.plan({ dtype: 'fp32', count: 1 }, syntheticRankGraph([2]), 0);
  expect(plan).toThrow('in part 0, rank 0 waits for ever in step 0');
});

const ranks = useRanks(5);
test('real ranks get the sums', () =>
  ranks.each(async (comm, rank) => {
    const options = { ways: [0, 7, 10], window: 1000, pipelined: true };
    const sums = await sum(comm, numbered(rank, 90_000), options);
    expect(sums.every((each, i) => each === 100 + 5 * i)).toBe(true);
  }));
