import { afterAll, beforeAll, expect, test } from 'vitest';
import * as hccl from '../src/index.js';
import { newComms, newStream, ok, onEach, range } from './support.js';

const { HCCL_DATA_TYPE_INT32: INT32, HCCL_REDUCE_SUM: SUM, HCCL_E_PARA, HCCL_E_PTR } = hccl;
const RANKS = range(3);
const LENGTH = 12;
const SPARE = -1;

let comms: hccl.HcclComm[];
let destroy: () => Promise<void>;
beforeAll(async () => void (comms = await newComms(3, (cleanUp) => (destroy = cleanUp))));
afterAll(() => destroy());

const at = (rank: number, i: number) => 100 * (rank + 1) + i;
const sumAt = (i: number) => at(0, i) + at(1, i) + at(2, i);
const run = (rank: number, from: number, count: number) =>
  range(count).map((i) => at(rank, from + i));
const item = (sendRecvType, buf, count, remoteRank) => ({
  sendRecvType,
  buf,
  count,
  dataType: INT32,
  remoteRank,
});
const MATRIX = [1, 0, 2, 3, 1, 1, 0, 2, 2];

// Each row has the call, and the start of a rank's output. The rest must stay untouched.
const OPERATORS = {
  HcclAllReduce: [(r, s, d) => [s, d, 2, INT32, SUM], () => [0, 1].map(sumAt)],
  HcclReduce: [
    (r, s, d) => [s, r === 1 ? d : null, 2n, INT32, hccl.HCCL_REDUCE_MAX, 1],
    (r) => (r === 1 ? run(2, 0, 2) : []),
  ],
  HcclBroadcast: [
    (r, s, d) => [r === 2 ? s : d, 3, INT32, 2],
    (r) => (r === 2 ? [] : run(2, 0, 3)),
  ],
  HcclScatter: [(r, s, d) => [r === 1 ? s : null, d, 2, INT32, 1], (r) => run(1, 2 * r, 2)],
  HcclAllGather: [(r, s, d) => [s, d, 2, INT32], () => RANKS.flatMap((from) => run(from, 0, 2))],
  HcclAllGatherV: [
    (r, s, d) => [s, [2, 0, 1][r], d, BigUint64Array.of(2n, 0n, 1n, 9n), [2, 99, 0], INT32],
    () => [at(2, 0), SPARE, ...run(0, 0, 2)],
  ],
  HcclReduceScatter: [(r, s, d) => [s, d, 2, INT32, SUM], (r) => [2 * r, 2 * r + 1].map(sumAt)],
  HcclReduceScatterV: [
    (r, s, d) => [s, [1, 2, 3], [9, 0, 4], d, r + 1, INT32, hccl.HCCL_REDUCE_MIN],
    (r) => run(0, [9, 0, 4][r], r + 1),
  ],
  HcclAlltoAll: [
    (r, s, d) => [s, 2, INT32, d, 2, INT32],
    (r) => RANKS.flatMap((from) => run(from, 2 * r, 2)),
  ],
  HcclAlltoAllV: [
    (r, s, d) => [
      s,
      [1, 2, 3],
      [8, 4, 0],
      INT32,
      d,
      [r + 1, r + 1, r + 1],
      [2 * r + 2, r + 1, 0],
      INT32,
    ],
    (r) => [2, 1, 0].flatMap((from) => run(from, 8 - 4 * r, r + 1)),
  ],
  HcclAlltoAllVC: [
    (r, s, d) => [s, MATRIX, INT32, d, INT32],
    (r) =>
      [
        [at(0, 0), ...run(1, 0, 3)],
        [at(1, 3), ...run(2, 0, 2)],
        [...run(0, 1, 2), at(1, 4), ...run(2, 2, 2)],
      ][r],
  ],
  HcclBatchSendRecv: [
    (r, s, d) => [
      [item(hccl.HCCL_RECV, d, 2, (r + 2) % 3), item(hccl.HCCL_SEND, s, 2, (r + 1) % 3), null],
      2,
    ],
    (r) => run((r + 2) % 3, 0, 2),
  ],
  HcclBarrier: [() => [], () => []],
};

