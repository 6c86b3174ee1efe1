import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '@hccl/ops';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as hccl from '../src/index.js';
import { newComms, newStream, ok, onEach, range, valueOf } from './support.js';

const { HCCL_DATA_TYPE_INT32: INT32, HCCL_REDUCE_SUM: SUM, HCCL_E_PARA } = hccl;
const here = (path: string) => join(import.meta.dirname, '..', path);
vi.stubEnv('MASTER_ADDR', '127.0.0.1');

async function made(make: (box: hccl.Box<hccl.HcclComm>) => Promise<hccl.HcclResult>) {
  const box: hccl.Box<hccl.HcclComm> = {};
  ok(await make(box));
  onTestFinished(async () => void (await hccl.HcclCommDestroy(box.value!)));
  return box.value!;
}

const factsOf = (comm: hccl.HcclComm) =>
  [hccl.HcclGetRankId, hccl.HcclGetRankSize, hccl.HcclGetCommName].map((get) =>
    valueOf((box) => get(comm, box)),
  );

async function newRootInfo() {
  const rootInfo: hccl.Box<string> = {};
  ok(await hccl.HcclGetRootInfo(rootInfo));
  return rootInfo.value!;
}

const subComms = (comms, ranks: number[], id, config = {}) =>
  Promise.all(
    ranks.map((rank, i) =>
      made((box) =>
        hccl.HcclCreateSubCommConfig(comms[rank], ranks.length, ranks, id, i, config, box),
      ),
    ),
  );

async function gathered(comms: hccl.HcclComm[], values: number[]) {
  const all = comms.map(() => new Int32Array(comms.length));
  const results = await onEach(comms, (r, ...last) =>
    hccl.HcclAllGather(Int32Array.of(values[r]), all[r], 1, INT32, ...last),
  );
  results.forEach(ok);
  return [...all.at(-1)!];
}

test('ranks meet by root info, and take their config', async () => {
  const rootInfo = await newRootInfo();
  const config = { hcclCommName: 'pair', hcclExecTimeOut: 1, hcclBufferSize: 2, hcclAlgo: '' };
  const comms = await Promise.all(
    [0, 1].map((rank) =>
      made((box) => hccl.HcclCommInitRootInfoConfig(2, rootInfo, rank, config, box)),
    ),
  );
  expect(factsOf(comms[1])).toEqual([1, 2, 'pair']);
  const stream = newStream();
  ok(hccl.HcclBarrier(comms[0], stream));
  expect(await hccl.aclrtSynchronizeStream(stream)).toBe(hccl.HCCL_E_TIMEOUT);
});

test('only its members make a sub-communicator, and its id may be used again', async () => {
  const comms = await newComms(4);
  const [odd, even] = await Promise.all([
    subComms(comms, [3, 1], 7n),
    subComms(comms, [0, 2], 7, { hcclCommName: 'even' }),
  ]);
  expect(factsOf(even[1])).toEqual([1, 2, 'even']);
  expect(await gathered(odd, [3, 1])).toEqual([3, 1]);
  expect(await gathered(even, [0, 2])).toEqual([0, 2]);
  (await Promise.all(odd.map(hccl.HcclCommDestroy))).forEach(ok);

  const again = await Promise.all(
    [3, 1].map(async (rank, i) => {
      await sleep(300 * i);
      return made((box) => hccl.HcclCreateSubCommConfig(comms[rank], 2, [3, 1], 7, i, {}, box));
    }),
  );
  expect(await gathered(await subComms(again, [1, 0], 1), [8, 9])).toEqual([8, 9]);
});

