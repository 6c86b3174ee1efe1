// The rules around the operators. The property test covers their results at large.
import { runInNewContext } from 'node:vm';
import * as hccl from '@hccl/ops';
import { algorithmsOf } from '@hccl/ops/plan';
import { describe, expect, test } from 'vitest';
import { numbered, useRanks } from './ranks.js';

const sums = (length) => Float32Array.from({ length }, (_, i) => 30 + 3 * i);

describe.each([undefined, 'AICPU_TS', 'CPU_TS'])('with engine %s', (engine) => {
  const ranks = useRanks(3, { engine });

  test('a record is reduced by key, whatever the order, types and sizes', () =>
    ranks.each(async (comm, rank) => {
      const entries = [
        ['bias', numbered(rank, 3)],
        ['empty', new Float32Array(0)],
        ['steps', numbered(rank, 2, Int32Array)],
        ['half', Uint16Array.of(0x3c00)],
        ['weights', numbered(rank, 100_000)],
        ...Array.from({ length: 9 }, (_, i) => [`layer${i}`, numbered(rank, 40_000 + i)]),
      ];
      const record = Object.fromEntries(rank === 1 ? entries.toReversed() : entries);
      expect(await hccl.allReduce(comm, record, { dtype: 'fp16' })).toBe(record);
      const { steps, half, ...floats } = record;
      expect([...steps, ...half]).toEqual([30, 33, 0x4200]);
      for (const array of Object.values(floats)) {
        expect(array.every((value, i) => value === 30 + 3 * i)).toBe(true);
      }
    }));

  test('a list is reduced into another, or broadcast', () =>
    ranks.each(async (comm, rank) => {
      const data = [numbered(rank, 3), numbered(rank, 5)];
      const out = [new Float32Array(3), new Float32Array(5)];
      expect(await hccl.allReduce(comm, data, { out })).toBe(out);
      expect(out).toEqual([sums(3), sums(5)]);
      expect(data).toEqual([numbered(rank, 3), numbered(rank, 5)]);
      expect(await hccl.broadcast(comm, data, { root: 2 })).toEqual([
        numbered(2, 3),
        numbered(2, 5),
      ]);
      expect(await hccl.allReduce(comm, [])).toEqual([]);
    }));

  test.each([0, 990, 1000, 300_000])('objects with a text of %i characters travel', (length) =>
    ranks.each(async (comm, rank) => {
      const valueOf = (r) => ({
        text: String(r).repeat(length + r),
        map: new Map([[r, new Date(r)]]),
        array: numbered(r, 3, Float64Array),
        big: BigInt(r),
      });
      const given = rank === 1 ? valueOf(1) : undefined;
      expect(await hccl.broadcastObject(comm, given, { root: 1 })).toEqual(valueOf(1));
      expect(await hccl.allGatherObject(comm, valueOf(rank))).toEqual([0, 1, 2].map(valueOf));
    }),
  );

  test('exchanged counts are reported, and the result is the filled prefix of out', () =>
    ranks.each(async (comm, rank) => {
      const out = new Float32Array(10).fill(-1);
      const recvCountsOut = new BigInt64Array(3);
      const sendCounts = [0, 1, 2].map((to) => (rank + to) % 3);
      const data = numbered(rank, 3);
      const result = await hccl.allToAllV(comm, data, { sendCounts, out, recvCountsOut });
      expect([...result]).toEqual(
        [
          [10, 20, 21],
          [0, 11, 12],
          [1, 2, 22],
        ][rank],
      );
      expect(result.buffer).toBe(out.buffer);
      expect(out[3]).toBe(-1);
      expect([...recvCountsOut].map(Number)).toEqual(sendCounts);

      const counts = [];
      const all = await hccl.gatherV(comm, numbered(rank, rank), {
        root: 1,
        recvCountsOut: counts,
      });
      expect(all && [...all]).toEqual(rank === 1 ? [10, 20, 21] : undefined);
      expect(counts).toEqual([0, 1, 2]);
    }));

  test('a sharded optimiser works in one array', () =>
    ranks.each(async (comm, rank) => {
      const { counts, displs } = hccl.partition(8, comm.size);
      const all = numbered(rank, 8);
      const shard = all.subarray(displs[rank], displs[rank] + counts[rank]);
      await hccl.reduceScatterV(comm, all, { counts, out: shard });
      await hccl.allGatherV(comm, shard, { counts, out: all });
      expect(all).toEqual(sums(8));
    }));

  test('calls keep their place through all phases, awaited or not', () =>
    ranks.each(async (comm, rank) => {
      const counts = [2, 2, 2];
      const calls = [
        () => hccl.allGatherV(comm, numbered(rank, rank)),
        () => hccl.allReduce(comm, numbered(rank, 4)),
        () => hccl.allGatherObject(comm, rank),
        () => hccl.allGatherV(comm, numbered(rank, 2), { counts }),
      ];
      const results = [];
      for (const call of calls) results.push(rank === 0 ? await call() : call());
      counts.fill(9);
      expect((await Promise.all(results)).map((result) => [...result])).toEqual([
        [10, 20, 21],
        [30, 33, 36, 39],
        [0, 1, 2],
        [0, 1, 10, 11, 20, 21],
      ]);
    }));

  test('transfers pair up in order, apart from collectives, also with oneself', () =>
    ranks.each(async (comm, rank) => {
      const [next, previous] = [(rank + 1) % 3, (rank + 2) % 3];
      const waiting = hccl.recv(comm, new Float32Array(300_000), { from: previous });
      await hccl.barrier(comm);
      const [small, own] = [new Float32Array(1), new Float32Array(2)];
      await hccl.batchSendRecv(comm, [
        { recv: small, from: previous },
        { recv: own, from: rank },
        { send: numbered(rank, 300_000), to: next },
        { send: numbered(rank, 1), to: next },
        { send: numbered(rank, 2), to: rank },
      ]);
      expect((await waiting).every((value, i) => value === 10 * previous + i)).toBe(true);
      expect([small, own]).toEqual([numbered(previous, 1), numbered(rank, 2)]);
    }));

  test('a result is of the kind of its data', () =>
    ranks.each(async (comm, rank) => {
      const text = await hccl.allGather(comm, Buffer.from(`r${rank}`));
      expect(Buffer.isBuffer(text) && text.toString()).toBe('r0r1r2');
      const foreign = runInNewContext(`Int32Array.of(${rank})`);
      expect(await hccl.allGather(comm, foreign)).toEqual(Int32Array.of(0, 1, 2));
      const wide = await hccl.allGather(comm, BigInt64Array.of(BigInt(rank), -1n), {
        dtype: 'int128',
      });
      expect([...wide]).toEqual([0n, -1n, 1n, -1n, 2n, -1n]);
      const shared = new Float32Array(new SharedArrayBuffer(8)).fill(rank);
      expect([...(await hccl.allReduce(comm, shared))]).toEqual([3, 3]);
    }));

  test('off the root, reduce writes nothing and scatter needs no data', () =>
    ranks.each(async (comm, rank) => {
      const data = numbered(rank, 3);
      const result = await hccl.reduce(comm, data, { root: 2 });
      expect([result, data]).toEqual(
        rank === 2 ? [sums(3), sums(3)] : [undefined, numbered(rank, 3)],
      );
      const out = new Float32Array(1);
      await hccl.scatter(comm, rank === 2 ? data : null, { root: 2, out });
      expect(out[0]).toBe(30 + 3 * rank);
    }));
});

