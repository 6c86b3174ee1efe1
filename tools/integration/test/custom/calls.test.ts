import { allReduce, type Communicator, initAll, recordGraph } from '@hccl/ops';
import { operatorInfo } from '@hccl/ops/plan';
import * as c from '@hccl/ops/custom';
import { describe, expect, onTestFinished, test } from 'vitest';
import { numbered, useRanks } from '../api/ranks.js';
import { addPrevious, shift, shiftByWriting, total, visit } from './fixtures/operators.mjs';
import { writesBeyond } from './fixtures/wrong.mjs';

const copying = {
  result: ({ rank, output }) => ({ outputs: [c.copyOf(output, rank)] }),
  run: (schedule, { input, output }) => schedule.step(c.localCopy(output, input)),
};
const define = (more) => c.defineOperator({ name: 'mine', ...copying, ...more }).mine;

describe('on three ranks', () => {
  const ranks = useRanks(3);

  test('a shape is planned once, and the context is kept', async () => {
    const seen = { runs: 0, contexts: 0 };
    const mine = define({
      parameters: { list: [1] },
      context: () => seen.contexts++,
      run: (schedule, call) => void (seen.runs++, copying.run(schedule, call)),
    });
    const call = (count, list) => ranks.each((comm) => mine(comm, numbered(0, count), { list }));
    await call(4, [1, 2]);
    const { runs, contexts } = seen;
    await call(4, Int32Array.of(1, 2));
    expect(seen).toEqual({ runs, contexts });
    await call(4, [12]);
    await call(5, [12]);
    expect(seen).toEqual({ runs: runs + 6, contexts });
  });

  test('two operators of one name keep their own plans', async () => {
    const [half, whole] = [define({ outputCount: () => 2, run() {} }), define({})];
    const lengths = async (comm) => [
      await half(comm, numbered(0, 4)),
      await whole(comm, numbered(0, 4)),
    ];
    expect((await ranks.each(lengths))[0].map(({ length }) => length)).toEqual([2, 4]);
  });

  const data = numbered(0, 4);
  const running = (run, more) => (comm) => define({ run, ...more })(comm, data);
  const peer = ({ rank, size }) => (rank + 1) % size;
  // prettier-ignore
  test.each([
    ['by must be whole', (comm) => shift(comm, data, { by: 0.5 })],
    ['by is "1"; expected a number', (comm) => shift(comm, data, { by: '1' })],
    ['there is no option "op"', (comm) => shift(comm, data, { op: 'max' })],
    ['op is "min"; expected one of "sum", "max", "avg"', (comm) => total(comm, data, { op: 'min' })],
    ['needs a float type', (comm) => total(comm, new Int32Array(1), { op: 'avg' })],
    ['root is 3', (comm) => total(comm, data, { root: 3 })],
    ['expected one of Halves, Default', (comm) => total(comm, data, { algo: 'ring' })],
    ['expected a typed array', (comm) => shift(comm, [1])],
    ['data and out overlap', (comm) => shift(comm, data, { out: data })],
    ['data and out overlap', (comm) => shiftByWriting(comm, data, { out: data })],
    ['the result has 4', (comm) => shift(comm, data, { out: new Float32Array(5) })],
    ['resizable buffer', (comm) => shiftByWriting(comm, new Uint8Array(new ArrayBuffer(4, { maxByteLength: 8 })))],
    ['nothing is registered under "table"', (comm) => visit(comm, data)],
    ['Raise HCCL_BUFFSIZE', running(() => {}, { resources: () => ({ staging: 2 ** 32 }) })],
    ['mine: oops', running(() => { throw new Error('oops'); })],
    ['must not be async', running(async () => {})],
    ['has false for a task', running((s) => s.step(false))],
    ['names the rank itself', running((s, { rank, input }) => s.step(c.send(rank, input)))],
    ['there is no rank 3', running((s, { input }) => s.step(c.send(3, input)))],
    ['writes to data', running((s, { input, output }) => s.step(c.localCopy(input, output)))],
    ['out[1..5) lies outside out[0..4)', running((s, { input, output }) => s.step(c.localCopy(c.part(output, 1, 4), input)))],
    ['among its channels', running((s, call) => s.step(c.fence(peer(call))))],
    ['needs resources', running((s) => s.step(c.threadNotifyWait(0)))],
    ['only the first thread', running((_, call, { threads }) => threads[1].step(c.send(peer(call), [])), { resources: () => ({ threads: 2 }) })],
    ['from 0 to 31', running((s) => s.step(c.threadNotifyRecord(32)), { resources: () => ({}) })],
  ])('a refusal that says %j leaves the communicator usable', async (reason, call) => {
    for (const error of await ranks.each((comm) => call(comm).catch((error) => error))) {
      expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: false });
      expect(error.message).toContain(reason);
    }
    const shifted = await ranks.each((comm, rank) => shift(comm, numbered(rank, 2)));
    expect(shifted).toEqual([2, 0, 1].map((rank) => numbered(rank, 2)));
  });

  test('a graph replays an operator of messages, and refuses one with resources', async () => {
    const results = await ranks.each(async (comm, rank) => {
      const data = new Float32Array(3);
      const graph = await recordGraph(comm, async (comm) => total(comm, await shift(comm, data)));
      data.set(numbered(rank, 3));
      await expect(recordGraph(comm, (comm) => addPrevious(comm, data))).rejects.toThrow(
        'addPrevious cannot be recorded',
      );
      return graph.replay();
    });
    expect(results).toEqual(Array(3).fill(Float32Array.of(30, 33, 36)));
  });

  test('registered memory is listed, checked and let go', async () => {
    await ranks.each(async (comm, rank) => {
      const table = new Float32Array(rank + 1);
      await c.registerMemory(comm, 'table', table);
      await c.registerMemory(comm, 'counters', new Int32Array(1));
      await expect(visit(comm, table.subarray(0, 1))).rejects.toThrow('"counters" is int32');
      const replacing = c.registerMemory(comm, 'counters', table.subarray(0, 1));
      await expect(visit(comm, new Float32Array(1))).rejects.toThrow('Await registerMemory');
      await replacing;
      await expect(visit(comm, new Float32Array(1))).rejects.toThrow('overlap');
      c.unregisterMemory(comm, 'counters');
      expect(c.registeredMemory(comm, 2)).toEqual([{ tag: 'table', dtype: 'fp32', count: 3 }]);
    });
  });
});

