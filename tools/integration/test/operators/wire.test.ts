import * as c from '@hccl/ops/custom';
import { type Call, operatorInfo, plan, resultOf } from '@hccl/ops/plan';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { verify } from '@hcomm/virtual';
import { expect, test } from 'vitest';
import { runJob } from './jobs.js';

test.each([
  ['aaBc', 3, {}],
  ['abab', 2, { HCCL_OP_EXPANSION_MODE: 'CCU' }],
  ['aa', 1, {}],
])('results keep to the bound and agree in their bits, on hosts %s', async (layout, hosts, env) => {
  expect(await runJob('wire-rank.ts', layout, [hosts], env)).toEqual([...layout].map(() => 'done'));
});

const graph = syntheticRankGraph([1, 1]);
const call: Call = { operator: 'allReduce', dtype: 'fp32', count: 2 ** 20 };
const ranksOf = (planned: Call, declared = planned) =>
  [0, 1].map((rank) => ({
    threads: [plan(planned, graph, rank).program],
    result: resultOf(declared, 2, rank),
  }));

test('the verifier counts the bytes, and refuses rounding that is not declared', () => {
  const bytes = [undefined, 'bf16', 'int8'].map((wire) => verify(ranksOf({ ...call, wire })).bytes);
  expect(bytes).toEqual([8, 4, 2 + 2 / 32].map((each) => each * 2 ** 20));
  expect(() => verify(ranksOf({ ...call, wire: 'int8' }, call))).toThrow(
    'rounded to int8 on its way',
  );
});

test('what cannot round alike, or convert, is refused', () => {
  const wired = { ...call, wire: 'int8' } as const;
  expect(() => ranksOf({ ...wired, algo: 'MeshOneShot' })).toThrow('cannot take the wire option');
  expect(() => ranksOf({ ...wired, convertibleTypes: ['bf16', 'fp32'] })).toThrow(
    'cannot convert fp32 to int8',
  );
});

test.each<
  [string, (schedule: c.ScheduleBuilder, call: c.OperatorCall, packed: c.Slice) => unknown]
>([
  [
    'rounded or reduced otherwise than on rank 0',
    (schedule, { rank, input, output }, packed) =>
      rank === 0
        ? schedule
            .step(c.localCopy(packed, input), c.localCopy(output, input))
            .step(c.send(1, packed))
        : schedule.step(c.recv(0, packed, 'int8')).step(c.localCopy(output, packed)),
  ],
  [
    'expects int8 in slices of 100',
    (schedule, { rank, input }, packed) => {
      if (rank === 1) return schedule.step(c.recv(0, packed, 'int8'));
      const halves = schedule.scratch(c.parts(input, 2), 'int8');
      return schedule.step(c.localCopy(halves, c.parts(input, 2))).step(c.send(1, halves));
    },
  ],
  [
    'shares bytes with',
    (schedule, { input, output }, packed) =>
      schedule
        .step(c.localCopy(packed, input))
        .step(c.localCopy(c.part(output, 1), { ...packed, offset: 1, count: 99 })),
  ],
  [
    'only receives int8',
    (schedule, { rank, output }) => schedule.step(c.recv(1 - rank, output, 'int8')),
  ],
])("a custom operator's mistake is found: %s", (words, run) => {
  const { spread } = c.defineOperator({
    name: 'spread',
    result: ({ output }) => ({ outputs: [c.copyOf(output, 0)], wire: 'int8' }),
    run: (schedule, call) => void run(schedule, call, schedule.scratch([call.input], 'int8')[0]),
  });
  const { planner } = operatorInfo(spread)!;
  const given = { dtype: 'fp32', count: 100 } as const;
  const rankOf = (rank: number) => ({
    ...planner.plan(given, graph, rank),
    result: planner.resultOf(given, graph, rank),
  });
  expect(() => verify([0, 1].map(rankOf))).toThrow(words);
});
