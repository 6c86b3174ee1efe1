import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';

// The example compares each result with the lists that it expects, and throws if they differ.
test.each([1, 3])('the CCU kernel gathers lists on %i ranks', async (size) => {
  const lines: string[] = [];
  const entry = new URL('../src/ccu-kernel.ts', import.meta.url);
  await launch(entry, { size, output: ({ text }) => lines.push(text) });
  const reports = lines.filter((line) => /^rank \d: 100 launches, 1 compilation$/.test(line));
  expect(reports).toHaveLength(size);
  expect(lines.some((line) => / jump /.test(line))).toBe(size > 1);
});
