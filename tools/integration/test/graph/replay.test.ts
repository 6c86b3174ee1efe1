import * as hccl from '@hccl/ops';
import { allGather, allReduce, allReduceSync, broadcast, recordGraph, reduce } from '@hccl/ops';
import * as custom from '@hccl/ops/custom';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fill, ranksOf } from './support.js';

const SIZE = 3;

/** Every operator that can be recorded, on parts of `memory`. Most feed the next. */
async function everyOperator(comm: hccl.Communicator, memory: Int32Array): Promise<unknown[]> {
  const { rank } = comm;
  const [next, previous] = [(rank + 1) % SIZE, (rank + SIZE - 1) % SIZE];
  let end = 0;
  const take = (length: number): Int32Array => memory.subarray(end, (end += length));
  const counts = [1, 0, 5];
  const swapped = [0, 1, 2].map((peer) => 1 + ((rank + peer) % SIZE));

  const summed = await allReduce(comm, take(6), { out: take(6) });
  const share = await hccl.reduceScatter(comm, summed, { op: 'max' });
  const whole = await allGather(comm, share);
  const ring = await hccl.allToAll(comm, take(6));
  await hccl.send(comm, ring, { to: next });
  await hccl.recv(comm, ring, { from: previous });
  await hccl.barrier(comm);
  const inPlace = take(6);
  await hccl.batchSendRecv(comm, [
    { recv: take(6), from: next },
    { send: whole, to: previous },
    { recv: take(6), from: rank },
    { send: ring, to: rank },
  ]);
  return [
    whole,
    ring,
    await reduce(comm, take(4), { root: 1, op: 'min' }),
    await broadcast(comm, { a: take(2), b: take(3) }, { root: 2 }),
    await allReduce(comm, [take(2), take(0), take(3)]),
    await hccl.scatter(comm, whole, { root: 1 }),
    await hccl.gather(comm, take(2), { root: 2 }),
    await hccl.allGatherV(comm, take(counts[rank]), { counts }),
    await hccl.gatherV(comm, take(counts[rank]), { counts }),
    await hccl.scatterV(comm, take(6), { counts, root: 2 }),
    await hccl.scan(comm, take(3), { op: 'xor' }),
    await hccl.scan(comm, take(2), { op: 'xor' }),
    await hccl.exscan(comm, share, { op: 'min', out: share }),
    await hccl.reduceScatterV(comm, take(6), { counts }),
    await hccl.allToAllV(comm, inPlace, { sendCounts: swapped, recvCounts: swapped, out: inPlace }),
    await hccl.allToAllVC(comm, take(6), { counts: [...counts, ...counts, ...counts] }),
  ];
}

describe.each([undefined, 'AIV', 'AICPU_TS', 'CPU_TS', 'CCU'] as const)('engine %s', (engine) => {
  test('a replay equals the calls one by one, on what the arrays hold then', async () => {
    const each = await ranksOf(SIZE, { engine });
    await each(async (comm, rank) => {
      const memory = new Int32Array(100);
      const graph = await recordGraph(comm, (recorder) => everyOperator(recorder, memory));
      expect(memory).toEqual(new Int32Array(100));
      for (const round of [1, 2]) {
        const eager = fill(memory, rank, round).slice();
        const expected = await everyOperator(comm, eager);
        expect(await graph.replay()).toEqual(expected);
        expect(memory).toEqual(eager);
      }
    });
  });
});

