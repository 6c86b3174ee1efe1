import { freemem } from 'node:os';
import { launch } from '@hccl/ops';
import { expect, test } from 'vitest';

test.skipIf(freemem() < 5 * 2 ** 30).each([
  ['shared memory', () => ({})],
  ['TCP', (rank) => ({ HCCL_HOST_ID: `host${rank}` })],
])('more than 2^31 bytes go over %s, with staging that does not grow', async (_, env) => {
  const reports = [];
  const output = ({ text }) => reports.push(JSON.parse(text));
  await launch(new URL('fixtures/huge.mjs', import.meta.url), { size: 2, env, output });
  expect(reports.map(({ wrong }) => wrong)).toEqual([0, 0]);
  for (const { grownMiB } of reports) expect(grownMiB).toBeLessThan(64);
});
