import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, Running, whyNoCluster } from '@hccl/test-cluster';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fillInput, periodsOf, wrongIn } from '../src/pattern.js';
import { heat, sample } from '../src/sampling.js';
import { formatSuite } from '../src/report.js';
import { RESULTS_VERSION, summarise } from '../src/results.js';
import { inTurn } from '../src/statistics.js';
import { shm } from '../src/suites/beside-peers.js';
import type { Distance } from '../src/suite.js';
import { Team } from '../src/team.js';

const bench = (...args: string[]) => [
  process.execPath,
  join(import.meta.dirname, '../dist/cli.js'),
  ...args,
];

describe('a report', () => {
  const report = summarise(shm, {
    rows: [
      { name: 'won', samples: { ours: [1, 9, 2], slow: [40, 40, 40], fast: [16, 1, 17] } },
      { name: 'lost', samples: { ours: [3, 5], slow: [2, 2], fast: [7, 7] } },
    ],
    targets: [
      { what: 'a', measured: 1, atLeast: 1 },
      { what: 'b', measured: 0.99, atLeast: 1 },
      { what: 'c', measured: 4.1, atMost: 4 },
      { what: 'd', measured: undefined, atMost: 4 },
    ],
  });

  test("sets our median against the fastest rival's", () => {
    expect(report.rows.map(({ ratio }) => ratio)).toEqual([8, 0.5]);
    expect(report.ratios).toEqual({
      cells: 2,
      geometricMean: expect.closeTo(2),
      worst: 0.5,
      worstCell: 'lost',
      lost: 1,
    });
  });

  test('calls a target met only if it was measured and is', () => {
    const verdicts = report.targets.map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['met', 'missed', 'missed', 'not measured']);
    expect(formatSuite(report)).toContain('- missed: b: 0.990 (at least 1)');
  });
});

describe('with cores that move', () => {
  const row = {
    name: 'allReduce 8 B',
    operator: 'allReduce',
    bytes: 8,
    cores: ['far', 'near', 'mixed', 'near', 'mixed', 'mixed'] as const,
    samples: { ours: [8, 3, 50, 5, 50, 50], peer: [32, 1, 1, 3, 1, 1] },
  };
  const report = summarise(shm, { rows: [row], targets: [] });

  test('a ratio comes from the rounds of the commonest state alone', () => {
    expect(report.rows[0]).toMatchObject({ usualCores: 'near', ratio: 0.5, otherRatio: 4 });
    expect([report.near?.lost, report.far?.lost]).toEqual([1, 0]);
  });

  /** Each sample is its own number. */
  const heatWith = (probes: Distance[]) => {
    let [samples, probed] = [0, 0];
    return heat(
      ['a', 'b'],
      async () => ++samples,
      async () => probes[probed++ % probes.length],
    );
  };

  test('a sample is taken again if they moved during it, or before the rival ran', async () => {
    const { cores, seconds } = await heatWith(['near', 'near', 'far', 'far', 'far']);
    expect([cores, Object.fromEntries(seconds)]).toEqual(['far', { a: 3, b: 4 }]);
  });

  test('a round in which they never rest is marked', async () => {
    const { cores, seconds } = await heatWith(['near', 'far']);
    expect([cores, [...seconds.keys()]]).toEqual(['mixed', ['a', 'b']]);
  });

  test('saved results become tables and a plot', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'hccl-results-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [file, plot] = [join(folder, 'results.json'), join(folder, 'plot.svg')];
    const results = { version: RESULTS_VERSION, machine: {}, method: {}, suites: [report] };
    writeFileSync(file, JSON.stringify(results));
    const tables = await run(bench('--from', file, '--plot', plot));
    expect(tables).toMatch(
      /allReduce 8 B \| 4.00 s \| 2.00 s \| \*\*0.50\*\* \| near 2\/6 \| +4.00/,
    );
    expect(readFileSync(plot, 'utf8')).toMatch(/^<svg .*1 of 1 lost/s);
    writeFileSync(file, JSON.stringify({ ...results, version: 1 }));
    await expect(run(bench('--from', file))).rejects.toThrow('holds no results of version');
  });
});

