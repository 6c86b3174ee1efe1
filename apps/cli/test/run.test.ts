import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run, Running, type Environment } from '@hccl/test-cluster';
import { describe, expect, test, vi } from 'vitest';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const sample = (name: string) => here(`fixtures/cluster-files/${name}`);

const HCCL_RUN = [process.execPath, here('../bin/hccl.js'), 'run'];

const start = (args: string[], env?: Environment) => new Running([...HCCL_RUN, ...args], { env });

const sortedLines = (text: string) => text.trimEnd().split('\n').sort();

/** Each started rank's environment, in rank order. */
async function environments(args: string[], env?: Environment) {
  const byRank: Record<string, string>[] = [];
  const printVariables = ['sh', '-c', 'env | grep -E "^(HCCL|MASTER|LOCAL|RANK|WORLD)"'];
  for (const line of (await start([...args, ...printVariables], env).output()).split('\n')) {
    const [, rank, name, value] = /^\[ *(\d+)] (\w+)=(.*)$/.exec(line) ?? [];
    if (name) (byRank[Number(rank)] ??= {})[name] = value;
  }
  return byRank.filter(Boolean);
}

function runningCommands(): string[] {
  return readdirSync('/proc')
    .filter(Number)
    .flatMap((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      } catch {
        return [];
      }
    });
}

