import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { run, Running, whyNoCluster } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';
import { sample } from '../src/race.js';
import { formatSuite, summarise } from '../src/report.js';
import { inTurn } from '../src/statistics.js';
import { shm } from '../src/suites/beside-mpi.js';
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
    expect(report.ratios).toEqual({ geometricMean: expect.closeTo(2), worst: 0.5 });
  });

  test('calls a target met only if it was measured and is', () => {
    const verdicts = report.targets.map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['met', 'missed', 'missed', 'not measured']);
    expect(formatSuite(report)).toContain('- missed: b: 0.990 (at least 1)');
  });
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
  [['--rounds', '0'], 'Expected a whole number'],
])('%j is refused', async (args, message) => {
  await expect(run(bench(...args))).rejects.toThrow(message);
});
