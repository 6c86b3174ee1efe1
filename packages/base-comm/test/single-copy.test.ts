import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { INPUT, OUTPUT, recv, send, slice } from '@hcomm/plugin-api';
import { expect, test } from 'vitest';
import { nativeSupport } from '../src/config-mgr/native-support.js';
import { randomJob } from './support/random-job.js';
import { BUILD, fixture } from './support/build.js';
import { Random } from './support/random.js';
import { firstDifference, Rank, type Started, wire } from './support/rank.js';
import { relay } from './support/relay.js';

const YAMA = '/proc/sys/kernel/yama/ptrace_scope';
const scope = existsSync(YAMA) ? Number(readFileSync(YAMA, 'utf8')) : 0;
const status = readFileSync('/proc/self/status', 'utf8');
const mayTrace = (BigInt(`0x${/CapEff:\s*(\w+)/.exec(status)![1]}`) >> 19n) & 1n;
const kernelAllows = /Seccomp:\s*0/.test(status) && (scope === 0 || (scope < 3 && mayTrace === 1n));

const OWN_PIDS = ['unshare', '--pid', '--fork', '--kill-child', '--mount-proc'];
const canUnshare = spawnSync(OWN_PIDS[0], [...OWN_PIDS.slice(1), 'true']).status === 0;

const ALWAYS = { HCCL_SINGLE_COPY: 'always' };
const [a, b] = [new Rank(ALWAYS), new Rank(ALWAYS)];
const never = new Rank({ HCCL_SINGLE_COPY: 'never' });
const apart = canUnshare ? new Rank(ALWAYS, OWN_PIDS) : undefined;

const SIZE = 1_500_001;
const DATA = new Random(1).bytes(SIZE);
const ARRAYS = { input: 'in', output: 'out' };
const SEND = [[send(1, slice(INPUT, 0, SIZE))]];
const RECEIVE = [[recv(0, slice(OUTPUT, 0, SIZE))]];

async function startSending(reader: Rank, resizable = false) {
  await wire([a, reader], { engines: ['native', 'native'], ringBytes: 4096 });
  await a.ask('set', 'in', DATA, { offset: 3, resizable });
  await reader.ask('set', 'out', Buffer.alloc(SIZE));
  return a.start(SEND, { ...ARRAYS, budget: 'patient' });
}

async function whileStopped<T>(rank: Rank, work: () => Promise<T>): Promise<T> {
  process.kill(rank.pid, 'SIGSTOP');
  return work().finally(() => process.kill(rank.pid, 'SIGCONT'));
}

async function expectThroughRing(sending: Started, reader: Rank): Promise<void> {
  const receiving = await whileStopped(a, async () => {
    const launch = await reader.start(RECEIVE, { ...ARRAYS, budget: 'patient' });
    await setTimeout(50);
    expect(await reader.ask('settled', launch.id)).toBe(false);
    return launch;
  });
  expect([await sending.fault(), await receiving.fault()]).toEqual([undefined, undefined]);
  expect(firstDifference(await reader.get('out'), DATA)).toBe(-1);
}

test.runIf(kernelAllows)('a reader takes a long message with no help from its writer', async () => {
  const sending = await startSending(b);
  expect(await whileStopped(a, () => b.run(RECEIVE, ARRAYS))).toBeUndefined();
  expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
  expect(await sending.fault()).toBeUndefined();
});

for (const [title, reader] of [
  ['has switched it off', never],
  ['numbers processes differently', apart],
] as const) {
  test.runIf(reader)(`a reader that ${title} gets the message through the ring`, async () => {
    await expectThroughRing(await startSending(reader!), reader!);
  });
}

test('a go-between cannot pass a third process off as itself', async () => {
  await Promise.all([a.open('native'), b.open('native')]);
  const routes = [await relay(b.routes[0], (text) => text)];
  expect(await a.ask('connect', 1, { name: '0', routes, ringBytes: 4096 })).toBe('shared memory');
  await a.ask('set', 'in', DATA);
  await b.ask('set', 'out', Buffer.alloc(SIZE));
  await expectThroughRing(await a.start(SEND, { ...ARRAYS, budget: 'patient' }), b);
});

