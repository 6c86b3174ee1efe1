// @hccl/ops against a plugin that only records, with no hcomm implementation present.
import { ABI_VERSION } from '@hcomm/plugin-api';
import { describe, expect, test } from 'vitest';
import { allReduce, allReduceSync, broadcast, createRootInfo, init, send } from '../src/index.js';
import { recorded } from './support.js';

describe('loading a plugin', () => {
  test.each([
    [{}, 'HCCL_E_NOT_FOUND', /abiVersion/],
    [{ abiVersion: ABI_VERSION }, 'HCCL_E_NOT_FOUND', /createCommunicator/],
    [{ abiVersion: 99 }, 'HCCL_E_NOT_SUPPORT', /version 99.*version 1\. Upgrade @hccl\/ops/],
    ['no-such-hcomm', 'HCCL_E_NOT_FOUND', /"no-such-hcomm" did not load/],
    [7, 'HCCL_E_PARA', /plugin is 7/],
  ])('refuses %j', async (plugin, code, message) => {
    await expect(init({ plugin })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  test('imports a specifier', async () => {
    const source = `export const abiVersion = ${ABI_VERSION};
      export const createCommunicator = async ({ rank }) => ({ rank, size: 9 });`;
    const plugin = `data:text/javascript,${encodeURIComponent(source)}`;
    expect(await init({ plugin, rank: 4 })).toMatchObject({ rank: 4, size: 9 });
  });

  test('a missing optional symbol switches only its feature off', async () => {
    const { plugin } = await recorded();
    await expect(createRootInfo({ plugin })).rejects.toMatchObject({ code: 'HCCL_E_NOT_SUPPORT' });
  });
});

describe('the plan cache', () => {
  test('plans a shape once, whatever the array or label', async () => {
    const { comm, log } = await recorded();
    for (let i = 0; i < 5; i++) allReduceSync(comm, new Float32Array(10), { label: `step ${i}` });
    expect(log.loads).toBe(1);
    expect(new Set(log.calls.map(({ signature }) => signature.hash)).size).toBe(5);
  });

  test('tells apart everything that changes the program', async () => {
    const { comm, log } = await recorded();
    const floats = () => new Float32Array(10);
    await allReduce(comm, floats());
    await allReduce(comm, floats(), { op: 'max' });
    await allReduce(comm, floats(), { algo: 'ring' });
    await allReduce(comm, new Int32Array(10));
    await broadcast(comm, floats());
    await broadcast(comm, floats(), { root: 1 });
    await allReduce(comm, floats(), { out: floats() });
    expect(log.loads).toBe(7);
    const hashes = log.calls.map(({ signature }) => signature.hash);
    expect(new Set(hashes).size).toBe(6);
    // Whether a call is in place is each rank's own business.
    expect(hashes.at(-1)).toBe(hashes[0]);
  });

  test('is bounded', async () => {
    const { comm, log } = await recorded();
    for (let count = 0; count < 3000; count++) allReduceSync(comm, new Int8Array(count));
    expect(log).toMatchObject({ loads: 3000, live: 1024 });
  });
});

test('a refused collective takes a number, and a refused send does not', async () => {
  const { comm, log } = await recorded();
  await expect(allReduce(comm, 'text')).rejects.toThrow(/typed array/);
  await expect(send(comm, 'text', { to: 1 })).rejects.toThrow(/typed array/);
  expect(log.refusals).toEqual([expect.stringMatching(/^allReduce: data is "text"/)]);
});

test('many small arrays go in few transfers, and a large one is not copied', async () => {
  const { comm, log } = await recorded();
  const large = new Float32Array(1 << 20);
  await allReduce(comm, [large, ...Array.from({ length: 500 }, () => new Float32Array(1000))]);
  expect(log.phases).toHaveLength(3);
  expect(log.phases[0].input).toBe(large);
});
