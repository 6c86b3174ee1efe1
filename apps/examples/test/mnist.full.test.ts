import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';

const HCCL = join(import.meta.dirname, '../../../node_modules/.bin/hccl');
const TRAINER = join(import.meta.dirname, '../src/mnist/train.ts');

test('under hccl run --max-restarts, a killed rank 0 is replaced and training goes on', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-mnist-'));
  const args = ['-n', '3', '--max-restarts', '1', TRAINER, '--epochs', '5', '--save', folder];
  const job = spawn(HCCL, ['run', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => (job.kill(), rmSync(folder, { recursive: true })));
  const exited = once(job, 'exit');
  let printed = '';
  for await (const line of createInterface({ input: job.stdout })) {
    printed += `${line}\n`;
    if (line.startsWith('[0] epoch 1/'))
      process.kill(Number(/rank 0 of 3, pid (\d+)/.exec(printed)![1]), 'SIGKILL');
  }

  expect((await exited)[0], printed).toBe(0);
  expect(printed).toMatch(/from step \d+ on 2 ranks[^]*from step \d{3} on 3 ranks/);
  expect(Number(/epoch 5.* ([\d.]+)% of/.exec(printed)?.[1])).toBeGreaterThan(90);
  const [first, , newcomer] = [0, 1, 2].map((rank) => {
    const { step, weights } = JSON.parse(readFileSync(join(folder, `rank-${rank}.json`), 'utf8'));
    return JSON.stringify([step, weights.map(({ values }) => values)]);
  });
  expect(newcomer === first).toBe(true);
});