test.each(Object.keys(OPERATORS))(
  '%s works on buffers that are longer than needed',
  async (name) => {
    const [argumentsOf, startOf] = OPERATORS[name];
    const inputs = RANKS.map((rank) => Int32Array.from(run(rank, 0, LENGTH)));
    const outputs = RANKS.map(() => new Int32Array(LENGTH).fill(SPARE));
    const results = await onEach(comms, (rank, ...last) =>
      hccl[name](...argumentsOf(rank, inputs[rank], outputs[rank]), ...last),
    );
    results.forEach(ok);
    for (const rank of RANKS) {
      expect([...outputs[rank]]).toEqual(range(LENGTH).map((i) => startOf(rank)[i] ?? SPARE));
      expect([...inputs[rank]]).toEqual(run(rank, 0, LENGTH));
    }
  },
);

// Name, number, bytes, and the bits of 1, 2, 3 and their product.
const REDUCED = [
  ['INT8', 0, 1],
  ['INT16', 1, 2],
  ['INT32', 2, 4],
  ['INT64', 5, 8],
  ['UINT64', 6, 8],
  ['UINT8', 7, 1],
  ['UINT16', 8, 2],
  ['UINT32', 9, 4],
  ['FP16', 3, 2, [0x3c00, 0x4000, 0x4200, 0x4600]],
  ['BFP16', 11, 2, [0x3f80, 0x4000, 0x4040, 0x40c0]],
  ['FP32', 4, 4, [0x3f800000, 0x40000000, 0x40400000, 0x40c00000]],
  ['FP64', 10, 8, [0x3ff0n << 48n, 0x4000n << 48n, 0x4008n << 48n, 0x4018n << 48n]],
];

test.each(REDUCED)(
  '%s is %i, whatever the array',
  async (name, dataType, bytes, bits = [1, 2, 3, 6]) => {
    expect(hccl[`HCCL_DATA_TYPE_${name}`]).toBe(dataType);
    const memory = RANKS.map((rank) => BigUint64Array.of(7n, BigInt(bits[rank]), 7n));
    const pointers = [
      new DataView(memory[0].buffer, 8),
      new Int8Array(memory[1].buffer, 8),
      new Float64Array(memory[2].buffer, 8),
    ];
    const results = await onEach(comms, (r, ...last) =>
      hccl.HcclAllReduce(
        pointers[r],
        pointers[r],
        8 / bytes,
        dataType,
        hccl.HCCL_REDUCE_PROD,
        ...last,
      ),
    );
    results.forEach(ok);
    for (const each of memory) expect([...each]).toEqual([7n, BigInt(bits[3]), 7n]);
  },
);

test.each(['INT8', 'INT16', 'INT32', 'INT64'])('%s is signed, unlike its twin', async (name) => {
  for (const [prefix, largest] of [
    ['', 1],
    ['U', 255],
  ]) {
    const memory = [1, 255, 0].map((byte) => new Uint8Array(8).fill(byte));
    const type = hccl[`HCCL_DATA_TYPE_${prefix}${name}`];
    await onEach(comms, (r, ...last) =>
      hccl.HcclAllReduce(memory[r], memory[r], 1, type, hccl.HCCL_REDUCE_MAX, ...last),
    );
    expect(memory[2][0]).toBe(largest);
  }
});

test.each([
  ['INT128', 12, 16],
  ['HIF8', 14, 1],
  ['FP8E4M3', 15, 1],
  ['FP8E5M2', 16, 1],
  ['FP8E8M0', 17, 1],
])('%s is %i, and only moved', async (name, dataType, bytes) => {
  expect(hccl[`HCCL_DATA_TYPE_${name}`]).toBe(dataType);
  const memory = RANKS.map((rank) => new Uint8Array(40).fill(rank + 1));
  for (const comm of comms) {
    expect(hccl.HcclAllReduce(memory[0], memory[0], 1, dataType, SUM, comm, newStream())).toBe(
      hccl.HCCL_E_NOT_SUPPORT,
    );
  }
  (
    await onEach(comms, (r, ...last) =>
      hccl.HcclBroadcast(memory[r].buffer, 2, dataType, 0, ...last),
    )
  ).forEach(ok);
  expect([...memory[2]]).toEqual(range(40).map((i) => (i < 2 * bytes ? 1 : 3)));
});

