import * as hccl from '@hccl/ops';
import { describe, expect, test } from 'vitest';
import { numbered, useRanks } from './ranks.js';

const f32 = (length) => new Float32Array(length);

function detached() {
  const array = f32(4);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

function shrunk() {
  const buffer = new ArrayBuffer(16, { maxByteLength: 16 });
  const array = new Float32Array(buffer, 0, 4);
  buffer.resize(0);
  return array;
}

const shifted = (length, by, outLength = length) => {
  const whole = f32(Math.max(length, outLength) + Math.abs(by));
  const [at, outAt] = [Math.max(0, -by), Math.max(0, by)];
  return [whole.subarray(at, at + length), { out: whole.subarray(outAt, outAt + outLength) }];
};

const twice = (array) => [array, array];

// Every rank makes the same mistake, so the communicator must stay usable.
const MISTAKES = [
  ['allReduce', () => [[1, 2]], /data is an Array; expected a typed array/],
  ['allReduce', () => [new DataView(new ArrayBuffer(4))], /data is a DataView/],
  ['allReduce', () => [new ArrayBuffer(4)], /data is an ArrayBuffer/],
  ['allReduce', () => [undefined], /data is undefined/],
  ['allReduce', () => [detached()], /data is detached/],
  ['allReduce', () => [shrunk()], /data is detached/],
  ['allReduce', () => [f32(0), { out: detached() }], /out is detached/],
  ['allReduce', () => [f32(4), { out: f32(5) }], /out has a length of 5 .* has 4/],
  ['allReduce', () => [f32(4), { out: new Int32Array(4) }], /out is an Int32Array.*Float32Array/],
  ['allReduce', () => [f32(4), { out: null }], /out is null/],
  ['allReduce', () => shifted(4, 1), /partly overlap/],
  ['allReduce', () => [f32(4), { op: 'mean' }], /op is "mean"; expected one of "sum"/],
  ['allReduce', () => [new Int32Array(4), { op: 'avg' }], /"avg" needs a float/],
  ['allReduce', () => [new Uint16Array(4)], /Uint16Array needs the dtype option/],
  ['allReduce', () => [f32(4), { dtype: 'fp16' }], /never converts/],
  ['allReduce', () => [f32(4), { dtype: 'float' }], /dtype is "float"/],
  ['allReduce', () => [new Uint8Array(4), { dtype: 'fp8e4m3' }], /moved but not reduced/],
  ['allReduce', () => [f32(4), { operation: 'sum' }], /no option "operation"/],
  ['allReduce', () => [f32(4), 'sum'], /options argument is "sum"/],
  ['allReduce', () => [f32(4), f32(4)], /options argument is a Float32Array/],
  ['allReduce', () => [f32(4), { algo: 'fastest' }], /fastest.*Ring/i],
  ['allReduce', () => [f32(4), { timeoutMs: -1 }], /timeoutMs is -1/],
  ['allReduce', () => [f32(4), { timeoutMs: NaN }], /timeoutMs is NaN/],
  ['allReduce', () => [f32(4), { signal: true }], /signal is true/],
  ['allReduce', () => [f32(4), { label: 3 }], /label is 3/],
  ['allReduce', () => [f32(4), { engine: 'GPU' }], /engine is "GPU"/],
  ['allReduce', () => [{ a: f32(1), b: [1] }], /data\["b"\] is an Array/],
  ['allReduce', () => [twice(f32(2))], /data\[0\] and data\[1\] overlap/],
  ['allReduce', () => [{ a: f32(1) }, { out: { b: f32(1) } }], /same keys/],
  ['broadcast', () => [f32(4), { root: 3 }], /root is 3; expected a whole number from 0 to 2/],
  ['broadcast', () => [f32(4), { root: '1' }], /root is "1"/],
  ['broadcast', () => [new Uint8Array(17), { dtype: 'int128' }], /whole number of int128/],
  ['reduce', () => [f32(4), { root: -1 }], /root is -1/],
  ['allGather', () => [f32(2), { out: f32(5) }], /length of 5 .* has 6/],
  ['allGather', () => shifted(2, -1, 6), /exactly this rank's block/],
  ['reduceScatter', () => [f32(4)], /does not divide among 3 ranks. Use reduceScatterV/],
  ['allToAll', () => [f32(4)], /Use allToAllV/],
  ['scatter', () => [null], /data (is null|may be null off the root only if out)/],
  ['allGatherV', () => [f32(2), { counts: [2, 2] }], /counts has 2 entries; expected 3/],
  ['allGatherV', () => [f32(2), { counts: [1, 1, 1] }], /length of 2 .* counts\[\d\] is 1/],
  ['allGatherV', () => [f32(2), { counts: [2, 2, 2], displs: [0, 1, 4] }], /0 and 1 overlap/],
  ['allGatherV', () => [f32(2), { counts: [2, 2, 2], out: f32(7) }], /counts sum to 6/],
  ['allGatherV', () => [f32(2), { recvCountsOut: new Int32Array(2) }], /recvCountsOut/],
  ['allGatherV', () => [f32(2), { algo: 'fastest' }], /fastest/],
  ['reduceScatterV', () => [f32(3)], /counts is undefined/],
  ['reduceScatterV', () => [f32(3), { counts: [1, -1, 3] }], /counts\[1\] is -1/],
  ['reduceScatterV', () => [f32(3), { counts: [1, 1, 1], displs: [0, 1, 3] }], /reach to 4/],
  ['allToAllV', () => [f32(4), { sendCounts: [1, 1, 1] }], /counts sum to 3/],
  ['allToAllV', () => [f32(3), { sendCounts: [1, 1, 1], recvCounts: [2, 2, 2] }], /sends itself/],
  ['allToAllVC', () => [f32(3), { counts: [1, 1, 1] }], /expected 9/],
  ['allGatherObject', () => [() => 1], /could not be cloned/],
  ['send', () => [f32(1)], /to is undefined/],
  ['recv', () => [f32(1), { from: 3 }], /from is 3/],
  ['batchSendRecv', () => [[{ send: f32(1), from: 0 }]], /no option "from"/],
  ['batchSendRecv', () => [[{}]], /items\[0\] is an Object/],
  ['batchSendRecv', () => [twice({ recv: f32(1), from: 0 })], /overlap/],
];

describe('a bad argument', () => {
  const ranks = useRanks(3);

  test.each(MISTAKES)('%s: %#', async (operator, args, message) => {
    await ranks.each(async (comm, rank) => {
      const error = await hccl[operator](comm, ...args()).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(hccl.HcclError);
      expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: false });
      expect(error.message).toMatch(message);
      expect([...(await hccl.allReduce(comm, numbered(rank, 2)))]).toEqual([30, 33]);
    });
  });

  test('that is no communicator rejects, or throws from a Sync call', async () => {
    await expect(hccl.barrier(Promise.resolve())).rejects.toThrow(/a Promise.*await init/);
    expect(() => hccl.allReduceSync(undefined, f32(1))).toThrow(/expected a communicator/);
  });

  test('to split is refused too', async () => {
    await ranks.each(async (comm) => {
      await expect(comm.split({ color: 0.5 })).rejects.toThrow(/color is 0.5/);
      await expect(comm.split()).rejects.toThrow(/color is undefined/);
      await hccl.barrier(comm);
    });
  });
});