function forge(scenario: string, prefix: readonly string[] = []): unknown {
  const [command, ...args] = [...prefix, ...fixture('forge-rendezvous.js'), scenario];
  const env = { ...process.env, ...BUILD.env, ...ALWAYS };
  // `unshare` ignores SIGTERM.
  const limit = { timeout: 60_000, killSignal: 'SIGKILL' } as const;
  const { stdout, stderr } = spawnSync(command, args, { env, encoding: 'utf8', ...limit });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test.runIf(kernelAllows)('a peer can have only the memory of its own process read', () => {
  expect(forge('claims')).toEqual({ own: 'NAME=peer', others: 'refused', readers: 'refused' });
});

test.runIf(kernelAllows && canUnshare)(
  "a rendezvous does not pass to the next owner of the peer's pid",
  () => {
    expect(forge('reuse', OWN_PIDS)).toEqual({
      before: 'NAME=peer',
      reused: true,
      after: 'refused',
    });
  },
);

test('a peer can post, or hand on, only the shared memory that it has', () => {
  expect(forge('mapped')).toEqual({
    outsider: 'refused',
    sharer: 'NAME=file',
    tickets: { whole: true, shortNonce: false, otherOwner: false },
  });
});

test.each([false, true])(
  'what is written after a rendezvous is cancelled is not sent (resizable: %s)',
  async (resizable) => {
    const sending = await startSending(b, resizable);
    await a.ask('copyInputs', sending.id);
    await a.ask('fill', 'in', 0);
    expect(await b.run(RECEIVE, ARRAYS)).toBeUndefined();
    expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
    expect(await sending.fault()).toBeUndefined();
  },
);

test('an array that is read in place may shrink to nothing', async () => {
  const sending = await startSending(b, true);
  await a.ask('lose', 'in');
  expect(await b.run(RECEIVE, ARRAYS)).toBeUndefined();
  expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
  expect(await sending.fault()).toBeUndefined();
});

test('a launch that goes on with a copy no longer posts the original', async () => {
  const sending = await startSending(b, true);
  await a.ask('fill', 'in', 0);
  expect(await b.run(RECEIVE, ARRAYS)).toBeUndefined();
  expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
  expect(await sending.fault()).toBeUndefined();
});

test('a send that just fits the ring does not wait for its reader', async () => {
  const data = DATA.subarray(0, 65_536);
  await wire([a, b], { engines: ['native', 'native'], ringBytes: data.length });
  await a.ask('set', 'in', data);
  await b.ask('set', 'out', Buffer.alloc(data.length));
  expect(await a.run([[send(1, slice(INPUT, 0, data.length))]], ARRAYS)).toBeUndefined();
  expect(await b.run([[recv(0, slice(OUTPUT, 0, data.length))]], ARRAYS)).toBeUndefined();
  expect(firstDifference(await b.get('out'), data)).toBe(-1);
});

test('a send that was aborted is not read afterwards', async () => {
  const sending = await startSending(b);
  await a.ask('raiseAbortFlag');
  expect(await sending.fault()).toMatchObject({ kind: 'aborted' });
  await a.ask('close');
  expect(await b.run(RECEIVE, ARRAYS)).toMatchObject({ kind: 'closed', peer: 0 });
});

test('random programs give what their flows say', async () => {
  const ranks = [a, b, never];
  await wire(ranks, { engines: ['native', 'native', 'native'], ringBytes: 4096 });
  const random = new Random(7);
  for (let call = 0; call < 24; call++) {
    const parts = randomJob(random, ranks.length, random.pick([100_000, 300_000]));
    const runs = parts.map(async ({ program, input, blank, expected }, i) => {
      const budget = random.pick(['background', 'brief', 'patient'] as const);
      const layout = { offset: random.below(9), resizable: random.below(4) === 0 };
      await ranks[i].ask('set', 'in', input, layout);
      await ranks[i].ask('set', 'out', blank, layout);
      expect(await ranks[i].run(program, { ...ARRAYS, call, budget })).toBeUndefined();
      expect(firstDifference(await ranks[i].get('out'), expected), `${call} ${i}`).toBe(-1);
    });
    await Promise.all(runs);
  }
});

test('a wrong setting names the right ones', () => {
  expect(() => nativeSupport({ HCCL_SINGLE_COPY: 'yes' })).toThrow(/HCCL_SINGLE_COPY.*always/s);
});
