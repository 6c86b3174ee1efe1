import * as hccl from '@hccl/ops';
import { describe, expect, test } from 'vitest';
import { defineKernel } from '../../../../packages/ccu/src/index.js';
import { shift, shiftByWriting } from '../custom/fixtures/operators.mjs';
import { numbered, useRanks } from './ranks.js';

const LENGTH = 8;
const HALVES = [4, 4];

const fixed = (rank) => numbered(rank, LENGTH, Int32Array);
function resizable(rank) {
  const array = new Int32Array(new ArrayBuffer(4 * LENGTH, { maxByteLength: 64 }));
  array.set(fixed(rank));
  return array;
}
const mine = (comm, x) => x.subarray(4 * comm.rank, 4 * comm.rank + 4);
const times = (factor) => () => Array.from({ length: LENGTH }, (_, i) => factor * (10 + 2 * i));
const ownHalf = (rank) => times(1)().splice(4 * rank, 4);
const ownHalfTwice = (rank) => [...ownHalf(rank), ...ownHalf(rank)];

/** Each follows an allReduce of `x`, which leaves `times(1)` on both ranks. */
const SECOND_CALLS = {
  allReduce: [(comm, x) => hccl.allReduce(comm, x), times(2)],
  'allReduce into another array': [
    (comm, x) => hccl.allReduce(comm, x, { out: new Int32Array(LENGTH) }),
    times(2),
  ],
  'allReduce of a record': [
    (comm, x) => hccl.allReduce(comm, { a: x.subarray(0, 3), b: x.subarray(3) }).then(() => x),
    times(2),
  ],
  broadcast: [(comm, x) => hccl.broadcast(comm, x), times(1)],
  'allGather in place': [(comm, x) => hccl.allGather(comm, mine(comm, x), { out: x }), times(1)],
  'allGatherV without counts': [(comm, x) => hccl.allGatherV(comm, mine(comm, x)), times(1)],
  reduceScatter: [
    (comm, x) => hccl.reduceScatter(comm, x),
    (rank) => ownHalf(rank).map((each) => 2 * each),
  ],
  scatter: [(comm, x) => hccl.scatter(comm, x), ownHalf],
  'allToAll in place': [(comm, x) => hccl.allToAll(comm, x, { out: x }), ownHalfTwice],
  'allToAllV in place': [
    (comm, x) => hccl.allToAllV(comm, x, { sendCounts: HALVES, recvCounts: HALVES, out: x }),
    ownHalfTwice,
  ],
  'allToAllV in place, without counts': [
    (comm, x) => hccl.allToAllV(comm, x, { sendCounts: HALVES, out: x }),
    ownHalfTwice,
  ],
  'allToAllVC in place': [
    (comm, x) => hccl.allToAllVC(comm, x, { counts: [4, 4, 4, 4], out: x }),
    ownHalfTwice,
  ],
  'a custom operator': [(comm, x) => shift(comm, x), times(1)],
};

/** Rank 0 makes all its calls before rank 1 makes any, so they queue. */
describe.each([undefined, 'AICPU_TS', 'CCU', 'CPU_TS'])('with the engine %s', (engine) => {
  const { each } = useRanks(2, { engine });

  const chain = (make, second, expected) =>
    each(async (comm, rank) => {
      const x = make(rank);
      const [, result] = await Promise.all([hccl.allReduce(comm, x), second(comm, x)]);
      expect([...result]).toEqual(expected(rank));
    });

  test.each(Object.keys(SECOND_CALLS))('%s reads what the call before it wrote', async (name) => {
    for (const make of [fixed, resizable]) await chain(make, ...SECOND_CALLS[name]);
  });

  test('so do a graph and an operator with resources', async () => {
    await chain(fixed, (comm, x) => shiftByWriting(comm, x), times(1));
    const arrays = [fixed(0), fixed(1)];
    const graphs = await each((comm, rank) =>
      hccl.recordGraph(comm, (recorder) =>
        SECOND_CALLS['allToAllV in place'][0](recorder, arrays[rank]),
      ),
    );
    await chain(
      (rank) => arrays[rank],
      (comm) => graphs[comm.rank].replay(),
      ownHalfTwice,
    );
  });

  test.skipIf(engine === 'CPU_TS')('so does a kernel that is released at once', async () => {
    const swap = (comm, x) => {
      const peer = 1 - comm.rank;
      const record = (k) =>
        k.together(() => {
          k.send(peer, k.input, LENGTH);
          k.recv(peer, k.output, LENGTH);
        });
      const kernel = hccl.registerKernel(
        comm,
        defineKernel({ name: 'swap', dtype: 'int32', parameters: {}, record }),
      );
      const launched = kernel.launch(x, { out: new Int32Array(LENGTH) });
      kernel.release();
      return launched;
    };
    for (const make of [fixed, resizable]) await chain(make, swap, times(1));
  });

  test('a long chain runs in order, on a resizable array and beside it', () =>
    each(async (comm, rank) => {
      const [x, y] = [resizable(rank), fixed(rank)];
      await Promise.all([x, x, y, x, y, y, x].map((array) => hccl.allReduce(comm, array)));
      expect([[...x], [...y]]).toEqual([times(8)(), times(4)()]);
    }));

  test('recvCountsOut is written in turn', () =>
    each(async (comm, rank) => {
      const recvCountsOut = new Int32Array(2);
      await Promise.all([
        hccl.allGatherV(comm, new Int32Array(7 + rank), { recvCountsOut }),
        hccl.allGatherV(comm, new Int32Array(4), { counts: HALVES, recvCountsOut }),
      ]);
      expect([...recvCountsOut]).toEqual(HALVES);
    }));

  test('objects, lists, options and counts are taken at the call', () =>
    each(async (comm, rank) => {
      const [x, y, value] = [fixed(rank), fixed(rank), { rank }];
      const [list, counts, options] = [[y], [...HALVES], { op: 'sum' }];
      const calls = [
        hccl.barrier(comm),
        hccl.allToAllV(comm, x, { sendCounts: counts, recvCounts: counts, out: x }),
        hccl.allReduce(comm, list, options),
        hccl.allGatherObject(comm, value),
      ];
      [list.length, counts[0], options.op, value.rank] = [0, 1, 'max', -1];
      expect((await Promise.all(calls))[3]).toEqual([{ rank: 0 }, { rank: 1 }]);
      expect([...x]).toEqual([0, 1].flatMap((from) => [...mine(comm, fixed(from))]));
      expect([...y]).toEqual(times(1)());
    }));
});

