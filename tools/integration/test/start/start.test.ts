import { once } from 'node:events';
import {
  mkdtempSync,
  readFileSync,
  readlinkSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freePort, localHost } from '@hccl/test-cluster';
import { afterAll, expect, test } from 'vitest';

const script = fileURLToPath(new URL('rank.mjs', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'hccl-start-'));
afterAll(() => rmSync(folder, { recursive: true }));

const start = (env, options = {}) =>
  localHost.start([process.execPath, script, JSON.stringify(options)], { env });

/** A function that starts any rank of one job. */
async function job(size, shared = {}) {
  const MASTER_PORT = String(await freePort());
  const base = {
    WORLD_SIZE: String(size),
    MASTER_ADDR: '127.0.0.1',
    MASTER_PORT,
    HCCL_SECRET: 'ours',
  };
  const rankOf = (rank, env = {}, options = {}) =>
    start({ ...base, ...shared, RANK: String(rank), ...env }, options);
  return Object.assign(rankOf, { port: Number(shared.MASTER_PORT ?? MASTER_PORT) });
}

const outcomeOf = async (rank) => JSON.parse((await rank.output()).trim().split('\n').at(-1));

async function expectJoined(ranks) {
  const pids = ranks.map(({ child }) => child.pid);
  const outcomes = await Promise.all(ranks.map(outcomeOf));
  expect(outcomes).toMatchObject(ranks.map((_, rank) => ({ rank, pids })));
  return outcomes;
}

async function reach(port) {
  for (;;) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    if (await once(socket, 'connect').catch(() => false)) return socket;
    await sleep(20);
  }
}

/** The local addresses of a process's listening TCP sockets, as the kernel prints them. */
function listeningOf(pid) {
  const inodes = readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return /\d+/.exec(readlinkSync(`/proc/${pid}/fd/${fd}`))?.[0];
    } catch {
      return undefined;
    }
  });
  return ['tcp', 'tcp6']
    .flatMap((table) => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === '0A' && inodes.includes(fields[9]))
    .map((fields) => fields[1].split(':'));
}

test('ranks start in any order, and know their hosts', async () => {
  const rankOf = await job(3);
  const late = [rankOf(1, { HCCL_HOST_ID: 'b' }), rankOf(2)];
  await sleep(500);
  expect(await expectJoined([rankOf(0), ...late])).toMatchObject([
    { localRank: 0, localSize: 2, sync: 3, layers: [[2, 1], [3]] },
    { localRank: 0, localSize: 1 },
    { localRank: 1, localSize: 2 },
  ]);
});

test('a rank without the addon joins native ones, and can block where it is alone', async () => {
  const rankOf = await job(2, { MIXED: '1' });
  const [native, plain] = await expectJoined([rankOf(0), rankOf(1, { HCCL_NATIVE: '0' })]);
  expect(native.sync).toBe(1);
  expect(plain).toMatchObject({ engine: 'CPU_TS', sync: 1 });
});

test('ranks take a transport that both allow, and are told if there is none', async () => {
  const rankOf = await job(2, { HCCL_LOG_LEVEL: 'info' });
  const ranks = [rankOf(0), rankOf(1, { HCCL_TRANSPORTS: 'rdma,tcp' })];
  await expectJoined(ranks);
  expect((await ranks[0].done).stderr).toContain('channel to rank 1 uses TCP');

  const apart = await job(2);
  const pair = [apart(0, { HCCL_TRANSPORTS: 'shm' }), apart(1, { HCCL_NATIVE: '0' })];
  for (const { done } of pair) {
    const outcome = JSON.parse((await done).stdout);
    expect(outcome).toMatchObject({ code: 'HCCL_E_PARA', ranks: [0, 1] });
    expect(outcome.message).toMatch(/offers shm .* has tcp.*HCCL_TRANSPORTS/);
  }
});

test('a missing rank is named on all that joined', async () => {
  const rankOf = await job(4);
  const [first, second] = [rankOf(0), rankOf(1)];
  (await reach(rankOf.port)).destroy();
  const impatient = rankOf(3, { HCCL_CONNECT_TIMEOUT: '4' });
  for (const outcome of await Promise.all([first, second, impatient].map(outcomeOf))) {
    expect(outcome).toMatchObject({ code: 'HCCL_E_TIMEOUT', ranks: [2] });
    expect(outcome.message).toMatch(/Rank 2 did not join/);
  }
});

test('a missing rank 0 is named, with the place where it was sought', async () => {
  const rankOf = await job(2);
  expect(await outcomeOf(rankOf(1, {}, { timeoutMs: 300 }))).toMatchObject({
    code: 'HCCL_E_TIMEOUT',
    ranks: [0],
    message: expect.stringContaining(`127.0.0.1:${rankOf.port}`),
  });
});

test('a signal ends the wait', async () => {
  const outcome = await outcomeOf((await job(2))(0, {}, { abortsAfterMs: 300 }));
  expect(outcome.message).toMatch(/init\(\) was aborted/);
});

test.each([0, 1])('a duplicate of rank %i is named on all', async (twin) => {
  const rankOf = await job(3);
  for (const outcome of await Promise.all([0, 1, twin].map((rank) => outcomeOf(rankOf(rank))))) {
    expect(outcome).toMatchObject({ code: 'HCCL_E_PARA', ranks: [twin] });
    expect(outcome.message).toMatch(/duplicate.*Missing: rank 2/);
  }
});

