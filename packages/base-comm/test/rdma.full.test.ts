// RDMA on the real verbs stack: Soft-RoCE between two qemu guests, with a device for each plane.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGuests, installDebian, outputsOf, run } from '@hccl/test-cluster';
import {
  channelNotifyRecord,
  channelNotifyWait,
  fence,
  INPUT,
  OUTPUT,
  read,
  recv,
  recvReduce,
  send,
  slice,
  write,
} from '@hcomm/plugin-api';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { testAccesses } from './support/access-suite.js';
import { fixture } from './support/build.js';
import { testMessages } from './support/message-suite.js';
import { Random } from './support/random.js';
import { firstDifference, Rank, wire, type Wiring } from './support/rank.js';

const guests = await createGuests();
afterAll(guests.destroy);
const { hosts } = guests;

const rankOn = (host: number, ...wrapper: string[]): Rank =>
  new Rank({}, [...hosts[host].prefix, ...wrapper], hosts[host].addresses);
/** As a user without privileges has it. */
const withMemlock = (kib: number): string[] => [
  ...['prlimit', `--memlock=${kib * 1024}`],
  ...['setpriv', '--bounding-set=-ipc_lock', '--inh-caps=-ipc_lock'],
];
const over = (planes: number, env: Record<string, string> = {}): Wiring => ({
  engines: ['native', 'native'],
  network: 'RDMA',
  planes,
  encrypted: env.HCCL_ENCRYPT === 'auto',
  env: { HCCL_ENCRYPT: 'never', ...env },
});

const [a, b] = [rankOn(0), rankOn(1)];
const ARRAYS = { input: 'in', output: 'out' };
const SIZE = 1_000_003;
const [DATA, OTHER] = [1, 2].map((seed) => new Random(seed).bytes(SIZE));
const ZEROS = Buffer.alloc(SIZE);
const sending = (size = SIZE) => [[send(1, slice(INPUT, 0, size))]];
const receiving = (size = SIZE) => [[recv(0, slice(OUTPUT, 0, size))]];

/** How far a counter of the second guest's devices rises meanwhile, by plane. */
async function rise(counter: string, work: () => Promise<unknown>): Promise<number[]> {
  const now = () => Promise.all([0, 1].map(async (n) => (await hosts[1].counters(n))[counter]));
  const before = await now();
  await work();
  return (await now()).map((count, plane) => count - before[plane]);
}

async function expectDelivery(data = DATA, [from, to] = [a, b]): Promise<void> {
  const runs = [from.run(sending(data.length), ARRAYS), to.run(receiving(data.length), ARRAYS)];
  expect(await Promise.all(runs)).toEqual([undefined, undefined]);
  expect(firstDifference(await to.get('out'), data)).toBe(-1);
}

async function prepare(source: string, target: string, [from, to] = [a, b]): Promise<void> {
  await Promise.all([from.ask(source, 'in', DATA), to.ask(target, 'out', ZEROS)]);
}

async function restoringAfter(change: Promise<unknown>): Promise<void> {
  onTestFinished(async () => void (await Promise.all(hosts.map((host) => host.restore()))));
  await change;
}

test("our declarations agree with libibverbs' header", async () => {
  await installDebian(['libibverbs-dev'], ['/usr/include/infiniband/verbs.h']);
  const source = join(import.meta.dirname, 'fixtures/verbs-layout.cc');
  expect(await run(['c++', '-std=c++17', '-fsyntax-only', source])).toBe('');
});

describe.each([
  ['encrypted, on one device', over(1, { HCCL_ENCRYPT: 'auto' })],
  ['in plain text, on two devices', over(2)],
])('%s', (_, wiring) => {
  describe('messages', () => testMessages([a, b], wiring));
  describe('accesses', () => testAccesses([a, b], wiring));

  test('two processes use every primitive of the public API', async () => {
    const start = (host: number, ...args: string[]) =>
      hosts[host].start([...fixture('l3-peer.js'), ...args], {
        env: { ...wiring.env, ADDRESSES: hosts[host].addresses.slice(0, wiring.planes).join() },
      });
    const listener = start(0);
    const outputs = await outputsOf([listener, start(1, await listener.nextLine())]);
    expect(outputs.map((output) => output.match(/ over RDMA$/gm)?.length)).toEqual([9, 9]);
  });
});