describe('comm.free', () => {
  const ranks = useRanks(2);

  test.each([
    ['allReduce', (comm, x) => hccl.allReduce(comm, x.subarray(2))],
    ['allReduce', (comm, x) => hccl.allReduce(comm, { x })],
    ['allReduce', (comm, x) => hccl.allReduce(comm, [fixed(0)], { out: [x] })],
    ['allGatherV', (comm, x) => hccl.allGatherV(comm, new Int32Array(4), { out: x })],
    ['shift', (comm, x) => shift(comm, x)],
    [
      'recv',
      (comm, x) => (comm.rank ? hccl.send(comm, x, { to: 0 }) : hccl.recv(comm, x, { from: 1 })),
    ],
    [
      'batchSendRecv',
      (comm, x) =>
        hccl.batchSendRecv(comm, [comm.rank ? { send: x, to: 0 } : { recv: x, from: 1 }]),
    ],
    ['replay', (_, __, graph) => graph.replay()],
  ])('is refused while %s has the array, on any communicator', async (operator, call) => {
    const arrays = await ranks.each((comm) => comm.alloc(Int32Array, LENGTH));
    const others = await ranks.each((comm) => comm.dup());
    const graphs = await ranks.each((_, rank) =>
      hccl.recordGraph(others[rank], (recorder) => hccl.allReduce(recorder, arrays[rank])),
    );
    const first = call(others[0], arrays[0], graphs[0]);
    expect(() => ranks.comms[0].free(arrays[0])).toThrow(`a call of ${operator} still has`);
    await Promise.all([first, call(others[1], arrays[1], graphs[1])]);
    await ranks.each((comm, rank) => (comm.free(arrays[rank]), others[rank].destroy()));
  });

  test('is allowed again after a call that failed', async () => {
    const [array] = await ranks.each((comm) =>
      comm.alloc(Int32Array, LENGTH).then((x) => x.fill(1)),
    );
    const others = await ranks.each((comm) => comm.dup());
    const call = hccl.allReduce(others[0], array);
    others[0].abort();
    await expect(call).rejects.toThrow('aborted');
    ranks.comms[0].free(array);
    expect(array[0]).toBe(0);
    await Promise.all(others.map((comm) => comm.destroy()));
  });
});

describe('calls that wait to copy a resizable array', () => {
  const ranks = useRanks(2);

  test.each([
    ['an abort', (comm) => comm.abort()],
    ['destroy', (comm) => comm.destroy()],
    ['the loss of the array', (_, x, peer) => (x.buffer.resize(0), hccl.allReduce(peer, fixed(1)))],
  ])('are rejected after %s', async (_, end) => {
    const [comm, peer] = await ranks.each((each) => each.dup());
    const x = resizable(0);
    const calls = [fixed(0), x, x].map((array) => hccl.allReduce(comm, array));
    const outcomes = Promise.allSettled([...calls, end(comm, x, peer)]);
    expect((await outcomes).slice(1, 3).map(({ status }) => status)).toEqual([
      'rejected',
      'rejected',
    ]);
    await Promise.allSettled([comm.destroy(), peer.destroy()]);
  });
});
