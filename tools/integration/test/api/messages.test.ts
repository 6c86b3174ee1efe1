import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { allReduce, recordGraph, recv, recvObject, send, sendObject } from '@hccl/ops';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ranksOf } from '../graph/support.js';
import { randomFrom } from '../operators/oracle.js';
import { useRanks } from './ranks.js';

const MiB = 2 ** 20;
const bytesOf = (length, seed) => Buffer.alloc(length, `${seed} of ${length};`);
const isPending = (promise) => Promise.race([promise.then(() => false), sleep(50, true)]);
const alone = (code) => ({ code, fatal: false });

describe.each([undefined, 'CPU_TS'])('on engine %s', (engine) => {
  const ranks = useRanks(3, { engine });

  test('a value arrives as its structured clone, also at the rank itself', async () => {
    const [a, b] = ranks.comms;
    const large = Float32Array.from({ length: 10_000 }, (_, i) => i);
    const twice = { large, part: large.subarray(7, 9), buffer: large.buffer };
    const holes = Object.assign([1, , 3], { extra: 1 }); // eslint-disable-line no-sparse-arrays
    const anything = fc.anything({
      withTypedArray: true,
      withMap: true,
      withBigInt: true,
      withDate: true,
      stringUnit: 'binary',
    });
    const values = [
      ...fc.sample(anything, { seed: 1, numRuns: 300 }),
      holes,
      '\ud800',
      'x'.repeat(70_000),
      JSON.parse('{"__proto__":1}'),
    ];
    for (const [i, value] of values.entries()) {
      const to = i % 2;
      await sendObject(a, value, { to, tag: `\udc00${i}` });
      const got = await recvObject([a, b][to]);
      expect(got).toEqual({ value: structuredClone(value), from: 0, tag: `\udc00${i}` });
    }
    for (const to of [0, 1]) {
      const [{ value }] = await Promise.all([
        recvObject([a, b][to]),
        sendObject(a, [twice, twice, bytesOf(2 * MiB, 1)], { to }),
      ]);
      expect(value[0]).toBe(value[1]);
      expect([...value[0].part]).toEqual([7, 8]);
      expect(value[0].part.buffer).toBe(value[0].large.buffer);
      expect(value[0].buffer).toBe(value[0].large.buffer);
      expect(value[0].buffer).not.toBe(large.buffer);
      expect(value[2].equals(bytesOf(2 * MiB, 1))).toBe(true);
    }
  });

  test('messages are apart from sends and collectives, and a number is no text', async () => {
    const [a, b] = ranks.comms;
    const byText = recvObject(b, { tag: '7' });
    await sendObject(a, 'number', { to: 1, tag: 7 });
    const [got] = await Promise.all([
      recv(b, Int32Array.of(0), { from: 0 }),
      send(a, Int32Array.of(5), { to: 1 }),
    ]);
    await ranks.each((comm) => allReduce(comm, got.slice()));
    await sendObject(a, 'text', { to: 1, tag: '7' });
    expect([(await byText).value, (await recvObject(b)).value, got[0]]).toEqual([
      'text',
      'number',
      5,
    ]);
  });

  test('up to the limit a send needs no receive; beyond it, it waits and holds up no other', async () => {
    const [a, b] = ranks.comms;
    for (let round = 0; round < 3; round++) {
      for (let i = 0; i < 1000; i++) await sendObject(a, bytesOf(900, i), { to: 1 });
      const beyond = [0, 1].map((i) => sendObject(a, bytesOf((0.5 + i) * MiB, i), { to: 1 }));
      const wanted = sendObject(a, bytesOf(MiB, 'wanted'), { to: 1, tag: 1 });
      expect((await recvObject(b, { tag: 1 })).value.equals(bytesOf(MiB, 'wanted'))).toBe(true);
      await wanted;
      expect(await Promise.all(beyond.map(isPending))).toEqual([true, true]);
      for (let i = 0; i < 1000; i++)
        expect((await recvObject(b)).value.equals(bytesOf(900, i))).toBe(true);
      // There is room for the first now.
      await beyond[0];
      for (const i of [0, 1]) expect((await recvObject(b)).value.length).toBe((0.5 + i) * MiB);
    }
  });

  test('senders take turns, also one whose messages are large', async () => {
    const [a, b, c] = ranks.comms;
    for (let i = 0; i < 200; i++) await sendObject(b, i, { to: 0 });
    const late = Promise.all([
      sendObject(c, 'small', { to: 0 }),
      sendObject(c, bytesOf(2 * MiB, 0), { to: 0 }),
    ]);
    await Promise.all([b, c].map((comm) => sendObject(comm, 'last', { to: 0, tag: 'mark' })));
    for (const from of [1, 2]) await recvObject(a, { from, tag: 'mark' });
    const senders = [];
    for (let i = 0; i < 5; i++) senders.push((await recvObject(a)).from);
    await late;
    await sendObject(c, 'after the payload', { to: 0, tag: 'mark' });
    await recvObject(a, { tag: 'mark' });
    while (senders.length < 202) senders.push((await recvObject(a)).from);
    expect(senders.lastIndexOf(2)).toBeLessThan(7);
  });

  test('a send that is given up is never delivered', async () => {
    const [a, b] = ranks.comms;
    const large = new Uint8Array(2 * MiB);
    const detached = sendObject(a, large, { to: 1 }).catch((error) => error);
    structuredClone(large, { transfer: [large.buffer] });
    await expect(sendObject(a, bytesOf(2 * MiB, 0), { to: 1, timeoutMs: 5 })).rejects.toMatchObject(
      alone('HCCL_E_TIMEOUT'),
    );
    await sendObject(a, 'next', { to: 1 });
    expect((await recvObject(b)).value).toBe('next');
    expect(await detached).toMatchObject(alone('HCCL_E_PARA'));
  });

  test('concurrent handlers that keep giving up get every message once, in order', async () => {
    const [count, tags] = [60, [0, 1, 'two']];
    const random = randomFrom(5);
    const sizeOf = (i) => [0, 300, 5000, 40_000, 300_000, 1.5 * MiB][((i * i + i / 7) % 6) | 0];
    const sending = ranks.comms.flatMap((comm) =>
      tags.map(async (tag) => {
        const sends = [];
        for (let i = 0; i < count; i++) {
          sends.push(sendObject(comm, { i, data: bytesOf(sizeOf(i), comm.rank) }, { to: 0, tag }));
          if (random() < 0.5) await sends.at(-1);
        }
        await Promise.all(sends);
      }),
    );
    const next = new Map();
    let [left, givenUp] = [sending.length * count, 0];
    const handlers = Array.from({ length: 12 }, async () => {
      while (left > 0) {
        const filter = {
          from: [0, 1, 2][Math.floor(random() * 5)],
          tag: tags[Math.floor(random() * 5)],
        };
        const stop = new AbortController();
        const receive = recvObject(ranks.comms[0], {
          ...filter,
          signal: stop.signal,
          timeoutMs: 2,
        });
        if (random() < 0.3) setImmediate(() => stop.abort());
        const got = await receive.catch((error) => void expect(error.fatal).toBe(false));
        if (!got && ++givenUp) continue;
        const { from, tag, value } = got;
        expect([from, tag]).toEqual([filter.from ?? from, filter.tag ?? tag]);
        expect(value.data.equals(bytesOf(sizeOf(value.i), from))).toBe(true);
        next.set(`${from} ${tag}`, [...(next.get(`${from} ${tag}`) ?? []), value.i]);
        left--;
      }
    });
    await Promise.all([...sending, ...handlers]);
    expect([...next.values()]).toEqual(sending.map(() => [...Array(count).keys()]));
    expect(givenUp).toBeGreaterThan(0);
  });
});

