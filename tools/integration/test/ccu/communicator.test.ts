import {
  allReduce,
  allToAllV,
  broadcast,
  ccuUsage,
  type Communicator,
  createRootInfo,
  explain,
  init,
  initAll,
  type InitAllOptions,
  recv,
  registerKernel,
  send,
} from '@hccl/ops';
import * as hcomm from '@hcomm/coll-comm-mgr';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { defineKernel } from '../../../../packages/ccu/src/index.js';
import { numbered } from '../api/ranks.js';

function closing(comms: Communicator[]): Communicator[] {
  onTestFinished(async () => void (await Promise.allSettled(comms.map((comm) => comm.destroy()))));
  return comms;
}
const start = async (size: number, options?: InitAllOptions) =>
  closing(await initAll(size, options));
const onAll = <T>(comms: Communicator[], work: (comm: Communicator) => Promise<T>) =>
  Promise.all(comms.map(work));

/** Two ranks on the CCU, of which only rank 0 has this quota. */
async function startWithQuota(quota: string): Promise<Communicator[]> {
  const rootInfo = await createRootInfo({ address: 'localhost' });
  const join = (rank: number) => {
    const createCommunicator: typeof hcomm.createCommunicator = (config) => {
      vi.stubEnv('HCCL_CCU_QUOTA', rank === 0 ? quota : undefined);
      const created = hcomm.createCommunicator(config);
      vi.unstubAllEnvs();
      return created;
    };
    return init({
      rank,
      size: 2,
      rootInfo,
      engine: 'CCU',
      plugin: { ...hcomm, createCommunicator },
    });
  };
  return closing(await Promise.all([join(0), join(1)]));
}

