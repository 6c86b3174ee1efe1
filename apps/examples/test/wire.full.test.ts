import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';

/** The figures that a trainer prints on three hosts. */
async function figuresOf(example: string, pattern: RegExp, args: string[]): Promise<number[]> {
  let printed = '';
  await launch(new URL(`../src/${example}/train.ts`, import.meta.url), {
    size: 3,
    args,
    env: (rank) => ({ HCCL_HOST_ID: `host${rank}` }),
    output: ({ text }) => (printed += `${text}\n`),
  });
  return [...printed.matchAll(pattern)].map(([, figure]) => Number(figure));
}

test.each([
  ['mnist', 'accuracy', /([\d.]+)% of/g, [], 1],
  ['language-model', 'loss', /loss ([\d.]+)/g, ['--steps', '100'], 0.05],
])('%s keeps its %s with int8', async (example, _, pattern, args, tolerance) => {
  const exact = await figuresOf(example, pattern, args);
  const rounded = await figuresOf(example, pattern, [...args, '--wire', 'int8']);
  console.log({ exact, rounded });
  expect(rounded).not.toEqual(exact);
  expect(Math.abs(rounded.at(-1)! - exact.at(-1)!)).toBeLessThan(tolerance);
});
