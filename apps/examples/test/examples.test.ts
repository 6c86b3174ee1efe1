import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type LaunchError, type LaunchOptions, type OutputLine } from '@hccl/ops';
import { afterAll, expect, test } from 'vitest';

const HELLO = new URL('../src/hello.ts', import.meta.url);
const MNIST = new URL('../src/mnist/train.ts', import.meta.url);
const LANGUAGE_MODEL = new URL('../src/language-model/train.ts', import.meta.url);

const scratch = mkdtempSync(join(tmpdir(), 'hccl-mnist-'));
afterAll(() => rmSync(scratch, { recursive: true }));

interface Saved {
  readonly step: number;
  readonly weights: readonly { readonly values: number[] }[];
}

/** Trains, and gives what was printed and each rank's step and weights at the end. */
async function train(
  script: URL,
  size: number,
  args: string[],
  onLine?: (line: OutputLine) => void,
  env?: LaunchOptions['env'],
) {
  const folder = mkdtempSync(join(scratch, 'run-'));
  let printed = '';
  const output = (line: OutputLine) => {
    printed += `${line.text}\n`;
    onLine?.(line);
  };
  const options = { size, args: [...args, '--save', folder], keepGoing: true, output, env };
  const error = await launch(script, options).catch((error: LaunchError) => error);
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

test.each([
  ['the digit classifier', MNIST, 3, [], 785 * 128 + 129 * 128 + 129 * 10],
  // 5 excerpts do not divide by 2, so this also checks how unequal shares are weighted.
  ['the language model', LANGUAGE_MODEL, 2, ['--batch', '5'], 8 * 64 * 128 + 3 * 32 * 64],
])('%s ends with the weights of one process', async (_, script, size, args, count) => {
  const [many, one] = await Promise.all(
    [size, 1].map((n) => train(script, n, ['--steps', '10', ...args])),
  );
  expect([many.error, one.error], many.printed).toEqual([undefined, undefined]);
  expect(many.saved.map(({ step }) => step)).toEqual(Array(size).fill(10));

  const [first, ...others] = many.saved.map(({ weights }) => weights);
  expect(first).toHaveLength(count);
  for (const weights of others) expect(largestGap(weights, first)).toBe(0);
  expect(largestGap(first, one.saved[0].weights)).toBeLessThan(1e-4);
  const lossesOf = ({ printed }: typeof one) =>
    [...printed.matchAll(/loss ([\d.]+)/g)].map(([, loss]) => +loss);
  expect(lossesOf(many)).toEqual(lossesOf(one).map((loss) => expect.closeTo(loss, 2)));
  // Guessing gives 2.30 for ten digits, and 3.47 for 32 characters.
  expect(lossesOf(many).at(-1)).toBeLessThan(script === MNIST ? 2 : 3.2);
  if (script === LANGUAGE_MODEL) expect(many.printed).toMatch(/^sample: [a-z .,;'-]{200,}$/m);
});

test('training on int8 between hosts survives the death of rank 0, and reaches 90%', async () => {
  let victim: number | undefined;
  const onLine = ({ rank, text }: OutputLine) => {
    if (rank !== 0) return;
    victim ??= Number(/pid (\d+)/.exec(text)?.[1]) || undefined;
    if (text.startsWith('epoch 1/')) process.kill(victim!, 'SIGKILL');
  };
  const env = (rank: number) => ({ HCCL_HOST_ID: `host${rank}` });
  const { error, printed, saved } = await train(MNIST, 3, ['--wire', 'int8'], onLine, env);

  expect(
    error?.exits.map(({ exitCode }) => exitCode),
    printed,
  ).toEqual([137, 0, 0]);
  expect(printed).toContain('ranks 1, 2 carry on');
  expect(Number(/from step (\d+) on 2 ranks/.exec(printed)?.[1])).toBeGreaterThanOrEqual(66);
  expect(saved[0].step).toBeGreaterThanOrEqual(3 * 67);
  expect(largestGap(saved[0].weights, saved[1].weights)).toBe(0);
  expect(Number(/epoch 3.* ([\d.]+)% of 2000 held-out/.exec(printed)?.[1])).toBeGreaterThan(90);
});
