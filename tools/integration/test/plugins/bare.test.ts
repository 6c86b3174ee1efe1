// @hccl/ops on a plugin that has only what is required.
import {
  allGather,
  allReduce,
  batchSendRecv,
  ccuUsage,
  createRootInfo,
  init,
  initAll,
  recordGraph,
  recvObject,
  registerKernel,
} from '@hccl/ops';
import {
  defineOperator,
  localCopy,
  recvReduce,
  reductionOf,
  registerMemory,
  send,
} from '@hccl/ops/custom';
import { freePort } from '@hccl/test-cluster';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { checkPlugin } from '../../../../packages/plugin-contract/dist/index.js';
import { barePlugin as plugin } from './plugins.js';

let comms;
const onAll = (act) => Promise.all(comms.map(act));
const unsupported = (words: string) => ({
  code: 'HCCL_E_NOT_SUPPORT',
  message: expect.stringContaining(words),
});

beforeAll(async () => {
  vi.stubEnv('MASTER_ADDR', '127.0.0.1');
  vi.stubEnv('MASTER_PORT', String(await freePort()));
  vi.stubEnv('HCCL_SECRET', 'bare');
  comms = await Promise.all([0, 1].map((rank) => init({ plugin, rank, size: 2 })));
});
afterAll(() => onAll((comm) => comm.destroy()));

test('collectives, transfers and derived communicators work', async () => {
  await onAll(async (parent, rank) => {
    const comm = await parent.dup();
    const got = Int32Array.of(0);
    await batchSendRecv(comm, [
      { send: Int32Array.of(rank + 5), to: 1 - rank },
      { recv: got, from: 1 - rank },
    ]);
    expect([...(await allGather(comm, got))]).toEqual([6, 5]);
    await comm.destroy();
  });
});

test('alloc gives ordinary arrays, and graphs replay on them', async () => {
  await onAll(async (comm, rank) => {
    const x = await comm.alloc(Float32Array, 2);
    expect([...x]).toEqual([0, 0]);
    const graph = await recordGraph(comm, (recorder) => allReduce(recorder, x));
    for (const step of [1, 2]) {
      x.set([rank, step]);
      await graph.replay();
      expect([...x]).toEqual([1, 2 * step]);
    }
    comm.free(x);
  });
});

test('a call that asks for the CCU runs without it, and a kernel is refused', async () => {
  await onAll(async (comm, rank) => {
    expect([...(await allReduce(comm, Float32Array.of(rank, 2), { engine: 'CCU' }))]).toEqual([
      1, 4,
    ]);
    const kernel = { name: 'idle', dtype: 'fp32', parameters: {}, record() {} };
    for (const use of [() => registerKernel(comm, kernel), () => ccuUsage(comm)]) {
      expect(use).toThrow(expect.objectContaining(unsupported('has no CCU')));
    }
  });
});

test('a custom operator can send and fold, and one with resources is refused', async () => {
  const definition = {
    reduces: true,
    result: ({ rank, output }) => ({ outputs: [reductionOf(output, rank + 1)] }),
    run(schedule, { rank, size, input, output }) {
      schedule.step(rank === 0 ? localCopy(output, input) : recvReduce(rank - 1, output, input));
      if (rank < size - 1) schedule.step(send(rank + 1, output));
    },
  };
  const { scan } = defineOperator({ ...definition, name: 'scan' });
  const { needy } = defineOperator({ ...definition, name: 'needy', resources: () => ({}) });
  await onAll(async (comm, rank) => {
    const x = Int32Array.of(rank + 3);
    const refusal = unsupported('this hcomm plugin has no threads');
    await expect(needy(comm, x)).rejects.toMatchObject(refusal);
    await expect(registerMemory(comm, 'x', x)).rejects.toMatchObject(refusal);
    expect([...(await scan(comm, x))]).toEqual([[3], [7]][rank]);
  });
});

test('bitwise ops, growth and messages are refused, and harm nothing', async () => {
  await onAll(async (comm) => {
    const refusal = unsupported('has no bitwise ops');
    await expect(allReduce(comm, Int32Array.of(1), { op: 'xor' })).rejects.toMatchObject(refusal);
    await expect(comm.grow()).rejects.toMatchObject(unsupported('has no grow'));
    await expect(recvObject(comm)).rejects.toMatchObject(unsupported('has no messages'));
    expect([...(await allReduce(comm, Int32Array.of(1)))]).toEqual([2]);
  });
});

test('what needs root info is refused, with the remedy', async () => {
  const refusal = unsupported('Start the ranks from a launcher or a rank table');
  await expect(createRootInfo({ plugin })).rejects.toMatchObject(refusal);
  await expect(initAll(2, { plugin })).rejects.toMatchObject(refusal);
});

test('the contract suite skips what is optional, and runs the rest', async () => {
  const outcomes = [];
  for (const only of ['allocate', 'resources', 'CCU', 'any length']) {
    outcomes.push((await checkPlugin(plugin, { only }))[1].outcome);
  }
  expect(outcomes).toEqual(['skipped', 'skipped', 'skipped', 'passed']);
});

test('an older ABI is refused, with both versions and the remedy', async () => {
  await expect(init({ plugin: { ...plugin, abiVersion: 0 } })).rejects.toMatchObject(
    unsupported('has ABI version 0, but @hccl/ops needs version 1. Upgrade the plugin.'),
  );
});
