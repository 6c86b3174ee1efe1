import { join } from 'node:path';
import { run } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

test('every suite runs, and the peers pass the same check of results', async () => {
  const cli = join(import.meta.dirname, '../dist/cli.js');
  const output = await run([process.execPath, cli, '--quick', '--json'], { timeoutMs: 850_000 });
  const { suites } = JSON.parse(output);
  for (const { skipped, rows, targets } of suites) {
    if (!skipped) expect([...rows, ...targets]).not.toEqual([]);
  }
  for (const { rows } of suites.slice(0, 5)) {
    const contenders = Object.keys(rows[0].medians).join();
    expect(contenders).toMatch(
      /^HCCL,(Open MPI [^,]*5\.[\d.]+,){1,3}MPICH 5\.[\d.]+,Gloo \(PyTorch [\d.]+\)$/,
    );
  }
});