test('a Sync call among ranks of one thread says why, and the async form still works', async () => {
  const comms = await hccl.initAll(2);
  expect(() => hccl.barrierSync(comms[0])).toThrow(/rank 1 lives on this thread.*async form/);
  expect(() => hccl.sendSync(comms[1], f32(1), { to: 0 })).toThrow(/rank 0 lives on this thread/);
  await Promise.all(comms.map((comm) => hccl.barrier(comm).then(() => comm.destroy())));
});

test('an out that proves too small for exchanged counts fails every rank and stays intact', async () => {
  const comms = await hccl.initAll(3);
  const whole = f32(12).fill(-1);
  const errors = await Promise.all(
    comms.map(async (comm) => {
      const out = comm.rank === 1 ? whole.subarray(0, 5) : f32(6);
      const work = hccl.allGatherV(comm, f32(2), { out }).then(() => hccl.barrier(comm));
      return work.catch((error) => error).finally(() => comm.destroy());
    }),
  );
  for (const error of errors) expect(error).toMatchObject({ code: 'HCCL_E_PARA', ranks: [1] });
  expect(whole).toEqual(f32(12).fill(-1));
});

test.each([
  [{ size: 0 }, /size is 0/],
  [{ rank: 2, size: 2 }, /rank is 2/],
  [{ rank: 0 }, /`size` .* is missing/],
  [{ ranks: 2 }, /no option "ranks"/],
  [{ rank: 0, size: 2, rootInfo: 'hccl-root-1:e30' }, /not a text from createRootInfo/],
  [{ algo: 'fastest' }, /fastest/],
  [{ bufferSize: 0.5 }, /bufferSize/],
])('init(%j) is refused', async (options, message) => {
  await expect(hccl.init(options)).rejects.toThrow(message);
});
