// What the launcher sets is what init() reads.
import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { launch } from '@hccl/ops';
import { freePort, outputsOf, Running, type Environment } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';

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

const SUM = here('fixtures/sum.mjs');
const CHILDREN = here('fixtures/children.mjs');

test('two jobs on one port keep their ranks, though the hosts of each start out of step', async () => {
  const flags = ['-n', '1', '--nnodes', '2', '--master', `127.0.0.1:${await freePort()}`];
  const host = (node: string, value: string) =>
    start([...flags, '--node-rank', node, SUM, value], { HCCL_SECRET: 'one user' });
  const early = [host('0', '1'), host('1', '1000')];
  await Promise.all(early.map((each) => each.nextLine()));
  await sleep(1000);
  const hosts = [...early, host('1', '1'), host('0', '1000')];
  const sums = (await outputsOf(hosts)).map((output) => output.trim().split('\n').at(-1));
  expect(sums).toEqual(['3', '3000', '3', '3000']);
});

describe.concurrent('two launchers', () => {
  async function pair(commands: string[][], env: Environment = {}) {
    const flags = ['-n', '1', '--nnodes', '2', '--master', `127.0.0.1:${await freePort()}`];
    const hosts = commands.map((command, node) =>
      start([...flags, '--node-rank', `${node}`, ...command], { HCCL_SECRET: 's', ...env }),
    );
    return Promise.all(hosts.map(({ done }) => done));
  }
  const elsewhere = relative('.', SUM);

  test.each([
    [
      'directories and options',
      [
        [SUM, '2'],
        ['--keep-going', elsewhere, '2'],
      ],
      {},
      '6',
    ],
    [
      "the directory of node's script",
      [
        ['node', SUM, '2'],
        [process.execPath, elsewhere, '2'],
      ],
      {},
      '6',
    ],
    [
      'arguments, given one id',
      [
        [SUM, '1'],
        [SUM, '10'],
      ],
      { HCCL_JOB_ID: 'x' },
      '21',
    ],
  ])('pair if they differ in %s', async (_, commands, env, sum) => {
    const outcome = { code: 0, stdout: `joining\n${sum}\n` };
    expect(await pair(commands, env)).toMatchObject([outcome, outcome]);
  });

  test('whose arguments differ show both commands', async () => {
    const commands = [
      [SUM, '1'],
      [SUM, '1', 'and more'],
    ];
    for (const { code, stderr } of await pair(commands, { HCCL_CONNECT_TIMEOUT: '8' })) {
      expect(code).toBe(1);
      for (const part of ['`sum.mjs 1`', '`sum.mjs 1 "and more"`', 'HCCL_JOB_ID']) {
        expect(stderr).toContain(part);
      }
    }
  });
});

test("a rank's children are jobs of their own until its last communicator is destroyed", async () => {
  const reports = reportsOf(await start(['-n', '2', CHILDREN]).output());
  expect(reports).toEqual(
    Array(2).fill({ shell: 1, worker: 1, launched: 3, derived: 1, later: 2 }),
  );
});

describe.concurrent('hccl run -n 1', () => {
  test('stays one rank inside every other launcher', async () => {
    const ranks = `OMPI_COMM_WORLD_RANK PMI_RANK PMI_ID PMIX_RANK MV2_COMM_WORLD_RANK FLUX_TASK_RANK
      JSM_NAMESPACE_RANK HOROVOD_RANK SLURM_PROCID PALS_RANKID ALPS_APP_PE JOB_COMPLETION_INDEX
      RANK_ID RANK LOCAL_RANK`;
    const sizes = `OMPI_COMM_WORLD_SIZE PMI_SIZE MV2_COMM_WORLD_SIZE FLUX_JOB_SIZE JSM_NAMESPACE_SIZE
      HOROVOD_SIZE SLURM_STEP_NUM_TASKS RANK_SIZE WORLD_SIZE LOCAL_WORLD_SIZE MPI_LOCALNRANKS`;
    const env = Object.fromEntries([
      ...ranks.split(/\s+/).map((name) => [name, '1']),
      ...sizes.split(/\s+/).map((name) => [name, '2']),
    ]);
    expect(await start(['-n', '1', SUM, '5'], env).output()).toBe('joining\n5\n');
  });

  test('gives way to a launcher inside it', async () => {
    const mpirun = `export OMPI_COMM_WORLD_SIZE=2
      for rank in 0 1; do OMPI_COMM_WORLD_RANK=$rank "$@" | tail -n 1 & done; wait`;
    const command = ['sh', '-c', mpirun, 'sh', process.execPath, SUM, '5'];
    expect(await start(['-n', '1', ...command]).output()).toBe('15\n15\n');
  });
});
