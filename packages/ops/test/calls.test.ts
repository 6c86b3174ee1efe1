// What a call checks, and what it then asks of the plugin.
import { HcclError } from '@hcomm/plugin-api';
import { describe, expect, test } from 'vitest';
import { copyOf, defineOperator, localCopy } from '../src/custom/api.js';
import * as hccl from '../src/index.js';
import { recorded } from './support.js';

const floats = (length = 4) => new Float32Array(length);
const shared = floats(8);

test.each<[RegExp, (comm: hccl.Communicator) => Promise<unknown>]>([
  [/there is no option "opp"/, (comm) => hccl.allReduce(comm, floats(), { opp: 1 } as never)],
  [
    /there is no option "out"/,
    (comm) => hccl.broadcast(comm, floats(), { out: floats() } as never),
  ],
  [/op "avg" needs a float type/, (comm) => hccl.allReduce(comm, new Int32Array(1), { op: 'avg' })],
  [/needs the dtype option/, (comm) => hccl.reduce(comm, new Uint16Array(1))],
  [/root is 2; expected .* 0 to 1/, (comm) => hccl.gather(comm, floats(), { root: 2 })],
  [
    /length of 4 elements, but the result has 8/,
    (comm) => hccl.allGather(comm, floats(), { out: floats() }),
  ],
  [
    /does not divide among 2 ranks. Use reduceScatterV/,
    (comm) => hccl.reduceScatter(comm, floats(3)),
  ],
  [/does not divide among 2 ranks. Use allToAllV/, (comm) => hccl.allToAll(comm, floats(3))],
  [/partly overlap/, (comm) => hccl.allGather(comm, shared.subarray(4), { out: shared })],
  [/counts\[0\] is 3/, (comm) => hccl.allGatherV(comm, floats(), { counts: [3, 3] })],
  [/its counts sum to 2/, (comm) => hccl.allToAllV(comm, floats(), { sendCounts: [1, 1] })],
  [/unknown algorithm "fast"/, (comm) => hccl.barrier(comm, { algo: 'fast' })],
  [/CPU_TS is fixed/, (comm) => hccl.barrier(comm, { engine: 'CPU_TS' })],
])('refuses before it launches: %s', async (message, call) => {
  const { comm, log } = await recorded();
  await expect(call(comm)).rejects.toThrow(message);
  expect(log).toMatchObject({ calls: [], phases: [], refusals: [expect.stringMatching(message)] });
});

test('only Sync calls may block, also when they repeat an async one', async () => {
  const { comm, log } = await recorded();
  const data = floats();
  await hccl.allReduce(comm, data);
  hccl.allReduceSync(comm, data);
  await hccl.allReduce(comm, data);
  hccl.sendSync(comm, data, { to: 1 });
  await hccl.recv(comm, data, { from: 1 });
  expect(log.calls.map(({ blocking }) => blocking)).toEqual([false, true, false, true, false]);
});

test('a repeated call keeps its label', async () => {
  const { comm, log } = await recorded();
  const data = floats();
  for (const label of ['a', 'b', 'a', 'a']) hccl.allReduceSync(comm, data, { label });
  expect(log.calls.map(({ signature }) => signature.fields.label).join('')).toBe('abaa');
});

test('in place, only the larger array is launched', async () => {
  const { comm, log } = await recorded(1);
  const own = shared.subarray(4);
  expect(hccl.allGatherSync(comm, own, { out: shared })).toBe(shared);
  expect(hccl.reduceScatterSync(comm, shared, { out: own })).toBe(own);
  expect(log.calls.flatMap(({ input, output }) => [input === shared, output === shared])).toEqual(
    Array(4).fill(true),
  );
});

test('off the root, reduce and gather are given nothing to write', async () => {
  const { comm, log } = await recorded(1);
  expect(hccl.reduceSync(comm, floats())).toBeUndefined();
  expect(hccl.gatherSync(comm, floats(), { out: floats(1) })).toBeUndefined();
  expect(log.calls.map(({ input, output }) => [input.length, output.length])).toEqual([
    [4, 0],
    [4, 0],
  ]);
});

