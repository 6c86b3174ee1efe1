// Each workload compares its result with one process's, and throws if they differ.
import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';
import { compare, multiply } from '../src/matrix.js';

async function linesOf(example: string, size: number): Promise<string[]> {
  const lines: string[] = [];
  const entry = new URL(`../src/${example}.ts`, import.meta.url);
  await launch(entry, { size, output: ({ text }) => lines.push(text) }).catch((cause: unknown) => {
    throw new Error(lines.join('\n'), { cause });
  });
  return lines;
}

test('the comparison refuses other values, other lengths and NaN', () => {
  const product = multiply(Float32Array.of(1, 2, 3, 4), Float32Array.of(5, 6, 7, 8, 9, 10), 2);
  expect(compare(product, Float32Array.of(21, 24, 27, 47, 54, 61))).toMatch(/^6 values match/);
  for (const wrong of [product.with(5, 61.001), product.with(0, NaN), product.subarray(0, 5)]) {
    expect(() => compare(wrong, product)).toThrow(/differ/);
  }
});

test('tensor parallel, over shares of unequal width', async () => {
  expect(await linesOf('tensor-parallel', 3)).toEqual([
    '4 AllReduces were recorded, and run as 1',
    expect.stringMatching(/^6 blocks on 3 ranks: 1088 values match one process/),
  ]);
});

test('expert parallel: one expert gets most tokens, and another none', async () => {
  const lines = await linesOf('expert-parallel', 4);
  for (const step of [0, 1, 2]) {
    const served = new RegExp(`^step ${step}: expert \\d served (\\d+) tokens; 6400 values match`);
    const loads = lines.flatMap((line) => served.exec(line)?.slice(1).map(Number) ?? []);
    expect(loads).toHaveLength(4);
    expect(loads.reduce((sum, load) => sum + load)).toBe(800);
    expect(Math.min(...loads)).toBe(0);
    expect(Math.max(...loads)).toBeGreaterThan(400);
  }
});

test('pipeline parallel', async () => {
  expect(await linesOf('pipeline-parallel', 3)).toEqual([
    expect.stringMatching(/^3 stages, 8 micro-batches: 8192 values match one process/),
  ]);
});

test('a host and its workers', async () => {
  expect(await linesOf('host-and-workers', 1)).toEqual([
    expect.stringMatching(/^4 ranks on 4 threads: 16384 values match one process/),
  ]);
});