test('a sub-communicator has its own config', async () => {
  const comms = await newComms(3);
  // Only a loop in rank order loses the 1, which a ring adds last for some elements.
  const sumsWith = async (config) => {
    const data = [2 ** 24, 1, -(2 ** 24)].map((value) => new Float32Array(3).fill(value));
    const results = await onEach(await subComms(comms, range(3), 1, config), (r, ...last) =>
      hccl.HcclAllReduce(data[r], data[r], 3, hccl.HCCL_DATA_TYPE_FP32, SUM, ...last),
    );
    results.forEach(ok);
    return [...data[0]];
  };
  expect(await sumsWith({ hcclAlgo: 'ring' })).toContain(1);
  expect(await sumsWith({ hcclDeterministic: 2 })).toEqual([0, 0, 0]);
  await expect(sumsWith({ hcclAlgo: 'ring', hcclDeterministic: 2 })).rejects.toThrow('rank order');
});

test('bad arguments to init give their code and their cause', async () => {
  const [comm] = await newComms(1);
  const table = here('sample/group-list.json');
  const withConfig = (config) => hccl.HcclCommInitClusterInfoConfig(table, 0, config, {});
  const sub = (ranks, config = {}) =>
    hccl.HcclCreateSubCommConfig(comm, 1, ranks, 1, 0, config, {});
  for (const [call, code, message] of [
    [
      () => hccl.HcclCommInitClusterInfo(here('none.json'), 0, {}),
      hccl.HCCL_E_OPEN_FILE_FAILURE,
      'none.json',
    ],
    [() => hccl.HcclCommInitClusterInfo(table, 4, {}), HCCL_E_PARA, 'Rank 4 is out of range'],
    [() => hccl.HcclCommInitClusterInfo(table, 0, null), hccl.HCCL_E_PTR, 'comm is null'],
    [() => hccl.HcclCommInitRootInfo(2, 'nonsense', 0, {}), HCCL_E_PARA, 'rootInfo is not'],
    [
      () => hccl.HcclCommInitRootInfo(2, { value: 'secret' }, 0, {}),
      HCCL_E_PARA,
      'rootInfo is {};',
    ],
    [() => hccl.HcclCommInitAll(2, [1, 1], {}), HCCL_E_PARA, 'no number twice'],
    [() => withConfig(null), hccl.HCCL_E_PTR, 'config is null'],
    [() => withConfig({ hcclBuffSize: 1 }), HCCL_E_PARA, 'It takes hcclBufferSize'],
    [() => withConfig({ hcclDeterministic: 3 }), HCCL_E_PARA, 'hcclDeterministic is 3'],
    [() => sub([1]), HCCL_E_PARA, 'rankIds[0] is 1'],
    [() => sub([0], { hcclAlgo: 'sideways' }), HCCL_E_PARA, 'sideways'],
  ]) {
    expect([await call(), hccl.aclGetRecentErrMsg()]).toEqual([
      code,
      expect.stringContaining(message),
    ]);
  }
});

test.each(['1', '0'])(
  'the sample runs from a group_list table with HCCL_NATIVE=%s',
  async (HCCL_NATIVE) => {
    const lines: string[] = [];
    await launch(here('sample/sum-and-ring.js'), {
      size: 4,
      args: [here('sample/group-list.json')],
      env: { HCCL_NATIVE },
      output: ({ text }) => lines.push(text),
    });
    expect(lines.sort()).toEqual(
      range(4).map((rank) => `rank ${rank}: sum 72, passed ${10 * ((rank + 3) % 4) + 3}`),
    );
  },
);

test('the sample makes the calls of its C original, line by line', () => {
  const [c, js] = ['c', 'js'].map((extension) => {
    const text = readFileSync(here(`sample/sum-and-ring.${extension}`), 'utf8');
    const body = text.slice(text.indexOf(' check('), text.lastIndexOf('}'));
    return body.split('\n').map((line) => line.match(/\b(Hccl|acl)\w+\(|HCCL_\w+/g));
  });
  expect(js.filter(Boolean).length).toBeGreaterThan(10);
  expect(js).toEqual(c);
});

test('the C original compiles', ({ skip }) => {
  const flags = ['-std=c11', '-Wall', '-Werror', '-fsyntax-only', '-I', here('test/include')];
  const sample = here('sample/sum-and-ring.c');
  const { error, status, stderr } = spawnSync('cc', [...flags, sample], { encoding: 'utf8' });
  if (error) skip('there is no C compiler');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