describe('a custom operator', () => {
  const define = () =>
    defineOperator({
      name: 'keep',
      parameters: { hops: 1 },
      result: ({ output, rank }) => ({ outputs: [copyOf(output, rank)] }),
      run: (schedule, { input, output }) => void schedule.step(localCopy(output, input)),
      algorithms: [
        {
          name: 'Even',
          run() {},
          when: () => true,
          refuses: ({ count }) => (count % 2 ? 'needs an even count' : undefined),
        },
      ],
    }).keepSync;

  test('is planned once per count, parameter and definition', async () => {
    const { comm, log } = await recorded();
    const [keep, namesake] = [define(), define()];
    for (let round = 0; round < 2; round++) {
      keep(comm, floats());
      keep(comm, floats(6));
      keep(comm, floats(), { hops: 2 });
      namesake(comm, floats());
    }
    expect(log.loads).toBe(4);
    expect(log.calls[2].signature.fields).toMatchObject({ operator: 'keep', count: 4, hops: '2' });
  });

  test('takes the first algorithm that applies, or the one that is asked for', async () => {
    const { comm, log } = await recorded();
    const keep = define();
    keep(comm, floats());
    keep(comm, floats(3));
    keep(comm, floats(), { algo: 'default' });
    expect(log.calls.map(({ signature }) => signature.fields.algorithm)).toEqual([
      'Even',
      'Default',
      'Default',
    ]);
    expect(() => keep(comm, floats(3), { algo: 'even' })).toThrow(
      'keep: Even needs an even count. Leave out the algo option, or choose one of Default.',
    );
  });
});

test('a graph loads and launches nothing while it records, not even a call that was checked', async () => {
  const { comm, log } = await recorded();
  const data = floats();
  hccl.allReduceSync(comm, data);
  const record = (recorder: hccl.Communicator) => {
    hccl.allReduceSync(recorder, data);
    hccl.broadcastSync(recorder, data);
    hccl.sendSync(recorder, data, { to: 1 });
    throw new Error('Enough.');
  };
  expect(() => hccl.recordGraphSync(comm, record)).toThrow('Enough.');
  expect(log).toMatchObject({ loads: 1, calls: { length: 1 }, refusals: ['Enough.'] });
});

describe('the CCU', () => {
  const exchange = (comm: hccl.Communicator, count: number, engine?: hccl.Engine) =>
    hccl.allToAllVSync(comm, floats(1 + count), {
      sendCounts: [1, count],
      recvCounts: [1, 2],
      engine,
    });

  async function withCcu(shortage?: string) {
    const seen = { loads: 0, fallbacks: 0, values: [] as number[][] };
    const ccu = {
      load() {
        seen.loads++;
        if (shortage) throw new HcclError('HCCL_E_UNAVAIL', 'No room.', { cause: shortage });
        return {
          withArguments: (values: number[]) => (seen.values.push(values), {}),
          disassemble: () => 'kernel',
        };
      },
      loadFallback: () => (seen.fallbacks++, {}),
      preview: () => ({ listing: 'preview', shortage }),
    };
    return { ...(await recorded(0, { ccu: () => ccu as never })), seen };
  }

  test('runs AlltoAllV on one kernel, unless another engine is asked for', async () => {
    const { comm, log, seen } = await withCcu();
    exchange(comm, 3);
    exchange(comm, 5, 'CCU');
    exchange(comm, 5, 'AIV');
    expect(seen).toMatchObject({
      loads: 1,
      values: [
        [1, 3, 0, 1, 1, 2, 0, 1],
        [1, 5, 0, 1, 1, 2, 0, 1],
      ],
    });
    expect(log.calls.map(({ program }) => program !== undefined)).toEqual([false, false, true]);
    expect(new Set(log.calls.map(({ signature }) => signature.hash)).size).toBe(1);
    expect(hccl.explain(comm, { operator: 'allToAllV' })).toMatchObject({
      engine: 'CCU',
      microcode: 'kernel',
    });
  });

  test('is tried once for a kernel that finds no room, and explain says why', async () => {
    const { comm, seen } = await withCcu('it is full');
    exchange(comm, 3, 'CCU');
    exchange(comm, 5, 'CCU');
    expect(seen).toEqual({ loads: 1, fallbacks: 2, values: [] });
    expect(hccl.explain(comm, { operator: 'allToAllV', engine: 'CCU' })).toMatchObject({
      engine: 'AICPU_TS',
      whyEngine: 'the engine option asks for the CCU, but it is full',
    });
  });

  test('is not consulted for other operators, which share one plan among the engines', async () => {
    const { comm, log, seen } = await withCcu();
    for (const engine of [undefined, 'CCU', 'AIV'] as const)
      hccl.allReduceSync(comm, floats(), { engine });
    expect([log.loads, seen.loads]).toEqual([1, 0]);
    const explained = (engine?: hccl.Engine) =>
      hccl.explain(comm, { operator: 'allReduce', engine });
    expect(explained().engine).toBe('AIV');
    expect(explained('CCU')).toMatchObject({ engine: 'CCU', microcode: 'preview' });
  });
});
