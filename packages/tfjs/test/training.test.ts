import { launch } from '@hccl/ops';
import { runOnRanks } from '@hccl/rank-tests';
import { expect, test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);

test('processes on the wasm backend', () =>
  runOnRanks(RANK, { size: 3, env: { BACKEND: 'wasm' } }));

test("a replacement gets the weights, the optimiser's state and the epoch", async () => {
  const lines: string[] = [];
  await launch(new URL('fixtures/replaced.mjs', import.meta.url), {
    size: 3,
    maxRestarts: 1,
    output: ({ text }) => lines.push(text),
  });
  const reports = lines.filter((line) => line.includes('trained')).sort();
  expect(reports).toEqual([-1, 0, 1].map((parent) => `${parent} trained in epochs 1,2`));
});