test('a gather works in place, and no elements need no buffer', async () => {
  const all = RANKS.map((rank) => Int32Array.from(RANKS, (i) => (i === rank ? at(rank, 0) : 0)));
  (
    await onEach(comms, (r, ...last) =>
      hccl.HcclAllGather(all[r].subarray(r), all[r], 1, INT32, ...last),
    )
  ).forEach(ok);
  expect([...all[1]]).toEqual([100, 200, 300]);
  (
    await onEach(comms, (r, ...last) => hccl.HcclAllReduce(null, null, 0, INT32, SUM, ...last))
  ).forEach(ok);
});

const x = new Int32Array(LENGTH);
const ones = [1, 1, 1];
test.each([
  ['HcclAllReduce', [null, x, 1, INT32, SUM], HCCL_E_PTR, 'sendBuf is null'],
  ['HcclAllReduce', [x, [1], 1, INT32, SUM], HCCL_E_PARA, 'recvBuf is [ 1 ]; expected a typed'],
  [
    'HcclAllReduce',
    [x, x, 13, INT32, SUM],
    HCCL_E_PARA,
    'has 48 bytes, but 13 elements of int32 need 52',
  ],
  ['HcclAllReduce', [x, x, -1, INT32, SUM], HCCL_E_PARA, 'count is -1'],
  ['HcclAllReduce', [x, x, 1, 13, SUM], HCCL_E_PARA, 'dataType is 13'],
  ['HcclAllReduce', [x, x, 1, INT32, 4], HCCL_E_PARA, 'op is 4'],
  ['HcclBroadcast', [new Uint8Array(x.buffer, 1), 1, INT32, 0], HCCL_E_PARA, 'starts at byte 1'],
  [
    'HcclBroadcast',
    [x, 1, INT32, 3],
    HCCL_E_PARA,
    'root is 3; expected a whole number from 0 to 2',
  ],
  ['HcclAllGatherV', [x, 1, x, null, RANKS, INT32], HCCL_E_PTR, 'recvCounts is null'],
  ['HcclAllGatherV', [x, 1, x, ones, [0, 1], INT32], HCCL_E_PARA, 'an array of 3 or more'],
  ['HcclReduceScatterV', [x, ones, RANKS, x, 2, INT32, SUM], HCCL_E_PARA, 'recvCount is 2'],
  ['HcclAlltoAll', [x, 1, INT32, x, 2, INT32], HCCL_E_PARA, 'expected sendCount, 1'],
  ['HcclAlltoAllVC', [x, MATRIX, INT32, x, 4], HCCL_E_PARA, 'recvType is 4'],
  ['HcclSend', [x, 1, INT32, 7], HCCL_E_PARA, 'peerRank is 7'],
  ['HcclBatchSendRecv', [[item(2, x, 1, 0)], 1], HCCL_E_PARA, 'items[0].sendRecvType is 2'],
])('%s refuses at once, and the communicator lives on (%#)', async (name, given, code, message) => {
  for (const comm of comms) {
    expect(hccl[name](...given, comm, newStream())).toBe(code);
    expect(hccl.aclGetRecentErrMsg()).toMatch(new RegExp(`^${name}: `));
    expect(hccl.aclGetRecentErrMsg()).toContain(message);
  }
  (await onEach(comms, (_, ...last) => hccl.HcclBarrier(...last))).forEach(ok);
});

test('no function throws, whatever it is given', async () => {
  const calls = Object.entries(hccl).filter(([name]) =>
    /^(Hccl(?!GetErrorString)|aclrt)/.test(name),
  );
  expect(calls).toHaveLength(30);
  for (const [name, call] of calls) {
    const waits = /Init|RootInfo|CreateSub|Destroy|Synchronize/.test(name);
    for (const bad of [undefined, null, Symbol(), 'text', -1, Object.freeze({})]) {
      const result = call(...Array(10).fill(bad));
      expect(result instanceof Promise, name).toBe(waits);
      expect([HCCL_E_PARA, HCCL_E_PTR], name).toContain(await result);
    }
  }
});

test('every result has its number and its own words', () => {
  const names =
    'PARA PTR MEMORY INTERNAL NOT_SUPPORT NOT_FOUND UNAVAIL SYSCALL TIMEOUT OPEN_FILE_FAILURE TCP_CONNECT TCP_TRANSFER NETWORK AGAIN REMOTE SUSPENDING OOM';
  const codes = names.split(' ').map((name) => hccl[`HCCL_E_${name}`]);
  expect(codes).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 19, 20, 21, 22, 24]);
  expect(new Set([0, 12, ...codes].map(hccl.HcclGetErrorString)).size).toBe(19);
});