async function expectSums(comms: Communicator[], length: number): Promise<void> {
  const sums = await onAll(comms, (comm) => allReduce(comm, numbered(comm.rank, length)));
  const expected = Float32Array.from({ length }, (_, i) => 10 + 2 * i);
  for (const sum of sums)
    expect(Buffer.from(sum.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
}

describe('built-in operators', () => {
  it.each(['CCU', undefined] as const)(
    'AlltoAllV compiles once for all counts, given or left out, with the engine %s',
    async (engine) => {
      const comms = await start(3);
      const countOf = (call: number, from: number, to: number) => (call * (from + 2) + 5 * to) % 37;
      const blockOf = (call: number, from: number, to: number) =>
        Array.from({ length: countOf(call, from, to) }, (_, i) => 1e4 * from + 100 * to + i);
      await onAll(comms, async (comm) => {
        for (let call = 0; call < 100; call++) {
          const outgoing = comms.map(({ rank }) => blockOf(call, comm.rank, rank));
          const incoming = comms.map(({ rank }) => blockOf(call, rank, comm.rank));
          const sendCounts = outgoing.map(({ length }) => length);
          const recvCounts = call % 2 === 0 ? incoming.map(({ length }) => length) : undefined;
          const data = Float32Array.from(outgoing.flat());
          const result = await allToAllV(comm, data, { sendCounts, recvCounts, engine });
          expect([...result]).toEqual(incoming.flat());
        }
        expect(ccuUsage(comm)).toMatchObject({
          compilations: 1,
          kernelLaunches: 100,
          fallbacks: 0,
        });
        expect(explain(comm, { operator: 'allToAllV', count: 4, engine }).engine).toBe('CCU');
      });
    },
  );

  it('the others run as straight-line microcode', async () => {
    const comms = await start(2, { engine: 'CCU' });
    for (const length of [1, 2, 3, 300_000, 200_001]) await expectSums(comms, length);
    const copies = await onAll(comms, (comm) =>
      broadcast(comm, numbered(comm.rank, 3), { root: 1 }),
    );
    const [, received] = await Promise.all([
      send(comms[0], copies[0], { to: 1 }),
      recv(comms[1], new Float32Array(3), { from: 0 }),
    ]);
    expect([...received]).toEqual([10, 11, 12]);
    const [comm] = comms;
    expect(ccuUsage(comm)).toMatchObject({
      ...{ compilations: 0, kernelLaunches: 0, straightLineLaunches: 7, fallbacks: 0 },
      used: { missions: 2 },
    });
    expect(explain(comm, { operator: 'allReduce', count: 300_000 })).toMatchObject({
      engine: 'CCU',
      whyEngine: expect.stringContaining('straight-line'),
      microcode: expect.stringContaining('send'),
    });
    expect(explain(comm, { operator: 'broadcast', count: 3 }).whyEngine).toContain('straight-line');
    expect(explain(comm, { operator: 'barrier', engine: 'AICPU_TS' }).engine).toBe('AICPU_TS');
  });

  it.each(['instructions', 'registers', 'missions'])(
    'a rank that is out of %s falls back alone, and says so',
    async (resource) => {
      const comms = await startWithQuota(`${resource}=0`);
      const explained = () => explain(comms[0], { operator: 'allToAllV', count: 700_001 });
      const exchange = async (count: number) => {
        const counts = [count, count];
        const results = await onAll(comms, (comm) =>
          allToAllV(comm, numbered(comm.rank, 2 * count), {
            sendCounts: counts,
            recvCounts: counts,
          }),
        );
        const firsts = results.map((result) => [result[0], result[count]]);
        expect(firsts).toEqual([
          [0, 10],
          [count, 10 + count],
        ]);
      };
      const fallback = {
        engine: 'AICPU_TS',
        whyEngine: expect.stringContaining(`out of ${resource}`),
      };
      expect(explained()).toMatchObject(fallback);
      await exchange(700_001);
      await exchange(5);
      expect(explained()).toMatchObject(fallback);
      expect(comms.map(ccuUsage)).toMatchObject([
        { kernelLaunches: 0, fallbacks: 2 },
        { kernelLaunches: 2, fallbacks: 0 },
      ]);
    },
  );

  it('a plan that finds no room falls back too', async () => {
    const comms = await startWithQuota('instructions=0');
    await expectSums(comms, 5);
    const [short, ample] = comms.map((comm) => explain(comm, { operator: 'allReduce', count: 5 }));
    expect(short).toMatchObject({
      engine: 'AICPU_TS',
      whyEngine: expect.stringContaining('out of instructions'),
    });
    expect(ample.engine).toBe('CCU');
    expect(comms.map(ccuUsage)).toMatchObject([
      { straightLineLaunches: 0, fallbacks: 1 },
      { straightLineLaunches: 1, fallbacks: 0 },
    ]);
  });

  it("a rank's communicators share its missions, and destroy() gives them back", async () => {
    const parents = await startWithQuota('missions=1');
    const children = closing(await onAll(parents, (comm) => comm.dup()));
    const share = () => onAll(children, (comm) => broadcast(comm, numbered(comm.rank, 2)));
    await share();
    expect(ccuUsage(children[0])).toMatchObject({ straightLineLaunches: 0, fallbacks: 1 });
    await onAll(parents, (comm) => comm.destroy());
    expect((await share()).map(String)).toEqual(['0,1', '0,1']);
    expect(ccuUsage(children[0])).toMatchObject({ straightLineLaunches: 1, fallbacks: 1 });
  });

  it('a plugin without the ccu symbol has no kernels', async () => {
    const comms = await start(2, { plugin: { ...hcomm, ccu: undefined } });
    await expectSums(comms, 9);
    expect(explain(comms[0], { operator: 'allToAllV', count: 1 }).engine).toBe('AIV');
    expect(() => ccuUsage(comms[0])).toThrow('its plugin has none');
  });

  it('refuses a quota that it cannot read', async () => {
    vi.stubEnv('HCCL_CCU_QUOTA', 'register=1');
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(initAll(1)).rejects.toThrow('HCCL_CCU_QUOTA="register=1" is not valid');
  });
});

describe("an author's kernel", () => {
  const swap = (comm: Communicator, name = 'swap') =>
    registerKernel(comm, {
      name,
      dtype: 'fp32',
      parameters: { count: 'scalar' },
      record: (k, { count }) =>
        k.together(() => {
          k.send(1 - comm.rank, k.input, count);
          k.recv(1 - comm.rank, k.output, count);
        }),
    });
  const launch = (comm: Communicator, count: number, name?: string) =>
    swap(comm, name).launch(numbered(comm.rank, 4), { out: new Float32Array(4), args: { count } });

  it('keeps its place among the collectives, also when it is released before its turn', async () => {
    await onAll(await start(2), async (comm) => {
      const kernel = swap(comm);
      const [data, out, args] = [numbered(comm.rank, 2), new Float32Array(2), { count: 2 }];
      const calls = [
        allToAllV(comm, data, { sendCounts: [1, 1], engine: 'AIV' }),
        kernel.launch(data, { out, args }),
        allReduce(comm, out),
      ];
      args.count = 1;
      kernel.release();
      await Promise.all(calls);
      expect([...out]).toEqual([10, 12]);
      expect(ccuUsage(comm).used.instructions).toBe(0);
      await expect(kernel.launch(data, { out, args })).rejects.toThrow('released');
    });
  });

  it('reaches the arrays that its neighbours launch it with', async () => {
    await onAll(await start(3), async (comm) => {
      const [next, previous] = [(comm.rank + 1) % 3, (comm.rank + 2) % 3];
      const pushAndPull = defineKernel({
        name: 'pushAndPull',
        dtype: 'fp32',
        parameters: { count: 'scalar' },
        record(k, { count }) {
          k.writeReduce(k.remote(next, 1), k.input, count);
          k.event(0, next).record();
          k.event(0, previous).wait();
          k.readReduce(k.output, k.remote(next, 0), count);
        },
      });
      expect(() => registerKernel(comm, pushAndPull)).toThrow('not one-sided');
      const kernel = registerKernel(comm, pushAndPull, { channels: [next, previous] });
      const outs = [1, 3, 2].map((count) => {
        const out = new Float32Array(3).fill(1000);
        return kernel.launch(numbered(comm.rank, 3), { out, args: { count } });
      });
      const sums = [0, 1, 2].map((i) => 1000 + 10 * (next + previous) + 2 * i);
      expect((await Promise.all(outs)).map((out) => [...out])).toEqual([
        [sums[0], 1000, 1000],
        sums,
        [sums[0], sums[1], 1000],
      ]);
      await kernel.launch(new Float32Array(0), { args: { count: 0 } });
    });
  });

  it('lets no record of an earlier launch end a wait', async () => {
    await onAll(await start(2), async (comm) => {
      const peer = 1 - comm.rank;
      const signals = defineKernel({
        name: 'signals',
        dtype: 'fp32',
        parameters: { records: 'scalar', waits: 'scalar' },
        record(k, { records, waits }) {
          k.for(0, records, () => k.event(3, peer).record());
          k.for(0, waits, () => k.event(3, peer).wait());
        },
      });
      const kernel = registerKernel(comm, signals, { channels: [peer] });
      const data = new Float32Array(1);
      for (let i = 0; i < 20; i++) await kernel.launch(data, { args: { records: 2, waits: 1 } });
      const waiting = kernel.launch(data, { args: { records: 0, waits: 1 }, timeoutMs: 200 });
      await expect(waiting).rejects.toMatchObject({ fatal: true });
    });
  });

  it('is refused on all ranks for a bad argument, and the communicator lives', async () => {
    await onAll(await start(2), async (comm) => {
      await expect(launch(comm, 0.5)).rejects.toMatchObject({ code: 'HCCL_E_PARA', fatal: false });
      await expect(swap(comm).launch(new Int32Array(1))).rejects.toThrow('fp32');
      expect([...(await launch(comm, 1))]).toEqual([10 - 10 * comm.rank, 0, 0, 0]);
    });
  });

  it.each<[string, (comm: Communicator) => Promise<unknown>, RegExp]>([
    [
      'different kernels',
      (comm) => launch(comm, 1, ['left', 'right'][comm.rank]),
      /left.*right|right.*left/s,
    ],
    ['different sizes', (comm) => launch(comm, 1 + comm.rank), /Ranks disagree on call 1 \(swap/],
    ['a bad address', (comm) => launch(comm, 1 + 4 * comm.rank), /outside its array/],
  ])('fails all ranks for %s', async (_, call, message) => {
    const errors = await onAll(await start(2), (comm) =>
      call(comm).catch((error: unknown) => error),
    );
    for (const error of errors)
      expect(error).toMatchObject({ fatal: true, message: expect.stringMatching(message) });
  });

  it.each([1, 2])('that never ends is stopped by its timeout, on %i ranks', async (size) => {
    await onAll(await start(size), async (comm) => {
      const endless = registerKernel(comm, {
        name: 'endless',
        dtype: 'uint8',
        parameters: { on: 'scalar' },
        record: (k, { on }) =>
          k.while(
            () => on.eq(1),
            () => undefined,
          ),
      });
      const call = endless.launch(new Uint8Array(1), { args: { on: 1 }, timeoutMs: 100 });
      await expect(call).rejects.toMatchObject({ code: 'HCCL_E_TIMEOUT', fatal: true });
      await expect(call).rejects.toThrow('its code loops or waits for ever');
    });
  });

  it('is not registered without room, without the addon, or for a rank that does not exist', async () => {
    const [comm] = await startWithQuota('buffers=1');
    const base = { name: 'test', dtype: 'uint8', parameters: {} } as const;
    expect(() => registerKernel(comm, { ...base, record: (k) => k.buffer(4097) })).toThrow(
      'out of buffers',
    );
    expect(() => registerKernel(comm, { ...base, record: (k) => k.send(2, k.input, 1) })).toThrow(
      'rank 2',
    );
    const [slow] = await start(1, { engine: 'CPU_TS' });
    expect(() => swap(slow)).toThrow('without the addon');
  });
});
