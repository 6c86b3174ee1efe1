import * as hccl from '@hccl/ops';
import { expect, test, vi } from 'vitest';
import { judgeError, survivorsOf } from '../src/judge.js';
import { makeStep } from '../src/rank/steps.js';
import { drawScenario, FAULTS, type Scenario } from '../src/scenario.js';

const scenario = (facts: Partial<Scenario>): Scenario => ({
  ...drawScenario(1, 0, ['stop']),
  ...facts,
});

test('a seed decides the scenarios, and they cover every fault', () => {
  const draw = (seed: number) =>
    [...Array(200).keys()].map((run) => drawScenario(seed, run, FAULTS));
  expect(draw(1)).toEqual(draw(1));
  expect(draw(2)).not.toEqual(draw(1));
  expect(new Set(draw(1).map(({ fault }) => fault))).toEqual(new Set(FAULTS));
});

test('only the right code, rank and process pass the judge', () => {
  const kill = scenario({ fault: 'kill', seats: [0, 1, 2], victim: 2 });
  const message = 'Rank 2 (host a, pid 77) died.';
  const right = { code: 'HCCL_E_REMOTE', fatal: true, ranks: [2], message, at: 0 } as const;
  const judge = (change: object) => () =>
    judgeError(kill, { seed: 1, steps: 1 }, 0, 77, { ...right, ...change });
  expect(judge({})).not.toThrow();
  const changes = [{ ranks: [1] }, { ranks: [1, 2] }, { code: 'HCCL_E_TIMEOUT' }, { message: '' }];
  for (const change of changes) expect(judge(change)).toThrow('Rank 0 should get');
});

test('a tie goes to the side of rank 0', () => {
  expect(survivorsOf(scenario({ fault: 'cut', seats: [2, 0, 3, 4], victim: 2 }))).toEqual([0, 2]);
  expect(survivorsOf(scenario({ fault: 'stop', seats: [0, 1], victim: 1 }))).toEqual([0]);
  expect(survivorsOf(scenario({ fault: 'stop', seats: [0, 1], victim: 0 }))).toEqual([]);
});

test('the workload notices an operator that leaves its result unwritten', async () => {
  const [comm] = await hccl.initAll(1);
  const work = async (ops: typeof hccl): Promise<void> => {
    const plan = { seed: 1, steps: 100, counts: [3] };
    for (let step = 0; step < plan.steps; step++) await makeStep(ops, comm, plan, step);
  };
  await work(hccl);
  const idle = (() => Promise.resolve()) as never;
  await expect(work({ ...hccl, allToAll: idle })).rejects.toThrow('Wrong result: out[0]');
  await comm.destroy();
});

test('with alloc, the workload passes arrays from several allocations and ordinary ones', async () => {
  const comms = await hccl.initAll(2);
  const alloc = vi.spyOn(comms[0], 'alloc');
  const passed = new Set<ArrayBufferLike>();
  const allToAll: typeof hccl.allToAll = (comm, data, options) => {
    if (comm.rank === 0) passed.add(data.buffer);
    return hccl.allToAll(comm, data, options);
  };
  const plan = { seed: 2, steps: 200, alloc: true };
  await Promise.all(
    comms.map(async (comm) => {
      for (let step = 0; step < plan.steps; step++)
        await makeStep({ ...hccl, allToAll }, comm, plan, step);
    }),
  );
  const pooled = alloc.mock.settledResults.filter(({ value }) => passed.has(value.buffer));
  expect(pooled.length).toBeGreaterThan(1);
  expect(passed.size).toBeGreaterThan(pooled.length);
  await Promise.all(comms.map((comm) => comm.destroy()));
});
