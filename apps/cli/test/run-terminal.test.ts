import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Environment, freePort, run, Running } from '@hccl/test-cluster';
import { describe, expect, test, vi } from 'vitest';

const HCCL_RUN = [
  process.execPath,
  fileURLToPath(new URL('../bin/hccl.js', import.meta.url)),
  'run',
];
const PATIENCE = { timeout: 60_000, interval: 20 };

function watch(command: string[], env?: Environment) {
  const job = new Running(command, { env });
  let seen = '';
  job.child.stdout.on('data', (text) => (seen += text));
  return Object.assign(job, {
    shows: (text: string) => vi.waitFor(() => expect(seen).toContain(text), PATIENCE),
  });
}

const start = (args: string[], env?: Environment) => watch([...HCCL_RUN, ...args], env);
const stateOf = (pid: unknown) =>
  /^State:\s+(\S)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1];

describe.concurrent.each([
  ['-n', '2'],
  ['--hosts', 'localhost:2'],
])('hccl run %s %s', (...place) => {
  test('shows a prompt before it is answered', async () => {
    const job = start([
      ...place,
      'sh',
      '-c',
      'test $RANK = 1 || { printf "Name? "; read name; echo "Hello $name"; cat; }',
    ]);
    await job.shows('[0] Name? ');
    job.child.stdin.end(`Ada\n${'x'.repeat(300_000)}`);
    expect(await job.output()).toBe(`[0] Name? Hello Ada\n[0] ${'x'.repeat(300_000)}\n`);
  });

  test('passes bytes unchanged with --no-labels', async () => {
    const command = [
      ...HCCL_RUN,
      ...place,
      '--no-labels',
      'sh',
      '-c',
      'test $RANK = 0 || printf "a\\377\\r\\n\\0b\\r"',
    ];
    expect(await run(['sh', '-c', '"$@" | od -An -tx1', 'sh', ...command])).toBe(
      ' 61 ff 0d 0a 00 62 0d\n',
    );
  });

  test('stops with its ranks on SIGTSTP, goes on with them, and gives them --grace', async () => {
    const script = `trap '' TERM; echo $$; exec sleep 8`;
    const job = start([...place, '--no-labels', '--grace', '0.1', 'sh', '-c', script]);
    const pids = [job.child.pid, await job.nextLine(), await job.nextLine()];
    job.child.kill('SIGTSTP');
    await vi.waitFor(() => expect(pids.map(stateOf).join('')).toBe('TTT'), PATIENCE);
    job.child.kill('SIGCONT');
    await vi.waitFor(() => expect(pids.map(stateOf)).not.toContain('T'), PATIENCE);
    job.child.kill('SIGTERM');
    expect((await job.done).code).toBe(137);
  });
});

describe.concurrent('hccl run', () => {
  test('labels each state of a progress bar, and repeats a line that was interrupted', async () => {
    const script =
      'printf "\\r1%%"; read _; printf "\\r\\033[K2%%"; read _; echo note >&2; read _; echo " done"';
    // `script` gives it a terminal, on which both streams share a line.
    const command = [...HCCL_RUN, '-n', '1', 'sh', '-c', script]
      .map((word) => `'${word}'`)
      .join(' ');
    const job = watch(['script', '-qec', `stty -echo -onlcr; ${command}`, '/dev/null']);
    for (const text of ['1%', '2%', 'note']) {
      await job.shows(text);
      job.child.stdin.write('\n');
    }
    expect(await job.output()).toBe(
      '[0] \r[0] 1%\r\x1b[K[0] 2%\r\x1b[K[0] note\n[0] \r\x1b[K[0] 2% done\n',
    );
  });

  test.each([
    [{}, '\x1b[33m7\x1b[39m'],
    [{ NO_COLOR: '1' }, '7'],
  ])('keeps the colours of a terminal, with %j', async (own, shown) => {
    const env = {
      TERM: 'xterm',
      CI: undefined,
      NO_COLOR: undefined,
      FORCE_COLOR: undefined,
      ...own,
    };
    const command = `${HCCL_RUN.map((word) => `'${word}'`).join(' ')} -n 1 node -p 7`;
    expect(await watch(['script', '-qec', command, '/dev/null'], env).output()).toBe(
      `[0] ${shown}\r\n`,
    );
  });

  test('gives each rank an inspector port, and leaves the arguments of the script', async () => {
    const port = await freePort();
    const print = ['-p', 'process.debugPort + process.argv[1]', '--', '--inspect'];
    const output = await start([
      '-n',
      '2',
      'node',
      `--inspect-port=localhost:${port}`,
      ...print,
    ]).output();
    expect(output.trim().split('\n').sort()).toEqual([
      `[0] ${port}--inspect`,
      `[1] ${port + 1}--inspect`,
    ]);
    const usual = await start(['-n', '2', 'node', '--inspect', '-p', 'process.debugPort']).output();
    expect(usual.trim().split('\n').sort()).toEqual(['[0] 9229', '[1] 9230']);
  });

  test('says once that descriptors are too few', async () => {
    const { code, stdout, stderr } = await new Running([
      'prlimit',
      '--nofile=64',
      ...HCCL_RUN,
      '-n',
      '40',
      'echo',
    ]).done;
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^hccl: Starting 40 ranks takes .*"ulimit -n 512".*\n$/);
  });
});
