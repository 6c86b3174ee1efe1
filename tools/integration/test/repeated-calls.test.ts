import { allGather, allReduce, init, initAll } from '@hccl/ops';
import { afterAll, expect, test } from 'vitest';
import { useRanks } from './api/ranks.js';

// A repeated call skips its checks, so each of these changes something between two calls.
const alone = await init();
afterAll(() => alone.destroy());
const pair = useRanks(2);

/** The third such call is the first that skips them. */
async function twice(call) {
  await call();
  await call();
}

test('options that were changed in place count', async () => {
  const results = await pair.each(async (comm, rank) => {
    const data = Int32Array.of(2 + rank);
    const outs = [new Int32Array(1), new Int32Array(1), new Int32Array(1)];
    const options = { out: outs[0], op: 'sum' };
    await twice(() => allReduce(comm, data, options));
    const calls = [allReduce(comm, data, options)];
    calls.push(allReduce(comm, data, Object.assign(options, { out: outs[1] })));
    calls.push(allReduce(comm, data, Object.assign(options, { out: outs[2], op: 'prod' })));
    return (await Promise.all(calls)).map(([value]) => value);
  });
  expect(results).toEqual(Array(2).fill([5, 5, 6]));
});

test('new elements in the same array count', async () => {
  const [data, out] = [Int32Array.of(1), new Int32Array(1)];
  for (data[0] = 1; data[0] < 4; data[0]++) {
    expect([...(await allReduce(alone, data, { out }))]).toEqual([data[0]]);
  }
});

test('an option that was added or comes from a getter counts', async () => {
  const data = Int32Array.of(7);
  const out = new Int32Array(1);
  class Options {
    get out() {
      return out;
    }
  }
  await twice(() => allReduce(alone, data, {}));
  expect(await allReduce(alone, data, new Options())).toBe(out);
  await expect(allReduce(alone, data, { opp: undefined })).rejects.toThrow('no option "opp"');
  await expect(allReduce(alone, data, null)).rejects.toThrow('the options argument');
});

test('an option that is not enumerable counts, for its own call alone', async () => {
  const hidden = Object.defineProperty({}, 'op', { value: 'prod' });
  const results = await pair.each(async (comm, rank) => {
    const values = [];
    for (const options of [hidden, hidden, hidden, {}, {}, {}, hidden])
      values.push(...(await allReduce(comm, Uint8Array.of(2 + rank), options)));
    return values;
  });
  expect(results).toEqual(Array(2).fill([6, 6, 6, 5, 5, 5, 6]));
});

test('a getter that changes its mind does not change what later calls mean', async () => {
  const results = await pair.each(async (comm, rank) => {
    const values = [];
    for (let steady = 1; steady <= 4; steady++) {
      const reduce = (options) => allReduce(comm, new Int8Array(steady).fill(2 + rank), options);
      let reads = 0;
      await reduce({ op: 'min' });
      await reduce({
        get op() {
          return reads++ < steady ? 'min' : 'max';
        },
      });
      values.push((await reduce({ op: 'max' }))[0]);
    }
    return values;
  });
  expect(results).toEqual(Array(2).fill([3, 3, 3, 3]));
});

test('a call whose getter throws keeps its number', async () => {
  const comms = await initAll(2);
  const reduce = (comm, options = { op: 'sum' }) => allReduce(comm, Int32Array.of(1), options);
  await Promise.all(comms.map((comm) => twice(() => reduce(comm))));
  const broken = {
    get op() {
      throw new Error('mine');
    },
  };
  const calls = [reduce(comms[0], broken), reduce(comms[0]), reduce(comms[1])];
  const outcomes = await Promise.allSettled(calls);
  await Promise.allSettled(comms.map((comm) => comm.destroy()));
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(Array(3).fill('HCCL_E_PARA'));
});

test('each call without out gets an array of its own', async () => {
  const data = Int32Array.of(7);
  await twice(() => allGather(alone, data));
  expect(await allGather(alone, data)).not.toBe(await allGather(alone, data));
});

test.each(['data', 'out'])('%s is refused once it is detached or resized', async (which) => {
  const arrays = {
    data: new Int32Array(new ArrayBuffer(128, { maxByteLength: 256 })),
    out: new Int32Array(new ArrayBuffer(128, { maxByteLength: 256 })),
  };
  const call = () => allReduce(alone, arrays.data, { out: arrays.out });
  const { buffer } = arrays[which];
  await twice(call);
  buffer.resize(64);
  await expect(call()).rejects.toThrow('out has a length');
  buffer.resize(128);
  await call();
  structuredClone(buffer, { transfer: [buffer] });
  await expect(call()).rejects.toThrow('detached');
});
