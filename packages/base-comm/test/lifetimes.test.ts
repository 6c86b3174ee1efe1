import { INPUT, OUTPUT, recv, send, slice, write } from '@hcomm/plugin-api';
import { Running } from '@hccl/test-cluster';
import { describe, expect, test, vi } from 'vitest';
import { BUILD, fixture } from './support/build.js';
import { Random } from './support/random.js';
import { ENGINES, firstDifference, Rank } from './support/rank.js';
import { envelope, frame, KIND, rawPeer, take, unpadded } from './support/raw-peer.js';

/** More than the sockets hold, and enough that freeing it unmaps it. */
const SIZE = 12_000_000;
const DATA = new Random(2).bytes(SIZE);
const ARRAYS = { input: 'in', output: 'out' };
const SEND = [[send(1, slice(INPUT, 0, SIZE))]];

const rank = new Rank();

describe.each(ENGINES)('on the %s engine', (engine) => {
  async function connected(): ReturnType<typeof rawPeer> {
    await rank.open(engine, { oneSided: true });
    return rawPeer(rank, 1);
  }

  test.each([false, true])(
    'losing the output fails the launch (resizable: %s)',
    async (resizable) => {
      const { messages } = await connected();
      await rank.ask('set', 'out', Buffer.alloc(SIZE), { resizable });
      const launch = await rank.start([[recv(1, slice(OUTPUT, 0, SIZE))]], {
        ...ARRAYS,
        budget: 'brief',
      });
      messages.write(Buffer.concat([envelope(1, 7, SIZE), DATA.subarray(0, 1000)]));
      await rank.ask('lose', 'out');
      messages.write(DATA.subarray(1000));
      const kind = engine === 'native' ? 'lostArray' : 'shortArray';
      expect(await launch.fault()).toMatchObject({ kind });
    },
  );

  test.each([false, true])(
    'losing the input sends no wrong byte (resizable: %s)',
    async (resizable) => {
      const { messages } = await connected();
      await rank.ask('set', 'in', DATA, { resizable });
      const launch = await rank.start(SEND, { ...ARRAYS, budget: 'brief' });
      await rank.ask('lose', 'in');
      await rank.ask('copyInputs', launch.id);
      await rank.ask('collect');
      const chunks = messages.toArray();
      const fault = await launch.fault();
      await rank.ask('close');
      const sent = unpadded(Buffer.concat(await chunks)).subarray(16);
      expect(fault?.kind).toBe(engine === 'native' ? undefined : 'shortArray');
      expect(firstDifference(sent, fault ? DATA.subarray(0, sent.length) : DATA)).toBe(-1);
    },
  );

  test('copyInputs frees the input of that launch alone', async () => {
    const { messages } = await connected();
    await rank.ask('set', 'in', DATA);
    await rank.ask('set', 'next', Buffer.from('next'));
    const launch = await rank.start(SEND, ARRAYS);
    await rank.start([[send(1, slice(INPUT, 0, 4))]], { input: 'next' });
    await rank.ask('copyInputs', launch.id);
    await rank.ask('fill', 'in', 0);
    const expected = Buffer.concat([
      envelope(1, 7, SIZE),
      DATA,
      envelope(1, 7, 4),
      Buffer.from('next'),
    ]);
    const head = await take(messages, 16);
    const rest = await take(messages, expected.length - 16 + 64 * head[15]);
    expect(firstDifference(unpadded(Buffer.concat([head, rest])), expected)).toBe(-1);
  });

  test.each([
    [0, 1],
    [100, 9],
    [100_000, 255],
  ])('a receive of %i bytes skips %i units of padding that come in pieces', async (size, units) => {
    const { messages } = await connected();
    await rank.ask('set', 'out', Buffer.alloc(size + 4));
    const steps = [[recv(1, slice(OUTPUT, 0, size))], [recv(1, slice(OUTPUT, size, 4))]];
    const launch = await rank.start(steps, { output: 'out' });
    const payload = DATA.subarray(0, size + 4);
    const stream = Buffer.concat([
      envelope(1, 7, size, units),
      payload.subarray(0, size),
      envelope(1, 7, 4, units),
      payload.subarray(size),
    ]);
    for (const [start, end] of [[0, 16], [16, 23], [23]]) {
      messages.write(stream.subarray(start, end));
      await rank.ask('collect');
    }
    expect(await launch.fault()).toBeUndefined();
    expect(firstDifference(await rank.get('out'), payload)).toBe(-1);
  });

  test('copyInputs frees the source of a Write that is under way', async () => {
    const { access } = await connected();
    await rank.ask('set', 'in', DATA);
    const launch = await rank.start([[write(1, slice(9, 3, SIZE), slice(INPUT, 0, SIZE))]], ARRAYS);
    const header = frame(KIND.write, { dtype: 4, key: 9, offset: 3n, size: BigInt(SIZE) });
    expect(await take(access, 24)).toEqual(header);
    await rank.ask('copyInputs', launch.id);
    await rank.ask('fill', 'in', 0);
    expect(firstDifference(await take(access, SIZE), DATA)).toBe(-1);
  });

  test('withdrawing memory stops a Write that is under way', async () => {
    const { access } = await connected();
    await rank.ask('set', 'shown', Buffer.alloc(131_072));
    await rank.ask('set', 'other', Buffer.alloc(1));
    await rank.ask('expose', 1, 0, 'shown');
    await rank.ask('expose', 1, 1, 'other');
    access.write(Buffer.concat([frame(KIND.write, { size: 131_072n }), Buffer.alloc(65_536, 1)]));
    await vi.waitUntil(async () => (await rank.get('shown'))[65_535] === 1, 60_000);
    await rank.ask('withdraw', 'shown');
    access.end(Buffer.alloc(65_536, 2));
    expect(Buffer.concat(await access.toArray())[0]).toBe(KIND.refusal);
    expect((await rank.get('shown')).includes(2)).toBe(false);
  });

  test('a Read that is under way sees nothing written after the withdrawal', async () => {
    const { access } = await connected();
    await rank.ask('set', 'shown', DATA);
    await rank.ask('expose', 1, 0, 'shown');
    access.write(frame(KIND.read, { size: BigInt(SIZE) }));
    expect((await take(access, 24))[0]).toBe(KIND.reply);
    await rank.ask('withdraw', 'shown');
    await rank.ask('fill', 'shown', 0);
    expect(firstDifference(await take(access, SIZE), DATA)).toBe(-1);
  });
});

test('a Worker can be terminated in any kind of call, and its peer finds the channel closed', async () => {
  const outcome = await new Running(fixture('terminate-worker.js'), { env: BUILD.env }).done;
  expect(outcome).toMatchObject({ code: 0, stderr: '' });
  expect(outcome.stdout.trim().split('\n')).toEqual(
    ['waiting', 'blocked', 'busy', 'mapped'].flatMap((state) => [
      `${state} shared memory closed`,
      `${state} TCP closed`,
    ]),
  );
});

test('what a terminated Worker had posted is not read afterwards', async () => {
  const outcome = await new Running(fixture('terminate-writer.js'), { env: BUILD.env }).done;
  expect(outcome).toMatchObject({ code: 0, stderr: '', stdout: 'closed\n' });
});
