import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type LaunchError, type OutputLine } from '@hccl/ops';
import { afterAll, expect, test } from 'vitest';
import { join as concatenate } from '../src/matrix.js';
import { Network } from '../src/mnist/network.js';

const HELLO = new URL('../src/hello.ts', import.meta.url);
const TRAIN = new URL('../src/mnist/train.ts', import.meta.url);

const scratch = mkdtempSync(join(tmpdir(), 'hccl-mnist-'));
afterAll(() => rmSync(scratch, { recursive: true }));

interface Saved {
  readonly step: number;
  readonly weights: readonly { readonly values: number[] }[];
}

/** Trains, and gives what was printed and each rank's step and weights at the end. */
async function train(size: number, args: string[], onLine?: (line: OutputLine) => void) {
  const folder = mkdtempSync(join(scratch, 'run-'));
  let printed = '';
  const output = (line: OutputLine) => {
    printed += `${line.text}\n`;
    onLine?.(line);
  };
  const options = { size, args: [...args, '--save', folder], keepGoing: true, output };
  const error = await launch(TRAIN, options).catch((error: LaunchError) => error);
  const saved = readdirSync(folder).map((name) => {
    const { step, weights } = JSON.parse(readFileSync(join(folder, name), 'utf8')) as Saved;
    return { step, weights: Float32Array.from(weights.flatMap(({ values }) => values)) };
  });
  return { error, printed, saved };
}

const largestGap = (a: Float32Array, b: Float32Array) =>
  a.reduce((largest, value, index) => Math.max(largest, Math.abs(value - b[index])), 0);

test('hello sums over all ranks', async () => {
  const lines: string[] = [];
  await launch(HELLO, { size: 3, output: ({ text }) => lines.push(text) });
  expect(lines.sort()).toEqual(
    [0, 1, 2].map((rank) => `rank ${rank}: there are 3 of us, and our ranks sum to 3`),
  );
});

test('three ranks end with identical weights, those of one process on the whole batch', async () => {
  // 128 digits do not divide by 3, so this also checks how unequal shares are weighted.
  const [three, one] = await Promise.all([3, 1].map((size) => train(size, ['--steps', '10'])));
  expect([three.error, one.error]).toEqual([undefined, undefined]);
  expect(three.saved.map(({ step }) => step)).toEqual([10, 10, 10]);

  const [first, ...others] = three.saved.map(({ weights }) => weights);
  expect(first).toHaveLength(785 * 128 + 129 * 128 + 129 * 10);
  for (const weights of others) expect(largestGap(weights, first)).toBe(0);
  expect(largestGap(first, one.saved[0].weights)).toBeLessThan(1e-4);
  // Training moves the weights much further than that.
  const untrained = (await Network.create(1)).getWeights();
  expect(largestGap(first, concatenate(untrained))).toBeGreaterThan(1e-2);
});

test('training survives the death of rank 0 and reaches 90% on held-out digits', async () => {
  let victim: number | undefined;
  const { error, printed, saved } = await train(3, [], ({ rank, text }) => {
    if (rank !== 0) return;
    victim ??= Number(/pid (\d+)/.exec(text)?.[1]) || undefined;
    if (/^step +20\//.test(text)) process.kill(victim!, 'SIGKILL');
  });

  expect(
    error?.exits.map(({ exitCode }) => exitCode),
    printed,
  ).toEqual([137, 0, 0]);
  expect(printed).toContain('ranks 1, 2 carry on');
  expect(Number(/from step (\d+) on 2 ranks/.exec(printed)?.[1])).toBeGreaterThanOrEqual(20);
  expect(saved.map(({ step }) => step)).toEqual([180, 180]);
  expect(largestGap(saved[0].weights, saved[1].weights)).toBe(0);
  expect(Number(/([\d.]+)% of 2000 held-out/.exec(printed)?.[1])).toBeGreaterThan(90);
});
