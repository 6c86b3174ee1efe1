import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';

test('the halo exchange gives uneven strips the plate of one process', async () => {
  const lines: string[] = [];
  const heat = new URL('../src/heat.ts', import.meta.url);
  await launch(heat, { size: 3, output: ({ text }) => lines.push(text) });
  expect(lines).toEqual([expect.stringMatching(/centre is at 0\.\d*[1-9]\d*, as in one process/)]);
});