describe('mapped arrays', () => {
  // A slot of a ring has at most 32 KiB, so a few receives can have held it all only in place.
  test.each([
    ['map', 'map', 'never', true],
    ['map', 'set', 'never', false],
    ['set', 'map', 'never', false],
    ['map', 'map', 'auto', false],
  ])('from %s to %s with HCCL_ENCRYPT=%s', async (source, target, HCCL_ENCRYPT, inPlace) => {
    await wire([a, b], over(2, { HCCL_ENCRYPT }));
    await prepare(source, target);
    let receives: number[] = [];
    const packets = await rise('rcvd_pkts', async () => {
      receives = await rise('rdma_recvs', expectDelivery);
    });
    expect(Math.min(...packets)).toBeGreaterThan((0.45 * SIZE) / 4096);
    expect(receives[0] + receives[1] < 8).toBe(inPlace);
  });

  test('are reduced out of the ring', async () => {
    await wire([a, b], over(2));
    await Promise.all([a.ask('map', 'in', DATA), b.ask('map', 'out', OTHER)]);
    const reducing = [[recvReduce(0, slice(OUTPUT, 0, SIZE))]];
    const faults = await Promise.all([a.run(sending(), ARRAYS), b.run(reducing, ARRAYS)]);
    expect(faults).toEqual([undefined, undefined]);
    const sums = DATA.map((byte, i) => byte + OTHER[i]);
    expect(firstDifference(await b.get('out'), sums)).toBe(-1);
  });

  test('that replace freed ones are registered afresh', async () => {
    await wire([a, b], over(1));
    for (const data of [DATA, OTHER, DATA].map((each) => each.subarray(0, 2 ** 20 - 100_000))) {
      await Promise.all([a.ask('collect'), b.ask('collect')]);
      await Promise.all([a.ask('map', 'in', data), b.ask('map', 'out', Buffer.alloc(data.length))]);
      await expectDelivery(data);
    }
  });

  test.each(['map', 'set'])('are free once a send goes on from a copy, to %s', async (target) => {
    await wire([a, b], over(2, { HCCL_TRANSPORTS: 'rdma' }));
    const long = Buffer.concat([DATA, OTHER]);
    await Promise.all([a.ask('map', 'in', long), b.ask(target, 'out', Buffer.alloc(long.length))]);
    const launch = await a.start(sending(long.length), ARRAYS);
    await sleep(200);
    await a.ask('copyInputs', launch.id);
    await a.ask('fill', 'in', 0);
    expect(await b.run(receiving(long.length), ARRAYS)).toBeUndefined();
    expect(await launch.fault()).toBeUndefined();
    expect(firstDifference(await b.get('out'), long)).toBe(-1);
  });

  test('are not written after an abort', async () => {
    await wire([a, b], over(1));
    await prepare('map', 'map');
    // The data follows the offer by at least this delay.
    await restoringAfter(hosts[0].impair('delay 1500ms'));
    const sent = await a.start(sending(), ARRAYS);
    const received = await b.start(receiving(), ARRAYS);
    await sleep(2200);
    await b.ask('raiseAbortFlag');
    expect(await received.fault()).toMatchObject({ kind: 'aborted' });
    await b.ask('fill', 'out', 0);
    await sent.fault();
    await sleep(2000);
    expect(firstDifference(await b.get('out'), ZEROS)).toBe(-1);
  });
});

describe('exposed memory', () => {
  const KEY = 3;
  const put = write(1, slice(KEY, 0, SIZE), slice(INPUT, 0, SIZE));

  async function expose(wiring: Wiring): Promise<void> {
    await wire([a, b], wiring, true);
    await prepare('set', 'set');
    await a.ask('set', 'out', ZEROS);
    await b.ask('expose', 0, KEY, 'out', true);
    await a.run([[fence(1)]]);
  }

  test('is written and read by the devices alone, while its process is stopped', async () => {
    await expose(over(1));
    const waiter = await b.start([[channelNotifyWait(0)]]);
    const pid = await b.ask<number>('pid');
    await hosts[1].shell(`kill -STOP ${pid}`);
    const get = read(1, slice(OUTPUT, 0, SIZE), slice(KEY, 0, SIZE));
    const fault = await a.run([[put, channelNotifyRecord(1)], [get]], ARRAYS);
    await hosts[1].shell(`kill -CONT ${pid}`);
    expect([fault, await waiter.fault()]).toEqual([undefined, undefined]);
    expect(firstDifference(await a.get('out'), DATA)).toBe(-1);
    expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
  });

  test.each([
    ['withdraw', 'refused'],
    ['closeEngine', expect.stringMatching(/closed|refused/)],
  ])('is out of reach after %s, for a peer that has not heard of that', async (command, kind) => {
    await expose(over(1));
    await restoringAfter(hosts[1].impair('delay 2000ms'));
    await b.ask(command, 'out');
    expect(await a.run([[put, fence(1)]], ARRAYS)).toMatchObject({ kind });
    expect(firstDifference(await b.get('out'), ZEROS)).toBe(-1);
  });
});