/** The errors of a job in which each rank makes its call and then another. */
async function failuresOf(size: number, call: (comm: Communicator) => Promise<unknown>) {
  const comms = await initAll(size);
  onTestFinished(async () => void (await Promise.allSettled(comms.map((comm) => comm.destroy()))));
  const work = async (comm: Communicator) => {
    await call(comm).catch((error) => (error.fatal ? Promise.reject(error) : undefined));
    await allReduce(comm, new Float32Array(1));
  };
  return Promise.all(comms.map((comm) => work(comm).catch((error) => error)));
}

describe('ranks that disagree get the mismatch error', () => {
  const data = numbered(0, 4);
  const reordered = c.defineOperator({
    ...operatorInfo(shift).planner.definition,
    run: (schedule, { rank, size, input, output }) =>
      schedule.step(c.send((rank + size - 1) % size, input), c.recv((rank + 1) % size, output)),
  }).shift;

  // prettier-ignore
  test.each([
    ['by is 1 on ranks 0 and 1 but 4 on rank 2', (comm, odd) => shift(comm, data, { by: odd ? 4 : 1 })],
    ['count is 4 on', (comm, odd) => shiftByWriting(comm, odd ? data.subarray(1) : data)],
    ['operator is shiftByWriting on', (comm, odd) => (odd ? shift : shiftByWriting)(comm, data)],
    ['definition is ', (comm, odd) => (odd ? reordered : shift)(comm, data)],
    ['refused call 1', (comm, odd) => addPrevious(comm, odd ? null : data)],
  ])('%s', async (reason, call) => {
    for (const error of await failuresOf(3, (comm) => call(comm, comm.rank === 2))) {
      expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: true, ranks: [2] });
      expect(error.message).toContain(reason);
    }
  });
});

test("a write past the end of a peer's array fails the job and changes nothing beside it", async () => {
  const rooms = [new Float32Array(6), new Float32Array(6)];
  const errors = await failuresOf(2, (comm) =>
    writesBeyond(comm, numbered(1, 4), { out: rooms[comm.rank].subarray(0, 4) }),
  );
  for (const error of errors) {
    expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: true, ranks: [1] });
    expect(error.message).toContain('memory that its peer has not exposed');
  }
  expect(rooms[0]).toEqual(new Float32Array(6));
});

// prettier-ignore
test.each([
  ['the name is "my op"', { name: 'my op' }],
  ['is taken by "allReduce"', { name: 'all_reduce' }],
  ['has no field "inplace"', { inplace: true }],
  ['result is undefined; expected a function', { result: undefined }],
  ['is taken by "label"', { parameters: { label: 'x' } }],
  ['size is null; expected a number, a string', { parameters: { size: null } }],
  ['is taken by "Default"', { algorithms: [{ name: 'default', run() {} }] }],
  ['Leave out window or resources', { window: () => 1, resources: () => ({}) }],
  ['needs resources', { memory: ['table'] }],
])('defineOperator refuses a definition where %s', (reason, more) => {
  expect(() => define(more)).toThrow(reason);
});

// prettier-ignore
test.each([
  ['the operator is "send"', 'send', {}],
  ['is taken by "Mesh"', 'allReduce', { name: 'fullmesh' }],
  ['is taken by "Leaders"', 'gather', { name: 'Leaders' }],
  ['when is true; expected a function', 'allReduce', { when: true }],
])('registerAlgorithm refuses where %s', (reason, operator, more) => {
  expect(() => c.registerAlgorithm(operator, { name: 'Mine', run() {}, ...more })).toThrow(reason);
  expect(c.registeredAlgorithms()).not.toContainEqual(expect.objectContaining({ operator, name: more.name ?? 'Mine' }));
});
