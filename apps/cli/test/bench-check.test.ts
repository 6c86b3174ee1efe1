import { initAll, type Communicator } from '@hccl/ops';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callOf } from '../src/bench/calls.js';
import { measureRows, type Row } from '../src/bench/measure.js';
import { PERIOD, Patterns } from '../src/bench/patterns.js';
import { tableFoot, totalsOf } from '../src/bench/report.js';
import { settingsOf, type BenchFlags, type Settings } from '../src/bench/settings.js';
import { BENCHMARKS } from '../src/bench/shapes.js';
import { Trial } from '../src/bench/trial.js';

const FLAGS: BenchFlags = { iters: 1, warmup: 0, dtype: 'fp32', op: 'sum', root: 1, check: '1' };

let comms: Communicator[];
beforeAll(async () => void (comms = await initAll(3)));
afterAll(() => Promise.all(comms.map((comm) => comm.destroy())));

async function rowsOf(settings: Settings): Promise<Row[]> {
  const [rows] = await Promise.all(
    comms.map(async (comm) => {
      const rows: Row[] = [];
      for await (const row of measureRows(comm, settings)) rows.push(row);
      return rows;
    }),
  );
  return rows;
}

test.each(Object.keys(BENCHMARKS))('%s has right results at every size', async (name) => {
  const sizes = { minbytes: 0, maxbytes: 300_000, stepbytes: 150_000 };
  const rows = await rowsOf(settingsOf(name, { ...FLAGS, ...sizes }));
  expect(rows).toHaveLength(name === 'barrier' ? 1 : 3);
  expect(totalsOf(rows).wrong).toBe(0);
});

test.each([
  ['all-reduce', 12 * 4 + 4 + 8 * 3],
  ['exscan', 12 * 4 + 8 * 3],
  ['all-gather-v', 17],
])('%s has right results for every type and op', async (name, series) => {
  const flags = { ...FLAGS, dtype: 'all', op: 'all', minbytes: 4000, maxbytes: 4000 };
  const rows = await rowsOf(settingsOf(name, flags));
  expect(rows).toHaveLength(series);
  expect(rows.filter((row) => totalsOf([row]).wrong !== 0)).toEqual([]);
});

test('a result from the wrong rank is reported as failed', async () => {
  const settings = settingsOf('broadcast', { ...FLAGS, minbytes: 400, maxbytes: 400 });
  const { shape } = settings.benchmark;
  const benchmark: Settings['benchmark'] = {
    ...settings.benchmark,
    shape: (count, position) => shape(count, { ...position, root: 2 }),
  };
  const totals = totalsOf(await rowsOf({ ...settings, benchmark }));
  expect(tableFoot(totals)).toContain('Out of bounds values : 300 FAILED');
});

test.each(['sum', 'avg'] as const)('the check of %s sees each kind of damage', async (op) => {
  const count = 2 * PERIOD + 5;
  const series = { dtype: 'fp32', op } as const;
  const settings = settingsOf('all-reduce', { ...FLAGS, op });
  const trials = comms.map(({ rank, size }) => {
    const memory = [new ArrayBuffer(4 * count), new ArrayBuffer(4 * count)] as const;
    const workspace = { rank, dtype: series.dtype, memory, patterns: new Patterns(series, size) };
    const shape = settings.benchmark.shape(count, { rank, size, root: 0 });
    return new Trial(workspace, shape, 'outOfPlace');
  });
  for (const trial of trials) trial.fill();
  expect(trials[0].countWrong()).toBe(count);

  await Promise.all(comms.map((comm) => callOf(comm, settings, series, trials[comm.rank])()));
  expect(trials.map((trial) => trial.countWrong())).toEqual([0, 0, 0]);

  (trials[0].output as Float32Array)[count - 1] *= 1.001;
  (trials[1].input as Float32Array)[PERIOD] += 1;
  trials[2].output!.copyWithin(0, 4096, 8192);
  expect(trials.map((trial) => trial.countWrong())).toEqual([1, 1, 4096]);
});
