import { fileURLToPath } from 'node:url';
import { run } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import type { CampaignReport } from '../src/campaign.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

test('100 random faults end without an offence', async () => {
  const options = ['--runs', '100', '--seed', '1', '--limit-ms', '3000', '--json'];
  const output = await run([process.execPath, CLI, ...options], { timeoutMs: 800_000 });
  const { offenders, detection } = JSON.parse(output) as CampaignReport;
  expect(offenders).toEqual([]);
  expect(detection.reduce((sum, { runs }) => sum + runs, 0)).toBe(100);
});