describe('a sender that exits at once', () => {
  const leaver = rankOn(0);

  test('is outlived by what it has sent, although packets are lost', async () => {
    await wire([leaver, b], over(2, { HCCL_RDMA_TIMEOUT: '17' }));
    await prepare('set', 'set', [leaver, b]);
    await restoringAfter(hosts[1].dropRdma(0));
    expect(await leaver.run(sending(200_000), ARRAYS)).toBeUndefined();
    await leaver.ask('exit');
    await sleep(500);
    await hosts[1].restore();
    expect(await b.run(receiving(200_000), ARRAYS)).toBeUndefined();
    expect(
      firstDifference((await b.get('out')).subarray(0, 200_000), DATA.subarray(0, 200_000)),
    ).toBe(-1);
    expect(await b.run(receiving(), ARRAYS)).toMatchObject({ kind: 'closed', peer: 0 });
  });
});

test('a waiting rank sleeps', async () => {
  await wire([a, b], over(2));
  await prepare('set', 'set');
  const launch = await b.start(receiving(), ARRAYS);
  const before = await b.ask<number>('cpuMicros');
  await sleep(3000);
  expect((await b.ask<number>('cpuMicros')) - before).toBeLessThan(300_000);
  await a.run(sending(), ARRAYS);
  expect(await launch.fault()).toBeUndefined();
});

test.each(['2', '7'])(
  'a dead link ends the stream for a receiver whose sender has moved on, with %s retries',
  async (HCCL_RDMA_RETRY_CNT) => {
    await wire([a, b], over(1, { HCCL_RDMA_TIMEOUT: '17', HCCL_RDMA_RETRY_CNT }));
    await prepare('set', 'set');
    await restoringAfter(hosts[1].dropRdma(0));
    const before = await hosts[0].counters();
    expect(await a.run(sending(8), ARRAYS)).toBeUndefined();
    expect(await b.run(receiving(8), ARRAYS)).toMatchObject({ kind: 'closed', peer: 0 });
    // Soft-RoCE takes 7 retries to mean for ever, and then the watchdog must give up.
    const exceeded = (await hosts[0].counters()).retry_exceeded_err - before.retry_exceeded_err;
    expect(exceeded).toBe(HCCL_RDMA_RETRY_CNT === '7' ? 0 : 1);
  },
);

describe('the choice of a transport', () => {
  const [user, poorUser] = [8192, 64].map((kib) => rankOn(0, ...withMemlock(kib)));

  async function expectTcp(ranks: Rank[], wiring: Wiring, why: RegExp): Promise<void> {
    await wire(ranks, { ...wiring, network: 'TCP' });
    expect(await ranks[0].ask('passedOver', 1)).toMatch(why);
    expect(await ranks[1].ask('passedOver', 0)).toMatch(why);
    await prepare('set', 'set', ranks);
    await expectDelivery(DATA, ranks);
  }

  test('fits 60 channels and a mapped array into 8 MiB of locked memory', async () => {
    await wire([user, b], over(1));
    await prepare('map', 'map', [user, b]);
    await expectDelivery(DATA, [user, b]);
    for (let peer = 2; peer <= 60; peer++) {
      expect(await user.ask('connect', peer, { name: `${peer}`, routes: b.routes })).toBe('RDMA');
    }
  });

  test('is TCP where less can be locked, and says what to raise', () =>
    expectTcp([poorUser, b], over(1), /rxe0:1: the 64 KiB of lockable .* raise `ulimit -l`/));

  test('is TCP where the device or GID that was asked for is missing', async () => {
    const [device, gid] = [{ HCCL_RDMA_DEVICES: 'mlx5_0' }, { HCCL_RDMA_GID_INDEX: '9' }];
    await expectTcp([a, b], over(1, device), /has mlx5_0, but the active ports are rxe0:1, rxe1:1/);
    await expectTcp([a, b], over(1, gid), /rxe0:1 has no GID 9 \(HCCL_RDMA_GID_INDEX\)/);
  });

  test('takes the device and GID that are asked for', async () => {
    // GID 0 is link-local IPv6, which passes the filter.
    await restoringAfter(hosts[1].dropRdma(1));
    await wire([a, b], over(1, { HCCL_RDMA_DEVICES: 'rxe1', HCCL_RDMA_GID_INDEX: '0' }));
    await prepare('set', 'set');
    expect((await rise('rcvd_pkts', expectDelivery)).map((count) => count > 200)).toEqual([
      false,
      true,
    ]);
  });

  // Last, since the ranks remember a path that has failed.
  test('is RDMA only with the traffic class that the network lets through', async () => {
    await restoringAfter(hosts[1].dropRdma(0, 104));
    await wire([a, b], over(1, { HCCL_RDMA_TC: '104', HCCL_RDMA_SL: '3' }));
    await expectTcp([a, b], over(1), /rxe0:1 with GID 1 \(10.211.0.\d\) to .* got no answer/);
  });
});