test('the check of results counts exactly the wrong elements', () => {
  const periods = periodsOf(2);
  const inputs = [0, 1].map((rank) => {
    const input = new Float32Array(10_000);
    fillInput(input, periods[rank]);
    return input;
  });
  const sum = inputs[0].map((value, i) => value + inputs[1][i]);
  const halves = (from: number) =>
    Float32Array.from(inputs.flatMap((input) => [...input.subarray(from, from + 5000)]));
  for (const [operator, result] of [
    ['allReduce', sum],
    ['reduceScatter', sum.slice(5000)],
    ['allGather', halves(0)],
    ['allToAll', halves(5000)],
    ['broadcast', inputs[0]],
  ] as const) {
    expect(wrongIn(result, operator, 1, periods)).toBe(0);
    result[0]++;
    result[result.length - 1]++;
    expect(wrongIn(result, operator, 1, periods)).toBe(2);
  }
});

test('six rounds give three contenders every order', () => {
  const orders = [0, 1, 2, 3, 4, 5].map((round) => inTurn([...'abc'], round).join(''));
  expect(orders.sort()).toEqual(['abc', 'acb', 'bac', 'bca', 'cab', 'cba']);
});

describe('a sample', () => {
  const cell = { operator: 'allReduce', bytes: 8 } as const;
  /** Takes 1 ms to get going, and then 1 µs a call. */
  const scripted = (wrong: number) => ({
    name: 'Scripted',
    order: async (order: string) =>
      order.startsWith('run') ? 1e-3 + 1e-6 * Number(order.slice(4)) : wrong,
  });

  test('comes from a loop that is long enough', async () => {
    expect((await sample(scripted(0), cell, 100)) * 1e6).toBeCloseTo(1, 1);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
    'is not moved by a pause in loop %i',
    async (paused) => {
      const steady = scripted(0);
      let loops = 0;
      const order = async (text: Parameters<typeof steady.order>[0]) =>
        (await steady.order(text)) + (text.startsWith('run') && ++loops === paused ? 0.2 : 0);
      expect((await sample({ ...steady, order }, cell, 100)) * 1e6).toBeCloseTo(1, 1);
    },
  );

  test('does not count if the result is wrong', async () => {
    const message = 'Scripted got 2 elements of allReduce 8 B wrong';
    await expect(sample(scripted(2), cell, 1)).rejects.toThrow(message);
  });
});

test('a contender that cannot start is reported in its own words', async () => {
  const start = async () => [new Running(['sh', '-c', 'echo no such library >&2; exit 3'])];
  await expect(Team.start({ name: 'Broken', ranks: 1, start })).rejects.toThrow(
    '3: no such library',
  );
});

test.for([
  ['shm', 5],
  ['shm-async', 5],
  ['shaped', 1],
] as const)('the %s suite times real jobs', async ([name, operators], { skip }) => {
  const reason =
    name === 'shaped' ? whyNoCluster() : availableParallelism() < 2 && 'needs two CPUs';
  if (reason) skip(reason);
  const output = await run(bench(name, '--quick', '--no-peers', '--sizes', '40K', '--json'));
  const [{ rows, targets }] = JSON.parse(output).suites;
  expect(rows).toHaveLength(operators);
  for (const { medians } of rows) expect(Object.values(medians)[0]).toBeGreaterThan(0);
  for (const { verdict } of targets) expect(verdict).toBe('not measured');
});

test.each([
  [['nccl'], 'Allowed choices are shm'],
  [['--sizes', '7'], 'Expected multiples of 8'],
  [['--operators', 'scan'], 'Expected some of allReduce'],
  [['--peers', 'nccl'], 'Expected some of openmpi'],
  [['--from', '/no/such/file'], 'Cannot read /no/such/file'],
  [['--rounds', '0'], 'Expected a whole number'],
])('%j is refused', async (args, message) => {
  await expect(run(bench(...args))).rejects.toThrow(message);
});
