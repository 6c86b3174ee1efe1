import { describe, expect } from 'vitest';
import { expectFailure, NO_ADDON, SHM, test } from './support.js';

describe.each([SHM, { tcp: true }, NO_ADDON, { ...NO_ADDON, threads: true }])(
  'messages with %j',
  (setting) => {
    test('a rank that leaves fails only the calls that name it, and its last words arrive', async ({
      start,
    }) => {
      const [server, worker, silent, other] = await start(4, setting);
      const named = server.errorOf(({ hccl, comm }) => hccl.recvObject(comm, { from: 2 }));
      const held = server.errorOf(({ hccl, comm }) =>
        hccl.sendObject(comm, new Uint8Array(2 ** 21), { to: 1 }),
      );
      const any = server.run(({ hccl, comm }) => hccl.recvObject(comm, { tag: 'later' }));
      await worker.run(async ({ hccl, comm }) => {
        for (let i = 0; i < 2000; i++) await hccl.sendObject(comm, i, { to: 0 });
        await comm.destroy();
      });
      await silent.run(({ comm }) => comm.destroy());
      expect(await named).toMatchObject({ code: 'HCCL_E_REMOTE', fatal: false, ranks: [2] });
      expect(await held).toMatchObject({ code: 'HCCL_E_REMOTE', fatal: false, ranks: [1] });

      const [values, error] = await server.run(async ({ hccl, comm }) => {
        const got = [];
        try {
          for (;;) got.push((await hccl.recvObject(comm, { from: 1 })).value);
        } catch ({ message }) {
          return [got, message];
        }
      });
      expect(values).toEqual([...Array(2000).keys()]);
      expect(error).toMatch(/rank 1 .* has left/);
      await other.run(({ hccl, comm }) =>
        hccl.sendObject(comm, 'still here', { to: 0, tag: 'later' }),
      );
      expect(await any).toEqual({ value: 'still here', from: 3, tag: 'later' });
    });

    test('a death fails a receive from any rank, and the survivors go on', async ({ start }) => {
      const ranks = await start(3, setting);
      const waiting = ranks[0].errorOf(({ hccl, comm }) => hccl.recvObject(comm, { tag: 1 }));
      await ranks[2].run(({ hccl, comm }) => hccl.sendObject(comm, 0, { to: 0 }));
      await ranks[2].kill();
      expectFailure([await waiting], 'HCCL_E_REMOTE', [2], 'died');
      const got = ranks.slice(0, 2).map((rank) =>
        rank.run(async ({ hccl, comm }) => {
          const rest = await comm.shrink();
          await hccl.sendObject(rest, rest.rank, { to: 1 - rest.rank });
          const { value } = await hccl.recvObject(rest);
          await rest.destroy();
          return value;
        }),
      );
      expect(await Promise.all(got)).toEqual([1, 0]);
    });

    test('a process ends by itself once its messages have left and its receives are given up', async ({
      start,
    }) => {
      const [a, b] = await start(2, setting, () => ({}));
      await a.run(({ hccl, comm }) => hccl.sendObject(comm, 'unread', { to: 1 }));
      await b.errorOf(({ hccl, comm }) => hccl.recvObject(comm, { from: 0, tag: 1, timeoutMs: 1 }));
      await b.run(({ hccl, comm }) => void hccl.sendObject(comm, 'goodbye', { to: 0 }));
      expect((await b.end()).code).toBe(0);
      expect((await a.run(({ hccl, comm }) => hccl.recvObject(comm))).value).toBe('goodbye');
    });
  },
);

test('a large array takes the memory of none that is kept or was transferred', async ({
  start,
}) => {
  const [a, b] = await start(2);
  const sent = a.run(async ({ hccl, comm }) => {
    for (let i = 0; i < 30; i++)
      await hccl.sendObject(comm, new Int32Array(2 ** 19).fill(i), { to: 1 });
  });
  const kept = await b.run(async ({ hccl, comm }) => {
    const arrays = [];
    for (let i = 0; i < 30; i++) {
      const { value } = await hccl.recvObject(comm);
      if (i % 3 === 0)
        arrays.push(
          i % 2 ? value.subarray(1) : structuredClone(value, { transfer: [value.buffer] }),
        );
      if (i % 6 === 0 && value.length > 0) throw new Error('It was copied, not transferred.');
      globalThis.gc();
    }
    return arrays.map((array) => [...new Set(array)]);
  });
  await sent;
  expect(kept).toEqual([0, 3, 6, 9, 12, 15, 18, 21, 24, 27].map((i) => [i]));
});

test('Sync calls exchange messages, and small ones need no turn of a blocked receiver', async ({
  start,
}) => {
  const [a, b] = await start(2);
  const sent = a.run(({ hccl, comm }) => {
    hccl.sendObjectSync(comm, 'first', { to: 1 });
    for (let i = 0; i < 3000; i++) hccl.sendObjectSync(comm, i, { to: 1 });
    hccl.barrierSync(comm);
    hccl.sendObjectSync(comm, new Float64Array(2 ** 20).fill(3), { to: 1 });
  });
  const got = b.run(({ hccl, comm }) => {
    hccl.recvObjectSync(comm);
    hccl.barrierSync(comm);
    const values = Array.from({ length: 3001 }, () => hccl.recvObjectSync(comm).value);
    return [values.pop().at(-1), values];
  });
  await sent;
  expect(await got).toEqual([3, [...Array(3000).keys()]]);
  const late = await b.errorOf(({ hccl, comm }) => hccl.recvObjectSync(comm, { timeoutMs: 5 }));
  expect(late).toMatchObject({ code: 'HCCL_E_TIMEOUT', fatal: false });
});