describe('communicators', () => {
  const ranks = useRanks(5);

  test('split and dup nest, and outlive their parent', () =>
    ranks.each(async (comm, rank) => {
      const copy = await comm.dup();
      const part = await copy.split({ color: rank === 3 ? null : rank % 2, key: -rank });
      await copy.destroy();
      if (rank === 3) return expect(part).toBeNull();
      const members = rank === 1 ? [1] : [4, 2, 0];
      expect(part).toMatchObject({ rank: members.indexOf(rank), parentRanks: members });
      expect(part.rankGraph.size).toBe(members.length);
      const inner = await part.split({ color: Math.min(part.rank, 1) });
      const gathered = await hccl.allGather(inner, Int32Array.of(rank));
      expect([...gathered]).toEqual({ 0: [2, 0], 1: [1], 2: [2, 0], 4: [4] }[rank]);
      await Promise.all([inner.destroy(), part[Symbol.asyncDispose]()]);
      await expect(hccl.barrier(part)).rejects.toThrow(/is destroyed/);
    }));

  test('communicators progress independently', () =>
    ranks.each(async (comm, rank) => {
      const other = await comm.dup();
      const order = rank % 2 ? [comm, other] : [other, comm];
      const results = await Promise.all(
        order.map((each) => hccl.allReduce(each, Int32Array.of(each === comm ? rank : 100))),
      );
      expect(results[order.indexOf(comm)][0]).toBe(10);
      expect(results[order.indexOf(other)][0]).toBe(500);
      await other.destroy();
    }));

  test('exclusive keeps sequences whole, also after one throws', () =>
    ranks.each(async (comm, rank) => {
      const handle = (request) =>
        comm.exclusive(async () => {
          const [first] = await hccl.allReduce(comm, Int32Array.of(request));
          await new Promise((resolve) => setTimeout(resolve, (rank * request) % 7));
          if (request === 2) throw new Error('refused');
          return (await hccl.allReduce(comm, Int32Array.of(first)))[0];
        });
      const outcomes = await Promise.allSettled([1, 2, 3].map(handle));
      expect(outcomes.map((each) => each.value ?? each.reason.message)).toEqual([
        25,
        'refused',
        75,
      ]);
    }));

  test('explain says what is chosen and why', () => {
    const [comm] = ranks.comms;
    const chosen = hccl.explain(comm, { operator: 'allReduce', count: 2 });
    expect(algorithmsOf('allReduce')).toContain(chosen.algorithm);
    expect(chosen.why).toMatch(/\w+ \w+/);
    expect(hccl.explain(comm, { operator: 'allGatherV', count: 2, algo: 'ring' }).algorithm).toBe(
      'Ring',
    );
    expect(() => hccl.explain(comm, { operator: 'allGather', counts: [2] })).toThrow('V forms');
  });
});

test('alone, a process is rank 0 of 1, once at a time', async () => {
  const comm = await hccl.init();
  expect(comm).toMatchObject({ rank: 0, size: 1, localRank: 0, localSize: 1 });
  await expect(hccl.init()).rejects.toThrow(/called already/);
  expect(hccl.allReduceSync(comm, numbered(1, 2), { op: 'avg' })).toEqual(numbered(1, 2));
  expect(() => hccl.recvSync(comm, new Int8Array(1), { from: 0 })).toThrow(/not sent to itself/);
  hccl.sendSync(comm, Int8Array.of(7), { to: 0 });
  expect(hccl.recvSync(comm, new Int8Array(1), { from: 0 })[0]).toBe(7);
  await comm.destroy();
  await (await hccl.init()).destroy();
});

test('a loop of calls that end at once still lets timers run', async () => {
  const [comm] = await hccl.initAll(1);
  let fired = false;
  setTimeout(() => (fired = true), 1);
  const data = new Float32Array(1);
  for (let calls = 0; !fired && calls < 5e6; calls++) await hccl.allReduce(comm, data);
  expect(fired).toBe(true);
  await comm.destroy();
});
