import {
  channelNotifyRecord,
  channelNotifyWait,
  ELEMENT_BYTES,
  fence,
  INPUT,
  OUTPUT,
  read,
  readReduce,
  recv,
  send,
  slice,
  type Task,
  write,
  writeReduce,
} from '@hcomm/plugin-api';
import { beforeEach, expect, test } from 'vitest';
import { expectedReduction } from './oracle.js';
import { Random } from './random.js';
import { firstDifference, programOf, type Rank, wire, type Wiring } from './rank.js';

const ARRAYS = { input: 'in', output: 'out' };
const KEY = 5;
const random = new Random(1);

/** What every transport must do with reads, writes and notifies. */
export function testAccesses([a, b]: Rank[], wiring: Wiring): void {
  const [mine, theirs] = [random.bytes(400_000), random.bytes(400_000)];

  beforeEach(async () => {
    await wire([a, b], wiring, true);
    await a.ask('set', 'in', mine, { offset: 1 });
    await a.ask('set', 'out', mine);
    await b.ask('set', 'shown', theirs, { offset: 3 });
    await b.ask('expose', 0, KEY, 'shown', true);
  });

  test('Write and Read move exactly the elements that they name', async () => {
    const [shown, out] = [Buffer.from(theirs), Buffer.from(mine)];
    for (const [there, here, count] of [
      [0, 0, 0],
      [9, 1, 1],
      [3, 77, 14],
      [1, 2, 99_998],
    ]) {
      const steps = [
        [read(1, slice(OUTPUT, here, count), slice(KEY, there, count))],
        [write(1, slice(KEY, there, count), slice(INPUT, here, count)), fence(1)],
      ];
      expect(await a.run(programOf(steps, { dtype: 'int32' }), ARRAYS)).toBeUndefined();
      shown.copy(out, 4 * here, 4 * there, 4 * (there + count));
      mine.copy(shown, 4 * there, 4 * here, 4 * (here + count));
      expect(firstDifference(await a.get('out'), out)).toBe(-1);
      expect(firstDifference(await b.get('shown'), shown)).toBe(-1);
    }
  });

  test.each([
    ['fp32', 'sum'],
    ['int64', 'prod'],
    ['fp16', 'min'],
    ['int16', 'xor'],
  ] as const)(
    'WriteReduce and ReadReduce of %s %s apply in the order of issue',
    async (dtype, op) => {
      const count = mine.length / ELEMENT_BYTES[dtype];
      const remote = slice(KEY, 0, count);
      const step = [
        writeReduce(1, remote, slice(INPUT, 0, count)),
        readReduce(1, slice(OUTPUT, 0, count), remote),
      ];
      expect(await a.run(programOf([step], { dtype, op }), ARRAYS)).toBeUndefined();
      const shown = expectedReduction(dtype, op, [theirs, mine]);
      expect(firstDifference(await b.get('shown'), shown)).toBe(-1);
      expect(firstDifference(await a.get('out'), expectedReduction(dtype, op, [mine, shown]))).toBe(
        -1,
      );
    },
  );

  test('a ChannelNotify counts, and arrives after the writes before it', async () => {
    const waiter = await b.start([[channelNotifyWait(0, 63)], [channelNotifyWait(0, 63)]]);
    await a.run([[channelNotifyRecord(1, 63), channelNotifyRecord(1, 0), fence(1)]]);
    expect(await b.ask('settled', waiter.id)).toBe(false);
    const put = write(1, slice(KEY, 0, mine.length), slice(INPUT, 0, mine.length));
    await a.start([[put, channelNotifyRecord(1, 63)]], ARRAYS);
    expect(await waiter.fault()).toBeUndefined();
    expect(firstDifference(await b.get('shown'), mine)).toBe(-1);
    expect(await b.run([[channelNotifyWait(0, 0)]])).toBeUndefined();
  });

  test('both sides read at once, on two Threads each, beside messages', async () => {
    await a.ask('expose', 1, KEY, 'in');
    await b.ask('set', 'out', theirs);
    const part = (buffer: number, index: number) => slice(buffer, index * 100_000, 100_000);
    const runs = [a, b].flatMap((rank, self) => {
      const get = (index: number): Task => read(1 - self, part(OUTPUT, index), part(KEY, index));
      const greet = [send(1 - self, []), recv(1 - self, [])];
      return [
        rank.run([[get(0), ...greet], [get(1)]], ARRAYS),
        rank.run([[get(2), get(3)]], { ...ARRAYS, thread: 1 }),
      ];
    });
    expect(await Promise.all(runs)).toEqual(Array(4).fill(undefined));
    expect(firstDifference(await a.get('out'), theirs)).toBe(-1);
    expect(firstDifference(await b.get('out'), mine)).toBe(-1);
  });

  const harmless = write(1, slice(KEY, 0, 8), slice(INPUT, 0, 8));
  test.each<[string, Task]>([
    ['a write to another key', write(1, slice(KEY + 1, 0, 8), slice(INPUT, 0, 8))],
    ['a write one byte too far', write(1, slice(KEY, 1, 400_000), slice(INPUT, 0, 400_000))],
    ['a read past the end', read(1, slice(OUTPUT, 0, 1), slice(KEY, 400_000, 1))],
    ['a read whose offset wraps at 32 bits', read(1, slice(OUTPUT, 0, 1), slice(KEY, 2 ** 32, 1))],
  ])('%s is refused, with all that follows it', async (_, task) => {
    const waiter = await b.start([[channelNotifyWait(0)]]);
    const fault = await a.run([[task, harmless, channelNotifyRecord(1), fence(1)]], ARRAYS);
    expect(fault).toMatchObject({ kind: 'refused', peer: 1 });
    expect(await waiter.fault()).toMatchObject({ kind: 'closed', peer: 0 });
    expect(firstDifference(await b.get('shown'), theirs)).toBe(-1);
    expect(firstDifference(await a.get('out'), mine)).toBe(-1);
  });

  test('withdrawn memory is out of reach', async () => {
    await b.ask('withdraw', 'shown');
    expect(await a.run([[harmless, fence(1)]], ARRAYS)).toMatchObject({ kind: 'refused' });
    expect(firstDifference(await b.get('shown'), theirs)).toBe(-1);
  });

  test('withdrawing twice leaves alone what has the key now', async () => {
    for (const name of ['first', 'second']) {
      await b.ask('set', name, Buffer.alloc(8));
      await b.ask('expose', 0, 0, name);
      await b.ask('withdraw', 'first');
    }
    const put = write(1, slice(0, 0, 8), slice(INPUT, 0, 8));
    expect(await a.run([[put, fence(1)]], ARRAYS)).toBeUndefined();
    expect(await b.get('second')).toEqual(mine.subarray(0, 8));
  });

  test('a peer that closes its engine ends the accesses to it', async () => {
    await b.ask('closeEngine');
    expect(await a.run([[fence(1)]])).toMatchObject({ kind: 'closed', peer: 1 });
  });
}
