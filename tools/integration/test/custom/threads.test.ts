import { join } from 'node:path';
import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';

test('operators are right between threads without the addon, also blocking', async () => {
  const lines: string[] = [];
  const options = { size: 3, mode: 'worker', env: { HCCL_NATIVE: '0' } } as const;
  const script = join(import.meta.dirname, 'fixtures/rank.mjs');
  await launch(script, { ...options, output: ({ text }) => lines.push(text) });
  expect(lines).toEqual(Array(3).fill('right'));
});