describe.concurrent('hccl run', () => {
  test('labels both streams, and leaves options after the program to it', async () => {
    const script = 'echo "out $RANK $*"; printf "err $RANK" >&2';
    const { done } = start(['-n', '2', 'sh', '-c', script, 'sh', '-n', '--help']);
    const { code, stdout, stderr } = await done;
    expect(code).toBe(0);
    expect(sortedLines(stdout)).toEqual(['[0] out 0 -n --help', '[1] out 1 -n --help']);
    expect(sortedLines(stderr)).toEqual(['[0] err 0', '[1] err 1']);
  });

  test('gives standard input to rank 0 alone', async () => {
    const job = start(['-n', '2', 'cat']);
    job.child.stdin.end('typed\n');
    expect(await job.output()).toBe('[0] typed\n');
  });

  test('loses no output to a slow reader, and can leave labels off', async () => {
    const reader = `sleep 2; awk '{ sum += $1 } END { printf "%d %.0f", NR, sum }'`;
    const command = [...HCCL_RUN, '-n', '2', '--no-labels', 'seq', '200000'];
    const summary = await run(['sh', '-c', `"$@" | (${reader})`, 'sh', ...command]);
    expect(summary).toBe(`400000 ${200_000 * 200_001}`);
  });

  test('ends quietly when its reader has gone', async () => {
    const job = start(['-n', '2', 'yes']);
    await job.nextLine();
    job.child.stdout.destroy();
    expect(await job.done).toMatchObject({ code: 141, stderr: '' });
  });

  test('exits with the code of the first failure, and repeats it if others buried it', async () => {
    const script = `
      if [ $RANK = 2 ]; then echo cause >&2; exit 7; fi
      echo "HCCL_E_REMOTE on $RANK" >&2; exit 1`;
    const { code, stderr } = await start(['-n', '3', 'sh', '-c', script]).done;
    expect(code).toBe(7);
    expect(stderr).toMatch(/^\[2] cause\n/);
    expect(stderr).toMatch(
      /hccl: rank 2 exited with code 7; then ranks 0, 1 failed\n\[2] cause\n$/,
    );
  });

  test('lets the others finish with --keep-going', async () => {
    const script = 'if [ $RANK = 0 ]; then kill -KILL $$; fi; sleep 4; echo finished';
    const { done } = start(['-n', '2', '--keep-going', 'sh', '-c', script]);
    expect(await done).toMatchObject({
      code: 137,
      stdout: '[1] finished\n',
      stderr: expect.stringContaining('rank 0 was killed by SIGKILL'),
    });
  });

  test('replaces ranks with --max-restarts', async () => {
    const { done } = start([
      '-n',
      '3',
      '--max-restarts',
      '2',
      here('fixtures/elastic.js'),
      '2',
      '4',
    ]);
    const { code, stdout, stderr } = await done;
    expect([code, sortedLines(stdout)]).toEqual([0, ['[0] 1 1', '[1] 2 2', '[2] 0 first']]);
    expect(sortedLines(stderr)).toEqual([
      'hccl: rank 0 was killed by SIGKILL; starting a replacement (1 of 2)',
      'hccl: rank 1 was killed by SIGKILL; starting a replacement (2 of 2)',
    ]);
  });

  test.each([
    ['succeeds if the others finish without the replacement', 'rank === 1', 3, 0],
    ['fails if only replacements are left', 'rank >= 0', 3, 5],
    ['fails when the restarts are used up', 'rank >= 0', 1, 5],
  ])('--max-restarts %s', async (_, dies, restarts, code) => {
    const script = `const { rank } = await (await import('@hccl/ops')).init(); if (${dies}) process.exit(5);`;
    const program = [process.execPath, '--input-type=module', '-e', script];
    const { done } = start(['-n', '2', '--max-restarts', `${restarts}`, ...program]);
    expect(await done).toMatchObject({ code });
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGUSR1'] as const)('forwards %s', async (signal) => {
    const script = `trap 'echo caught; exit 0' ${signal.slice(3)}; echo ready; sleep 100 & wait`;
    const job = start(['-n', '2', 'sh', '-c', script]);
    await Promise.all([job.nextLine(), job.nextLine()]);
    job.child.kill(signal);
    const caught = sortedLines(await job.output()).filter((line) => line.endsWith('caught'));
    expect(caught).toEqual(['[0] caught', '[1] caught']);
  });

  test('kills ranks that ignore a signal when it comes again', async () => {
    // The rank would end well before the time that one signal gives it.
    const job = start(['-n', '1', 'sh', '-c', `trap '' INT; echo ready; sleep 9`]);
    await job.nextLine();
    const impatience = setInterval(() => job.child.kill('SIGINT'), 200);
    const { stderr } = await job.done.finally(() => clearInterval(impatience));
    expect(stderr).toBe('hccl: rank 0 was killed by SIGKILL\n');
  });

  test('takes ranks and their children with it when it is killed, even while starting', async () => {
    const seconds = `100.${process.pid}`;
    const count = () => runningCommands().filter((line) => line.includes(seconds)).length;
    const script = `trap '' TERM HUP; sleep ${seconds} & sleep ${seconds}`;
    const job = start(['-n', '100', 'sh', '-c', script]);
    await vi.waitUntil(() => count() > 4, { timeout: 60_000, interval: 10 });
    job.child.kill('SIGKILL');
    await vi.waitFor(() => expect(count()).toBe(0), 30_000);
  });

  test('takes its ranks with it on a host without /bin/sh', async () => {
    const seconds = `101.${process.pid}`;
    const count = () => runningCommands().filter((line) => line === `sleep\0${seconds}\0`).length;
    const NODE_OPTIONS = `--require ${JSON.stringify(here('fixtures/no-shell.cjs'))}`;
    const job = start(['-n', '2', 'sh', '-c', `echo; exec sleep ${seconds}`], { NODE_OPTIONS });
    await Promise.all([job.nextLine(), job.nextLine()]);
    await vi.waitUntil(() => count() === 2, 60_000);
    job.child.kill('SIGKILL');
    await vi.waitFor(() => expect(count()).toBe(0), 30_000);
  });
});

