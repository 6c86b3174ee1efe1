import { INPUT, OUTPUT, recv, send, slice } from '@hcomm/plugin-api';
import { expect, test } from 'vitest';
import { Random } from './random.js';
import { firstDifference, type Rank, wire, type Wiring } from './rank.js';

const ARRAYS = { input: 'in', output: 'out' };

/** What every transport must do with messages. */
export function testMessages([a, b]: Rank[], wiring: Wiring): void {
  const sending = (count: number) => [[send(1, slice(INPUT, 0, count))]];
  const receiving = (count: number) => [[recv(0, slice(OUTPUT, 0, count))]];

  test.each([
    { sent: { call: -5, check: 7, bytes: 8 }, expectedBytes: 8 },
    { sent: { call: 1, check: 8, bytes: 8 }, expectedBytes: 8 },
    { sent: { call: 1, check: 7, bytes: 0 }, expectedBytes: 1 },
    { sent: { call: 1, check: 7, bytes: 9 }, expectedBytes: 8 },
  ])(
    'the message $sent is a final mismatch, and writes nothing',
    async ({ sent, expectedBytes }) => {
      await wire([a, b], wiring);
      await a.ask('set', 'in', Buffer.alloc(16, 1));
      await b.ask('set', 'out', Buffer.alloc(16));
      await a.run(sending(sent.bytes), { ...ARRAYS, ...sent });
      const fault = { kind: 'mismatch', peer: 0, ...sent, expectedBytes };
      expect(await b.run(receiving(expectedBytes), ARRAYS)).toEqual(fault);
      expect(await b.get('out')).toEqual(Buffer.alloc(16));
      expect(await b.run([[]])).toEqual(fault);
    },
  );

  test('messages outlive their sender, and then the channel is closed', async () => {
    await wire([a, b], wiring);
    await a.ask('set', 'in', Buffer.from('last words'));
    await b.ask('set', 'out', Buffer.alloc(10));
    expect(await a.run(sending(10), ARRAYS)).toBeUndefined();
    await a.ask('close');
    expect(await b.run(receiving(10), ARRAYS)).toBeUndefined();
    expect(String(await b.get('out'))).toBe('last words');
    expect(await b.run(receiving(10), ARRAYS)).toMatchObject({ kind: 'closed', peer: 0 });
  });

  test('messages of any size cross in both directions at once, in order', async () => {
    await wire([a, b], wiring);
    const sizes = [0, 1, 40, 41, 4095, 4096, 16_385, 131_056, 0, 131_073, 1_200_007];
    const parts = (buffer: number) =>
      sizes.map((size, i) =>
        slice(
          buffer,
          sizes.slice(0, i).reduce((x, y) => x + y, 0),
          size,
        ),
      );
    const total = sizes.reduce((x, y) => x + y);
    const inputs = [1, 2].map((seed) => new Random(seed).bytes(total));
    const runs = [a, b].map(async (rank, self) => {
      await rank.ask('set', 'in', inputs[self], { offset: 1 + self });
      await rank.ask('set', 'out', Buffer.alloc(total));
      const sends = parts(INPUT).map((part) => send(1 - self, part));
      const receives = parts(OUTPUT).map((part) => recv(1 - self, part));
      expect(await rank.run([[...sends, ...receives]], ARRAYS)).toBeUndefined();
      expect(firstDifference(await rank.get('out'), inputs[1 - self])).toBe(-1);
    });
    await Promise.all(runs);
  });

  test('a writer that nobody reads from waits, and finds out when its peer has gone', async () => {
    await wire([a, b], wiring);
    const size = 1 << 20;
    await a.ask('set', 'in', Buffer.alloc(size));
    const launch = await a.start(Array(64).fill(sending(size)[0]), ARRAYS);
    expect(await a.ask('settled', launch.id)).toBe(false);
    await b.ask('close');
    expect(await launch.fault()).toMatchObject({ kind: 'closed', peer: 1 });
  });
}