describe('fusion', () => {
  const statsOf = async (
    record: (comm: hccl.Communicator) => unknown,
    options?: hccl.RecordGraphOptions,
  ): Promise<number[]> => {
    const each = await ranksOf(2);
    const graphs = await each((comm) => recordGraph(comm, record, options));
    expect(graphs[1].stats.collectivesAfterFusion).toBe(graphs[0].stats.collectivesAfterFusion);
    return [graphs[0].stats.collectives, graphs[0].stats.collectivesAfterFusion];
  };
  const small = (): Float32Array => new Float32Array(64);
  const hundred = (comm: hccl.Communicator): unknown =>
    Array.from({ length: 100 }, () => allReduceSync(comm, small()));

  test('joins independent neighbours, unless it is switched off', async () => {
    expect(await statsOf(hundred)).toEqual([100, 1]);
    expect(await statsOf(hundred, { fuse: false })).toEqual([100, 100]);
  });

  test('keeps kinds apart, and leaves what is large, forced or dependent', async () => {
    const record = (comm: hccl.Communicator): void => {
      for (const op of ['sum', 'max', 'sum', 'max'] as const) allReduceSync(comm, small(), { op });
      allReduceSync(comm, new Float32Array(1 << 16));
      allReduceSync(comm, small(), { algo: 'ring' });
      allReduceSync(comm, allReduceSync(comm, small()));
    };
    expect(await statsOf(record)).toEqual([8, 6]);
  });

  test('thousands of arrays stay right', async () => {
    const each = await ranksOf(2);
    await each(async (comm, rank) => {
      const all = fill(new Int32Array(3000), rank);
      const parts = Array.from(all, (_, i) => all.subarray(i, i + 1));
      await (await recordGraph(comm, (recorder) => allReduce(recorder, parts))).replay();
      expect(all).toEqual(Int32Array.from(all, (_, i) => 100 + 2 * i));
    });
  });

  test('strict results equal a plain loop over the ranks', async () => {
    const each = await ranksOf(4, { deterministic: 'strict' });
    const valueOf = (rank: number, i: number): number =>
      Math.fround(Math.sin(rank + i) * 9 ** rank);
    await each(async (comm, rank) => {
      const all = Float32Array.from({ length: 40_000 }, (_, i) => valueOf(rank, i));
      const parts = Array.from({ length: 40 }, (_, i) => all.subarray(1000 * i, 1000 * (i + 1)));
      const graph = await recordGraph(comm, (recorder) => allReduce(recorder, parts));
      await graph.replay();
      const sumAt = (i: number): number =>
        [0, 1, 2, 3].reduce((sum, r) => Math.fround(sum + valueOf(r, i)), 0);
      expect(graph.stats.collectivesAfterFusion).toBe(1);
      expect(all.findIndex((value, i) => value !== sumAt(i))).toBe(-1);
    });
  });

  test('random graphs whose arrays overlap differently on each rank equal a model', async () => {
    const [SLOTS, SLOT] = [12, 4];
    const slot = fc.nat(SLOTS - 1);
    const calls = fc.array(
      fc.record({
        kind: fc.constantFrom('sum', 'sum', 'max', 'reduce', 'broadcast', 'shift'),
        count: fc.nat(SLOT),
        root: fc.nat(SIZE - 1),
        places: fc.array(fc.tuple(slot, slot), { minLength: SIZE, maxLength: SIZE }),
      }),
      { maxLength: 12 },
    );
    const part = (memory: Int32Array, at: number, count: number): Int32Array =>
      memory.subarray(at * SLOT, at * SLOT + count);
    const each = await ranksOf(SIZE);
    let saved = 0;

    const property = fc.asyncProperty(calls, async (list) => {
      const model = [0, 1, 2].map((rank) => fill(new Int32Array(SLOTS * SLOT), rank));
      const real = model.map((memory) => memory.slice());
      for (const { kind, count, root, places } of list) {
        const inputs = model.map((memory, r) => part(memory, places[r][0], count).slice());
        const column = (i: number): number[] => inputs.map((input) => input[i]);
        const sum = inputs[0].map((_, i) => column(i).reduce((a, b) => a + b));
        const max = inputs[0].map((_, i) => Math.max(...column(i)));
        for (const [r, [from, to]] of places.entries()) {
          const shift = inputs[(r + SIZE - 1) % SIZE];
          const results = {
            sum,
            max,
            shift,
            reduce: r === root ? sum : [],
            broadcast: inputs[root],
          };
          part(model[r], kind === 'broadcast' ? from : to, count).set(results[kind]);
        }
      }
      await each(async (comm, rank) => {
        const graph = await recordGraph(comm, (recorder) => {
          for (const { kind, count, root, places } of list) {
            const [data, out] = places[rank].map((at) => part(real[rank], at, count));
            if (kind === 'broadcast') hccl.broadcastSync(recorder, data, { root });
            else if (kind === 'reduce') hccl.reduceSync(recorder, data, { root, out });
            else if (kind !== 'shift') allReduceSync(recorder, data, { op: kind, out });
            else {
              hccl.sendSync(recorder, data, { to: (rank + 1) % SIZE });
              hccl.recvSync(recorder, out, { from: (rank + SIZE - 1) % SIZE });
            }
          }
        });
        await graph.replay();
        saved += graph.stats.collectives - graph.stats.collectivesAfterFusion;
        graph.release();
      });
      expect(real).toEqual(model);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
    expect(saved).toBeGreaterThan(0);
  });
});

test('a ring shifts again and again into one array, with one copy at a time', async () => {
  const each = await ranksOf(SIZE);
  await each(async (comm, rank) => {
    const [own, got, passed] = [1, 2, 3].map(() => fill(new Int32Array(1 << 13), rank));
    const shift = (recorder, data, out): void => {
      hccl.sendSync(recorder, data, { to: (rank + 1) % SIZE });
      hccl.recvSync(recorder, out, { from: (rank + SIZE - 1) % SIZE });
    };
    const graph = await recordGraph(comm, (recorder) => {
      for (let i = 0; i < 5; i++) shift(recorder, own, got);
      for (let i = 0; i < 5; i++) shift(recorder, passed, passed);
    });
    await graph.replay();
    expect(got).toEqual(fill(own.slice(), (rank + SIZE - 1) % SIZE));
    expect(passed).toEqual(fill(own.slice(), (rank + 1) % SIZE));
    expect(graph.stats.stagingBytes).toBe(passed.byteLength);
  });
});

test('a pipeline whose last rank is late holds one copy, however long it is', async () => {
  const each = await ranksOf(SIZE);
  await each(async (comm, rank) => {
    const data = fill(new Int32Array(100), rank);
    const graph = await recordGraph(comm, (recorder) => {
      for (let i = 0; i < 3; i++) {
        if (rank === 0) hccl.sendSync(recorder, data, { to: 2 });
        if (rank === 2) hccl.recvSync(recorder, data, { from: 0 });
      }
      for (let i = 0; i < 20; i++) {
        if (rank > 0) hccl.recvSync(recorder, data, { from: rank - 1 });
        if (rank < 2) hccl.sendSync(recorder, data, { to: rank + 1 });
      }
    });
    await graph.replay();
    expect(data).toEqual(fill(data.slice(), 0));
    expect(graph.stats.stagingBytes).toBe(rank === 1 ? data.byteLength : 0);
  });
});

test('any transfers that end as single calls replay, however late each is received', async () => {
  const [rankOf, place] = [fc.nat(SIZE - 1), fc.nat(6)];
  const message = fc.record({ from: rankOf, to: rankOf, count: fc.nat(3), read: place });
  // Each event sends a message, and then receives the oldest ones into these places.
  const events = fc.array(fc.tuple(message, fc.array(place, { maxLength: 2 })), {
    maxLength: 30,
    size: 'max',
  });
  const each = await ranksOf(SIZE);
  const property = fc.asyncProperty(events, fc.infiniteStream(rankOf), async (list, picks) => {
    const model = [0, 1, 2].map((rank) => fill(new Int32Array(9), rank));
    const real = model.map((memory) => memory.slice());
    const calls = model.map(() => []);
    const under = [];
    const receive = (at: number): void => {
      const sender = picks.next().value;
      const index = under.findIndex(({ from }) => from === sender);
      const [{ from, to, values }] = under.splice(Math.max(0, index), 1);
      model[to].set(values, at);
      const data = real[to].subarray(at, at + values.length);
      calls[to].push((comm) => hccl.recvSync(comm, data, { from }));
    };
    for (const [{ from, to, count, read }, places] of list) {
      under.push({ from, to, values: model[from].slice(read, read + count) });
      const data = real[from].subarray(read, read + count);
      calls[from].push((comm) => hccl.sendSync(comm, data, { to }));
      for (const at of places.slice(0, under.length)) receive(at);
    }
    while (under.length > 0) receive(under.length % 7);
    await each(async (comm, rank) => {
      const graph = await recordGraph(comm, (on) => calls[rank].forEach((call) => call(on)));
      await graph.replay();
      graph.release();
    });
    expect(real).toEqual(model);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a pipeline forwards a large array, and ranks with nothing to do take part', async () => {
  const each = await ranksOf(4);
  await each(async (comm, rank) => {
    const data = fill(new Int32Array(1 << 20), rank);
    const graph = await recordGraph(comm, async (recorder) => {
      if (rank === 1 || rank === 2) await hccl.recv(recorder, data, { from: rank - 1 });
      if (rank < 2) await hccl.send(recorder, data, { to: rank + 1 });
    });
    await graph.replay();
    expect(data.findIndex((value, i) => value !== (rank === 3 ? 300 : 0) + i)).toBe(-1);
  });
});

test('replays take their places among other calls, and outlast a release', async () => {
  const each = await ranksOf(2);
  await each(async (comm, rank) => {
    const data = Int32Array.of(rank + 1);
    const graph = await recordGraph(comm, (recorder) => allReduce(recorder, data));
    const calls = [graph.replay(), allReduce(comm, [data]), graph.replay(), graph.replay()];
    graph.release();
    await Promise.all(calls);
    expect(data[0]).toBe(24);
  });
});

test('one rank alone replays too', async () => {
  const each = await ranksOf(1);
  await each((comm) => {
    const [a, b] = [Float32Array.of(0), Float32Array.of(0)];
    const graph = hccl.recordGraphSync(comm, (recorder) =>
      allReduceSync(recorder, [a, b], { op: 'avg', out: [new Float32Array(1), b] }),
    );
    [a[0], b[0]] = [3, 4];
    expect(graph.replaySync()).toEqual([Float32Array.of(3), Float32Array.of(4)]);
  });
});

test('a custom operator is recorded like any other', async () => {
  const { shift } = custom.defineOperator({
    name: 'shift',
    result: ({ rank, size, output }) => ({
      outputs: [custom.copyOf(output, (rank + 1) % size, 0)],
    }),
    run(schedule, { rank, size, input, output }) {
      const [previous, next] = [(rank + size - 1) % size, (rank + 1) % size];
      schedule.step(custom.send(previous, input), custom.recv(next, output));
    },
  });
  const each = await ranksOf(SIZE);
  await each(async (comm, rank) => {
    const data = new Int32Array(5);
    const graph = await recordGraph(comm, async (recorder) =>
      shift(recorder, await shift(recorder, data)),
    );
    fill(data, rank);
    expect(await graph.replay()).toEqual(fill(new Int32Array(5), (rank + 2) % SIZE));
  });
});