test('sizes that differ are named', async () => {
  const rankOf = await job(2);
  const ranks = [rankOf(0), rankOf(1, { WORLD_SIZE: '3' })];
  for (const { message } of await Promise.all(ranks.map(outcomeOf))) {
    expect(message).toMatch(/size is [23] on rank .* but [23] on rank/);
  }
});

test('strangers and a wrong secret do not disturb a job', async () => {
  const rankOf = await job(2, { HCCL_LOG_LEVEL: 'debug' });
  const first = rankOf(0);
  const strangers = [];
  for (const words of ['', 'GET / HTTP/1.1\r\n\r\n', '\0\0\0\x04null', '\xff\xff\xff\xff']) {
    strangers.push(await reach(rankOf.port));
    strangers.at(-1).write(words, 'latin1');
  }
  const refused = await outcomeOf(rankOf(1, { HCCL_SECRET: 'theirs' }));
  expect(refused.message).toMatch(/the secrets differ.*HCCL_SECRET/);
  await expectJoined([first, rankOf(1)]);
  expect(refused.message + (await first.done).stderr).not.toMatch(/ours|theirs/);
  for (const socket of strangers) socket.destroy();
});

test('without HCCL_SECRET, ranks share a key file that only its owner can read', async () => {
  const HOME = mkdtempSync(join(folder, 'home-'));
  const rankOf = await job(3, { HOME, HCCL_SECRET: undefined });
  await expectJoined([0, 1, 2].map((rank) => rankOf(rank)));
  expect(readdirSync(join(HOME, '.hccl'))).toEqual(['key']);
  expect(statSync(join(HOME, '.hccl', 'key')).mode & 0o777).toBe(0o600);
});

test('a job that meets on loopback listens nowhere else, on the ports it is given', async () => {
  const first = 12000 + (process.pid % 5000);
  const rankOf = await job(2, { HCCL_HOST_SOCKET_PORT_RANGE: `${first}-${first + 20}` });
  const ranks = [
    rankOf(0, {}, { pauses: true }),
    rankOf(1, { HCCL_NATIVE: '0' }, { pauses: true }),
  ];
  await Promise.all(ranks.map((rank) => rank.nextLine()));
  const sockets = ranks.flatMap(({ child }) => listeningOf(child.pid));
  expect(sockets.map(([address]) => address)).toEqual(['0100007F', '0100007F', '0100007F']);
  for (const [, port] of sockets)
    expect(Math.abs(parseInt(port, 16) - first - 10)).toBeLessThan(11);
  await Promise.all(ranks.map((rank) => rank.stop()));
});

test('a taken port is named, or passed over by a job with an identity', async () => {
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const MASTER_PORT = String(squatter.address().port);
  const refused = await outcomeOf((await job(2, { MASTER_PORT }))(0));
  expect(refused.message).toMatch(new RegExp(`port ${MASTER_PORT}.*MASTER_PORT`));

  const jobs = await Promise.all(
    ['a', 'b', 'c'].map((id) => job(2, { MASTER_PORT, HCCL_JOB_ID: id })),
  );
  await Promise.all(jobs.map((rankOf) => expectJoined([rankOf(0), rankOf(1)])));
  squatter.close();
});

test('root info needs no variable, and any rank may make it', async () => {
  const maker = start({}, { rank: 1, size: 2, makesRootInfo: true });
  const other = start({}, { rank: 0, size: 2, readsRootInfo: true });
  other.child.stdin.write(`${await maker.nextLine()}\n`);
  await expectJoined([other, maker]);
});

test('a rank table gives the shape, also one that is finished late', async () => {
  const RANK_TABLE_FILE = join(folder, 'table.json');
  const server = (id, ranks) => ({
    server_id: id,
    host_ip: '127.0.0.1',
    device: ranks.map((rank, device) => ({
      device_id: `${device}`,
      device_ip: `127.0.1.${rank + 1}`,
      rank_id: `${rank}`,
    })),
  });
  const table = {
    version: '1.0',
    server_count: '2',
    server_list: [server('a', [0, 1]), server('b', [2])],
  };
  writeFileSync(RANK_TABLE_FILE, JSON.stringify({ status: 'initializing' }));
  const ranks = [0, 1, 2].map((rank) =>
    start({ RANK_TABLE_FILE, RANK_ID: `${rank}`, HCCL_SECRET: 's' }),
  );
  await sleep(700);
  writeFileSync(RANK_TABLE_FILE, JSON.stringify({ status: 'completed', ...table }));
  const [first] = await expectJoined(ranks);
  expect(first).toMatchObject({ size: 3, localSize: 2, layers: [[2, 1], [3]] });
});

test.each([{ HCCL_ENTRY_LOG_ENABLE: '1' }, { HCCL_LOG_LEVEL: 'debug' }])(
  '%j logs each call',
  async (env) => {
    const { stderr } = await start(env).done;
    expect(stderr).toMatch(/call 1: allGather\(dtype int32, count 1.*\n.*call 2: allReduce\(/);
  },
);
