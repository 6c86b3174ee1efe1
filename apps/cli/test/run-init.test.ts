// What the launcher sets is what init() reads.
import { fileURLToPath } from 'node:url';
import { launch } from '@hccl/ops';
import { freePort, Running, type Environment } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const RANK = here('fixtures/launched-rank.mjs');

const start = (args: string[], env?: Environment) =>
  new Running([process.execPath, here('../bin/hccl.js'), 'run', '--no-labels', ...args], { env });

const reportsOf = (output: string) =>
  output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const TWO_HOSTS_OF_TWO = Array(4).fill({
  squares: [0, 1, 4, 9],
  hosts: [
    [0, 1],
    [2, 3],
  ],
  localSize: 2,
});

test('worker ranks form a job', async () => {
  const lines: string[] = [];
  await launch(RANK, { size: 2, mode: 'worker', output: ({ text }) => lines.push(text) });
  const report = { squares: [0, 1], hosts: [[0, 1]], localSize: 2 };
  expect(reportsOf(lines.join('\n'))).toEqual([report, report]);
});

test('two launchers form one job', async () => {
  const flags = ['-n', '2', '--nnodes', '2', '--master', `127.0.0.1:${await freePort()}`];
  const outputs = ['1', '0'].map((node) => {
    const env = { HCCL_HOST_ID: `host ${node}`, HCCL_SECRET: 'shared by both' };
    return start([...flags, '--node-rank', node, RANK], env).output();
  });
  expect(reportsOf((await Promise.all(outputs)).join(''))).toEqual(TWO_HOSTS_OF_TWO);
});

test('a group_list table is rehearsed with its hosts', async () => {
  const table = here('fixtures/cluster-files/good/group-list.json');
  const output = await start(['--rank-table', table, '--local', RANK]).output();
  expect(reportsOf(output)).toEqual(TWO_HOSTS_OF_TWO);
});

test('the rank that threw is shown first, though it left the job before it said why', async () => {
  const { code, stderr } = await start(['-n', '3', RANK, 'fail']).done;
  expect(code).toBe(1);
  expect(stderr).toMatch(/hccl: rank 1 exited with code 1; then ranks 0, 2 failed/);
  expect(stderr.indexOf('Error: the cause')).toBeLessThan(stderr.indexOf('HCCL_E_REMOTE'));
});