test('bad arguments are refused, and harm nothing', async () => {
  const each = await ranksOf(1);
  await each(async (comm) => {
    await sendObject(comm, 'kept', { to: 0 });
    for (const [call, words] of [
      [() => sendObject(comm, 1), /to is undefined/],
      [() => sendObject(comm, () => 1, { to: 0 }), /could not be cloned/],
      [() => sendObject(comm, 1, { to: 0, tag: NaN }), /tag is NaN/],
      [() => recvObject(comm, { tag: 'x'.repeat(1025) }), /up to 1024 characters/],
      [() => recvObject(comm, { from: 1 }), /from is 1/],
      [() => recvObject(comm, { signal: AbortSignal.abort() }), /aborted by its signal/],
      [
        () => recordGraph(comm, (recorder) => recvObject(recorder)),
        /recvObject cannot be recorded/,
      ],
    ]) {
      await expect(call()).rejects.toMatchObject({
        message: expect.stringMatching(words),
        fatal: false,
      });
    }
    expect(await recvObject(comm)).toEqual({ value: 'kept', from: 0, tag: 0 });
  });
});

test('a receive from any rank opens no channel to the silent ones', async () => {
  const each = await ranksOf(12);
  const comms = await each((comm) => comm);
  const descriptors = () => readdirSync('/proc/self/fd').length;
  await sleep(100);
  const before = descriptors();
  const [got] = await Promise.all([recvObject(comms[0]), sendObject(comms[7], 'hello', { to: 0 })]);
  expect(got.from).toBe(7);
  expect(descriptors() - before).toBeLessThan(11);
});
