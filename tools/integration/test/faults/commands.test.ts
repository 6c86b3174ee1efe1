import { fileURLToPath } from 'node:url';
import { type Environment, Running } from '@hccl/test-cluster';
import type { HostStatus } from '@hcomm/coll-comm-mgr/internal';
import { describe, expect, vi } from 'vitest';
import type { Finding } from '../../../../apps/cli/src/doctor/finding.js';
import { errorsOf, expectHealthy, runAll, test, without } from './support.js';

const HCCL = [
  process.execPath,
  fileURLToPath(new URL('../../../../apps/cli/bin/hccl.js', import.meta.url)),
];
const hccl = (args: string[], env?: Environment) => new Running([...HCCL, ...args], { env });
const PATIENCE = { timeout: 60_000 };

describe.concurrent.runIf(process.platform === 'linux')('hccl status', () => {
  const status = (pid: number, ...more: string[]) => hccl(['status', '--pid', `${pid}`, ...more]);

  test('shows who is in which call and who is awaited, and disturbs nothing', async ({ start }) => {
    const ranks = await start(3, { sync: true });
    await runAll(ranks, ({ ops, comm }) => ops.barrier(comm));
    const enter = (some: typeof ranks) =>
      runAll(some, ({ ops, comm }) => ops.allReduce(comm, Int32Array.of(2), { label: 'loss\x1b' }));
    const waiting = enter(without(ranks, 1));

    await vi.waitFor(async () => {
      const { communicators } = JSON.parse(
        await status(ranks[0].pid, '--json').output(),
      ) as HostStatus;
      const inCall = { state: 'in call', started: 2, finished: 1, waitsFor: [1] };
      const idle = { state: 'idle', started: 1, waitsFor: [], pid: ranks[1].pid };
      expect(communicators).toMatchObject([{ name: 'world', ranks: [inCall, idle, inCall] }]);
    }, PATIENCE);
    const text = await status(ranks[1].pid).output();
    expect(text).toMatch(/ 2 .* in call .* rank 1 +#2 allReduce\(.*label loss\\u001b/);
    expect(text).toMatch(/ 1 .* idle .* after #1 barrier/);
    expect(text).toContain('Held up by rank 1.');

    await enter([ranks[1]]);
    expect(await waiting).toEqual([[6], [6]]);
    await expectHealthy(ranks);
  });

  test('shows a stopped rank, a waiting receive, and then the failure', async ({ start }) => {
    const ranks = await start(2, { env: { HCCL_HEARTBEAT_TIMEOUT: '100' } });
    const failed = errorsOf([ranks[0]], ({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: 1 }),
    );
    ranks[1].signal('SIGSTOP');
    expect(await status(ranks[1].pid).output()).toContain(`Process ${ranks[1].pid} gave no status`);
    expect(await status(ranks[0].pid).output()).toMatch(
      /rank 1 to send\n +1 .* silent\nHeld up by rank 1/,
    );
    await ranks[1].kill();
    await failed;
    expect(await status(ranks[0].pid).output()).toMatch(/ gone\n(.*\n)?Failed: Rank 1 .* died/);
  });

  test('refuses a process that is no rank', async () => {
    const { code, stderr } = await status(process.pid).done;
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^hccl: Process \d+ has no communicator/),
    ]);
  });
});

describe.concurrent('hccl doctor', () => {
  async function doctor(env: Environment) {
    const { code, stdout, stderr } = await hccl(['doctor', '--json'], env).done;
    const { findings } = JSON.parse(stdout) as { findings: Finding[] };
    const said = findings.map(({ check, status, detail }) => [check, `${status}: ${detail}`]);
    return { code, stdout, stderr, said: Object.fromEntries(said) as Record<string, string> };
  }

  test('passes a sound host, spots a misspelt name, and shows no secret', async () => {
    const env = { HCCL_SECRET: 'hush-hush', HCCL_SECRTE: 'hush-hush', HCCL_BUFFSIZE: '8' };
    const { code, stdout, said } = await doctor(env);
    expect(code).toBe(0);
    for (const check of ['addon', 'vector level', 'shared memory', 'TCP', 'HCCL_BUFFSIZE']) {
      expect(said[check], check).toMatch(/^ok/);
    }
    expect(said.HCCL_SECRTE).toMatch(/^warning: .*Did you mean HCCL_SECRET\?/);
    expect(stdout).not.toContain('hush');
  });

  test('warns of no addon and of few descriptors, in text', async () => {
    const limited = ['sh', '-c', 'ulimit -n 128 && exec "$@"', 'sh', ...HCCL, 'doctor'];
    const text = await new Running(limited, { env: { HCCL_NATIVE: '0' } }).output();
    expect(text).toMatch(/^warning +addon .*HCCL_NATIVE=0/m);
    expect(text).toMatch(/^warning +shared memory .*but over TCP/m);
    expect(text).toMatch(/^warning +limits .*128 open files/m);
  });

  test.each([
    ['tcp', 'shared memory', 'TCP'],
    ['shm', 'TCP', 'shared memory'],
  ])('says that HCCL_TRANSPORTS=%s rules out %s', async (HCCL_TRANSPORTS, left, used) => {
    const { said } = await doctor({ HCCL_TRANSPORTS });
    expect(said[left]).toMatch(/^warning: .*HCCL_TRANSPORTS/);
    expect(said[used]).toMatch(/^ok/);
  });

  test('names every variable that is wrong', async () => {
    const names = `BUFFSIZE CONNECT_TIMEOUT DETERMINISTIC ENTRY_LOG_ENABLE EXEC_TIMEOUT
      HEARTBEAT_TIMEOUT HOST_SOCKET_PORT_RANGE IF_BASE_PORT IF_IP LOG_LEVEL NATIVE OP_EXPANSION_MODE
      SOCKET_FAMILY SOCKET_IFNAME STALL_WARNING TRANSPORTS VECTOR WHITELIST_DISABLE`.split(/\s+/);
    const env = Object.fromEntries(names.map((name) => [`HCCL_${name}`, 'bogus']));
    const { code, stderr, said } = await doctor(env);
    for (const name in env) expect(said[name]).toMatch(`error: ${name}="bogus"`);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^hccl: These checks failed: .*\n$/)]);
    expect((await doctor({ HCCL_ALGO: 'bogus' })).said.HCCL_ALGO).toMatch(/^error: .*bogus/);
  });
});