describe.concurrent('hccl run on several hosts', () => {
  test('numbers ranks by host, and gives all hosts one job and no secret', async () => {
    const host = (index: number, master: string) =>
      environments(['-n', '2', '--nnodes', '3', '--node-rank', `${index}`, '--master', master]);
    const [first, last] = await Promise.all([host(0, '[::1]:4000'), host(2, 'localhost:4000')]);
    expect([...first, ...last].map(({ RANK }) => RANK)).toEqual(['0', '1', '4', '5']);
    expect(first[0]).toMatchObject({ MASTER_ADDR: '::1', MASTER_PORT: '4000' });
    expect(last[1]).toMatchObject({
      ...{ WORLD_SIZE: '6', LOCAL_RANK: '1', LOCAL_WORLD_SIZE: '2', MASTER_ADDR: 'localhost' },
      HCCL_JOB_ID: first[0].HCCL_JOB_ID,
    });
    expect(last[1]).not.toHaveProperty('HCCL_SECRET');
  });

  test('takes different numbers of ranks from --hosts', async () => {
    const ranks = await environments([
      '-n',
      '2',
      '--hosts',
      'localhost:3,b,c:1',
      '--node-rank',
      '1',
    ]);
    expect(ranks.map(({ RANK }) => RANK)).toEqual(['3', '4']);
    expect(ranks[1]).toMatchObject({
      WORLD_SIZE: '6',
      LOCAL_WORLD_SIZE: '2',
      MASTER_ADDR: 'localhost',
    });
  });

  test("starts one host's ranks of a rank table", async () => {
    const table = sample('good/v1-uneven-servers.json');
    const flags = ['--rank-table', table, '--node-rank', '1', '--master', 'localhost'];
    const ranks = await environments(flags);
    expect(ranks.map((env) => [env.RANK_ID, env.WORLD_SIZE].join('/'))).toEqual(['4/7', '5/7']);
    expect(ranks[0]).not.toHaveProperty('HCCL_HOST_ID');
  });

  const expected = JSON.parse(readFileSync(sample('expected.json'), 'utf8'));
  test.each(['good/v1-uneven-servers.json', 'good/v2-two-plane-clos.json'])(
    'rehearses %s on loopback with its hosts kept',
    async (name) => {
      const { hosts, topo } = expected[name] as { hosts: number[][]; topo?: string };
      const topoFlags = topo ? ['--topo', sample(`good/${topo}`)] : [];
      const inherited = { MASTER_ADDR: 'elsewhere.invalid', HCCL_SOCKET_IFNAME: 'ib' };
      const flags = ['--rank-table', sample(name), ...topoFlags, '--local'];
      const ranks = await environments(flags, inherited);

      expect(ranks).toHaveLength(hosts.flat().length);
      expect(new Set(ranks.map((env) => env.HCCL_HOST_ID)).size).toBe(hosts.length);
      for (const host of hosts) {
        host.forEach((rank, localRank) => {
          expect(ranks[rank]).not.toHaveProperty('HCCL_SOCKET_IFNAME');
          expect(ranks[rank].HCCL_TOPO_FILE).toBe(topoFlags[1]);
          expect(ranks[rank]).toMatchObject({
            ...{ MASTER_ADDR: '127.0.0.1', RANK_TABLE_FILE: resolve(sample(name)) },
            ...{ RANK_ID: `${rank}`, HCCL_HOST_ID: ranks[host[0]].HCCL_HOST_ID },
            ...{ LOCAL_RANK: `${localRank}`, LOCAL_WORLD_SIZE: `${host.length}` },
          });
        });
      }
    },
  );
});

const twoHosts = ['--rank-table', sample('good/v1-two-servers.json')];
test.concurrent.each<[string[], RegExp]>([
  [['true'], /how many ranks/],
  [['-n', '0', 'true'], /whole number, 1 or more/],
  [['-n', '2', 'absent\x1b[2J.js'], /no script .*absent\\x1B\[2J\.js/],
  [['-n', '2', '--nnodes', '2', '--master', 'localhost', 'true'], /--node-rank 0 to 1/],
  [['-n', '2', '--nnodes', '2', '--node-rank', '1', 'true'], /needs --master/],
  [['-n', '2', '--node-rank', '1', 'true'], /below the number of hosts, 1/],
  [['-n', '2', '--master', 'localhost:99999', 'true'], /port from 1 to 65535/],
  [['--hosts', 'localhost:0', 'true'], /expected HOST, HOST:RANKS/],
  [['--hosts', 'localhost,-V', 'true'], /--hosts has "-V"/],
  [['--hosts', 'localhost', 'absent.js'], /On localhost: There is no script/],
  [['-n', '1', '--grace', 'long', 'true'], /number of seconds/],
  [['-n', '2', '--local', 'true'], /Add --rank-table/],
  [[...twoHosts, 'true'], /2 hosts.*--node-rank.*--local/],
  [[...twoHosts, '--local', '-n', '3', 'true'], /-n is 3, but the rank table has 16/],
  [['--rank-table', sample('bad/rank-gap.json'), '--local', 'true'], /rank_id/],
])('hccl run: mistake %# gets one line on standard error', async (args, message) => {
  const { code, stdout, stderr } = await start(args).done;
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^hccl: .*\n$/);
  expect(stderr).toMatch(message);
});
