import {
  INPUT,
  localCopy,
  OUTPUT,
  recv,
  slice,
  threadNotifyRecord,
  threadNotifyWait,
} from '@hcomm/plugin-api';
import { describe, expect, test } from 'vitest';
import { BUILD } from './support/build.js';
import { randomJob } from './support/random-job.js';
import { Random } from './support/random.js';
import {
  type EngineName,
  ENGINES,
  firstDifference,
  PAIRINGS,
  Rank,
  wire,
  type Wiring,
} from './support/rank.js';

const ranks = [new Rank(), new Rank(), new Rank()];
const [a, b] = ranks;
const ARRAYS = { input: 'in', output: 'out' };

const NATIVE: EngineName[] = ['native', 'native', 'native'];
const MIXED: EngineName[] = ['native', 'TypeScript', 'native'];

test.each<[string, Wiring]>([
  ['the smallest rings', { engines: NATIVE, ringBytes: 4096 }],
  ['large rings', { engines: NATIVE, ringBytes: 256 * 1024 }],
  ['one socket', { engines: NATIVE }],
  ['three planes', { engines: NATIVE, planes: 3 }],
  ['TypeScript', { engines: ['TypeScript', 'TypeScript', 'TypeScript'] }],
  ['mixed engines and transports', { engines: MIXED, ringBytes: 16 * 1024 }],
  ['mixed engines on two planes', { engines: MIXED, planes: 2 }],
])('random programs give what their flows say: %s', async (title, wiring) => {
  await wire(ranks, wiring);
  const random = new Random(title.length);
  for (let call = 0; call < 24 * Math.min(BUILD.effort, 4); call++) {
    const parts = randomJob(
      random,
      ranks.length,
      call % 8 === 7 ? 300_000 : random.pick([40, 9000]),
    );
    const check = random.below(2 ** 32);
    const runs = parts.map(async ({ program, input, blank, expected }, rank) => {
      const budget = random.pick(['background', 'brief', 'patient'] as const);
      const layout = { offset: random.below(9), resizable: random.below(6) === 0 };
      await ranks[rank].ask('set', 'in', input, layout);
      await ranks[rank].ask('set', 'out', blank, layout);
      const where = `call ${call}, rank ${rank}`;
      expect(
        await ranks[rank].run(program, { ...ARRAYS, call, check, budget }),
        where,
      ).toBeUndefined();
      expect(firstDifference(await ranks[rank].get('out'), expected), where).toBe(-1);
      expect(firstDifference(await ranks[rank].get('in'), input), where).toBe(-1);
    });
    await Promise.all(runs);
  }
});

describe.each(ENGINES)('one %s engine', (engine) => {
  const waiting = [[recv(1, [])]];

  test('each ThreadNotify wait takes one record of its own number', async () => {
    await a.open(engine);
    await a.ask('set', 'in', Buffer.from([7]));
    await a.ask('set', 'out', Buffer.alloc(2));
    const consume = [localCopy(slice(OUTPUT, 1, 1), slice(OUTPUT, 0, 1))];
    const produce = [localCopy(slice(OUTPUT, 0, 1), slice(INPUT, 0, 1))];
    const steps = [[threadNotifyWait(63)], [threadNotifyWait(63)], consume];
    const consumer = await a.start(steps, { ...ARRAYS, thread: 1, budget: 'patient' });
    await a.run([[threadNotifyRecord(63), threadNotifyRecord(0)]]);
    expect(await a.ask('settled', consumer.id)).toBe(false);
    await a.run([produce, [threadNotifyRecord(63)]], ARRAYS);
    expect(await consumer.fault()).toBeUndefined();
    expect([...(await a.get('out'))]).toEqual([7, 7]);
    expect(await a.run([[threadNotifyWait(0)]], { thread: 1 })).toBeUndefined();
  });

  test('closing settles what waits, what is queued and what comes later', async () => {
    await a.open(engine);
    const launches = [
      await a.start(waiting),
      await a.start(waiting),
      await a.start([[threadNotifyWait(1)]], { thread: 1 }),
    ];
    await a.ask('closeEngine');
    for (const launch of [...launches, await a.start(waiting)]) {
      expect(await launch.fault()).toMatchObject({ kind: 'aborted' });
    }
    await expect(a.start(waiting, { thread: 2 })).rejects.toMatchObject({ code: 'HCCL_E_UNAVAIL' });
  });

  test('a channel that is abandoned before it connects is closed', async () => {
    await a.open(engine);
    const launch = await a.start(waiting);
    await a.ask('abandon', 1);
    expect(await launch.fault()).toMatchObject({ kind: 'closed', peer: 1 });
  });

  test('an array that is too short fails the launch', async () => {
    await a.open(engine);
    await a.ask('set', 'out', Buffer.alloc(3));
    const fault = await a.run([[recv(1, slice(OUTPUT, 1, 3))]], ARRAYS);
    expect(fault).toMatchObject({ kind: 'shortArray' });
  });
});

test('the abort flag wakes a native launch that sleeps', async () => {
  await wire([a, b], PAIRINGS[0][1]);
  const launch = await a.start([[recv(1, [])]]);
  await a.ask('raiseAbortFlag');
  expect(await launch.fault()).toMatchObject({ kind: 'aborted' });
});

test('a closed native channel is not mistaken for the one that got its handle', async () => {
  await a.open('native');
  await a.ask('closeChannel', 1);
  await a.ask('abandon', 2);
  await expect(a.start([[recv(1, [])]])).rejects.toThrow('closed');
});
