import { join } from 'node:path';
import { COLLECTIVES } from '@hccl/ops/plan';
import { installNpm, run } from '@hccl/test-cluster';
import { describe, expect, it } from 'vitest';

const QUIET = { DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' };
const HCCL = join(import.meta.dirname, '../../../../apps/cli/bin/hccl.js');

describe.each([
  ['bun', '1.5', [], false],
  ['deno', '2.9', ['run', '--allow-all', '--sloppy-imports'], true],
])('%s %s', (name, version, flags, lacksAddon) => {
  async function start(...args: string[]): Promise<string> {
    const program = join(await installNpm(`${name}@${version}`), '.bin', name);
    return run([program, ...flags, ...args], { env: QUIET, timeoutMs: 400_000 });
  }

  it.each([
    ['aaa', 'process', {}],
    ['AAA', 'process', {}],
    ['aAbb', 'process', { HCCL_ENCRYPT: 'always' }],
    ['aaB', 'worker', {}],
  ])('agrees with the oracle on hosts %s, in %s mode, with %o', async (layout, mode, env) => {
    const job = ['property-rank.ts', layout, [3, 150, 3 * 2 ** 20], env, mode];
    const output = await start(join(import.meta.dirname, 'run-job.ts'), JSON.stringify(job));
    const seen = JSON.parse(/^\[".*\]$/m.exec(output)![0]) as string[];
    expect(seen).toEqual(expect.arrayContaining([...COLLECTIVES]));
    if (layout === 'aaa') expect(seen.includes('allReduce on CPU_TS')).toBe(lacksAddon);
  });

  it('runs the hccl command', async () => {
    expect(await start(HCCL, 'doctor')).toMatch(/^ok +TCP/m);
  });
});
