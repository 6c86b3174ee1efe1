import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import * as hccl from '../src/index.js';
import { newComms, newStream, ok, onEach, valueOf } from './support.js';

const { HCCL_DATA_TYPE_INT32: INT32, HCCL_REDUCE_SUM: SUM, HCCL_E_PARA } = hccl;
const synchronize = (...streams) => Promise.all(streams.map(hccl.aclrtSynchronizeStream));
const add = (x, comm, stream, count = 1) =>
  hccl.HcclAllReduce(x, x, count, INT32, SUM, comm, stream);
const asyncError = (comm) => valueOf((box) => hccl.HcclGetCommAsyncError(comm, box));

test('a stream orders work across communicators', async () => {
  const [first, second] = [await newComms(2), await newComms(2)];
  const [relay, source, sink] = [newStream(), newStream(), newStream()];
  const [passing, arrived] = [Int32Array.of(0), Int32Array.of(0)];
  ok(hccl.HcclRecv(passing, 1, INT32, 1, first[0], relay));
  ok(hccl.HcclSend(passing, 1, INT32, 1, second[0], relay));
  ok(hccl.HcclRecv(arrived, 1, INT32, 0, second[1], sink));
  await sleep(100);
  ok(hccl.HcclSend(Int32Array.of(42), 1, INT32, 0, first[1], source));
  (await synchronize(relay, source, sink)).forEach(ok);
  expect(arrived[0]).toBe(42);
});

test.each([
  ['collectives', (x, r, ...last) => hccl.HcclBroadcast(x, 1, INT32, 0, ...last)],
  [
    'transfers',
    (x, r, ...last) => (r ? hccl.HcclRecv : hccl.HcclSend)(x, 1, INT32, 1 - r, ...last),
  ],
])('%s pair up in the order of asking, though one of their streams is held up', async (_, move) => {
  const [comms, gate] = [await newComms(2), await newComms(2)];
  const [slow, fast, other] = [newStream(), newStream(), newStream()];
  const got = [Int32Array.of(0), Int32Array.of(0)];
  ok(hccl.HcclBarrier(gate[0], slow));
  ok(move(Int32Array.of(1), 0, comms[0], slow));
  ok(move(Int32Array.of(2), 0, comms[0], fast));
  ok(hccl.HcclBarrier(gate[1], other));
  for (const each of got) ok(move(each, 1, comms[1], other));
  (await synchronize(slow, fast, other)).forEach(ok);
  expect(got.map(([value]) => value)).toEqual([1, 2]);
});

test('a long queue keeps its order, and copies its counts', async () => {
  const comms = await newComms(2);
  const values = [Int32Array.of(1, 0), Int32Array.of(0, 0)];
  const results = await onEach(comms, (rank, comm, stream) => {
    for (let i = 0; i < 2000; i++) ok(hccl.HcclBarrier(comm, stream));
    for (let i = 0; i < 10; i++) ok(add(values[rank], comm, stream));
    const counts = [1, 1];
    const mine = Int32Array.of(rank);
    const result = hccl.HcclAllGatherV(
      mine,
      1,
      new Int32Array(2),
      counts,
      [0, 1],
      INT32,
      comm,
      stream,
    );
    counts.fill(9);
    return result;
  });
  results.forEach(ok);
  expect(values.map(([value]) => value)).toEqual([512, 512]);
});

test('a failure shows at synchronise and in the async error, and stops what is behind it', async () => {
  const [comms, behind] = [await newComms(2), await newComms(2)];
  const streams = [newStream(), newStream()];
  const [innocent, untouched] = [newStream(), Int32Array.of(5)];
  expect(asyncError(comms[0])).toBe(0);
  for (const rank of [0, 1]) ok(add(new Int32Array(4), comms[rank], streams[rank], 2 + rank));
  ok(add(untouched, behind[0], streams[0]));
  ok(add(Int32Array.of(1), behind[1], innocent));

  expect(await synchronize(...streams)).toEqual([HCCL_E_PARA, HCCL_E_PARA]);
  expect(hccl.aclGetRecentErrMsg()).toMatch(/count/);
  expect(await synchronize(innocent)).toEqual([hccl.HCCL_E_REMOTE]);
  expect(hccl.aclGetRecentErrMsg()).toMatch(/earlier work on its stream failed/);
  expect(untouched[0]).toBe(5);
  expect(comms.map(asyncError)).toEqual([HCCL_E_PARA, HCCL_E_PARA]);
  expect(await synchronize(...streams)).toEqual([0, 0]);
});

test('the next call of a rank that refused never pairs with the earlier one of another', async () => {
  const comms = await newComms(2);
  const results = await onEach(comms, (rank, comm, stream) => {
    if (rank === 0) expect(add(null, comm, stream)).toBe(hccl.HCCL_E_PTR);
    return add(Int32Array.of(1), comm, stream);
  });
  expect(results).toEqual([HCCL_E_PARA, HCCL_E_PARA]);
  expect(hccl.aclGetRecentErrMsg()).toContain('HcclAllReduce: sendBuf is null');
});

test('buffers that partly overlap are refused at synchronise', async () => {
  const x = new Int32Array(4);
  const results = await onEach(await newComms(1), (_, ...last) =>
    hccl.HcclAllReduce(x, x.subarray(1), 2, INT32, SUM, ...last),
  );
  expect([results, hccl.aclGetRecentErrMsg()]).toEqual([
    [HCCL_E_PARA],
    expect.stringContaining('overlap'),
  ]);
});

test('destroying waits for queued work, and ends the handle', async () => {
  const comms = await newComms(2);
  const [streams, values] = [comms.map(newStream), [Int32Array.of(1), Int32Array.of(2)]];
  ok(add(values[0], comms[0], streams[0]));
  const destroying = hccl.HcclCommDestroy(comms[0]);
  await sleep(50);
  ok(add(values[1], comms[1], streams[1]));
  ok(await destroying);
  expect(values[0][0]).toBe(3);
  ok(await hccl.aclrtDestroyStream(streams[1]));
  expect(hccl.HcclBarrier(comms[0], streams[0])).toBe(HCCL_E_PARA);
  expect(hccl.aclGetRecentErrMsg()).toContain('comm is destroyed');
  expect(await synchronize(streams[1])).toEqual([HCCL_E_PARA]);
  expect(hccl.aclGetRecentErrMsg()).toContain('stream is destroyed');
});
