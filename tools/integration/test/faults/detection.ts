// What every rank is told about each kind of fault. The test files run it in each setting.
import { hostname } from 'node:os';
import { FIELDS, joinAll, type Setting } from '@hccl/chaos';
import { describe, expect, vi } from 'vitest';
import {
  errorsOf,
  expectFailure,
  expectHealthy,
  runAll,
  SHORT_HEARTBEAT,
  test,
  without,
  workUntilFailure,
} from './support.js';

function mismatches(setting: Setting): void {
  test('a difference in any field names the odd rank', async ({ start }) => {
    const ranks = await start(3, setting);
    for (const [index, field] of FIELDS.filter((each) => each !== 'refused').entries()) {
      const mismatch = { rank: index % 3, field };
      const plan = { seed: index, steps: 1000, turningStep: index % 4, mismatch };
      const errors = await errorsOf(ranks, ({ work }, each) => work(each), plan);
      expectFailure(errors, 'HCCL_E_PARA', [mismatch.rank], `: ${field} is `);
      await joinAll(ranks, setting);
    }
  });

  test.for([
    [0, 1],
    [1, 1_000_000],
  ])('count %i against %i gives the call and both values', async ([usual, odd], { start }) => {
    const ranks = await start(3, setting);
    const errors = await errorsOf(
      ranks,
      async ({ ops, comm }, counts) => {
        await ops.barrier(comm);
        await ops.allReduce(comm, new Float32Array(counts[comm.rank]));
      },
      [usual, odd, usual],
    );
    const values = `call 2 (allReduce): count is ${usual} on ranks 0 and 2 but ${odd} on rank 1 (`;
    expectFailure(errors, 'HCCL_E_PARA', [1], values, '#1 barrier(');
  });

  test('two roots, which both finish, hear of it by signal or destroy', async ({ start }) => {
    const ranks = await start(2, setting);
    await runAll(ranks, async ({ ops, comm }) => {
      await ops.barrier(comm);
      await ops.broadcast(comm, new Int32Array(1), { root: comm.rank });
    });
    const errors = [
      await ranks[0].errorOf(({ idle }) => idle()),
      await ranks[1].errorOf(({ comm }) => comm.destroy()),
    ];
    expectFailure(errors, 'HCCL_E_PARA', [0, 1], /call 2 .*root is 0 on rank 0 .* but 1 on rank 1/);
  });

  test('a receive count that is not its send count writes nothing outside', async ({ start }) => {
    const ranks = await start(2, setting);
    const outcomes = await runAll(ranks, async ({ ops, comm, idle }) => {
      const memory = new Int32Array(8).fill(-1);
      const sendCounts = comm.rank === 0 ? [2, 5] : [2, 2];
      const data = new Int32Array(sendCounts[0] + sendCounts[1]);
      try {
        await ops.allToAllV(comm, data, {
          sendCounts,
          recvCounts: [2, 2],
          out: memory.subarray(0, 4),
        });
        return await idle();
      } catch (error) {
        return { message: (error as Error).message, beyond: [...memory.subarray(4)] };
      }
    });
    for (const { message, beyond } of outcomes) {
      expect(message).toMatch(/sends 5 elements to rank 1 .* expects 2 elements/);
      expect(beyond).toEqual([-1, -1, -1, -1]);
    }
  });

  test('a send and a receive that differ fail both ranks', async ({ start }) => {
    const errors = await errorsOf(await start(2, setting), async ({ ops, comm, idle }) => {
      if (comm.rank === 0) await ops.send(comm, new Int32Array(3), { to: 1 });
      else await ops.recv(comm, new Float32Array(3), { from: 0 });
      await idle();
    });
    expectFailure(errors, 'HCCL_E_PARA', [0, 1], /dtype is int32 on the sender.* but fp32/);
  });

  test('a call that all refuse leaves the communicator usable', async ({ start }) => {
    const ranks = await start(3, setting);
    const errors = await errorsOf(ranks, ({ ops, comm }) =>
      ops.broadcast(comm, new Int32Array(1), { root: 3 + comm.rank }),
    );
    for (const error of errors) expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: false });
    await expectHealthy(ranks);
  });

  test('a call that one refuses fails the rest, and its retry does not pair', async ({ start }) => {
    const ranks = await start(3, setting);
    await ranks[1].errorOf(({ ops, comm }) => ops.allReduce(comm, [1] as never));
    const errors = await errorsOf(ranks, ({ ops, comm }) => ops.allReduce(comm, new Int32Array(1)));
    expectFailure(errors, 'HCCL_E_PARA', [1], /Rank 1 \(.*\) refused call 1, .* allReduce: /);
  });
}

function absences(setting: Setting): void {
  test('rank 0, killed in a call, is named with its host and pid', async ({ start }) => {
    const ranks = await start(3, setting);
    await expectHealthy(ranks);
    const errors = workUntilFailure(without(ranks, 0));
    void workUntilFailure([ranks[0]]);
    await ranks[0].kill();
    expectFailure(await errors, 'HCCL_E_REMOTE', [0], hostname(), `pid ${ranks[0].pid}) died`);
    const again = await ranks[1].errorOf(({ ops, comm }) => ops.barrier(comm));
    expect(again.message).toBe((await errors)[0].message);
  });

  // A thread cannot be stopped.
  if (!setting.threads)
    test('a stopped rank is named, and learns it when it wakes', async ({ start }) => {
      const ranks = await start(3, { ...setting, env: { ...setting.env, ...SHORT_HEARTBEAT } });
      ranks[2].signal('SIGSTOP');
      const errors = await workUntilFailure(without(ranks, 2));
      ranks[2].signal('SIGCONT');
      errors.push(await ranks[2].errorOf(({ idle }) => idle()));
      expectFailure(errors, 'HCCL_E_REMOTE', [2], `pid ${ranks[2].pid}) did not answer`);
    });

  test('a rank that ends normally fails only the call after its last', async ({ start }) => {
    const ranks = await start(3, setting);
    const twoCalls = ranks.map((rank) =>
      rank.run(async ({ ops, comm }) => {
        await ops.barrier(comm);
        return (await ops.broadcast(comm, Int32Array.of(comm.rank + 40), { root: 1 }))[0];
      }),
    );
    expect(await ranks[1].end()).toMatchObject({ code: 0 });
    expect(await Promise.all(twoCalls)).toEqual([41, 41, 41]);
    const errors = await errorsOf(without(ranks, 1), ({ ops, comm }) => ops.barrier(comm));
    expectFailure(errors, 'HCCL_E_REMOTE', [1], 'left after call 2');
  });

  test('a receive from a rank that has left fails', async ({ start }) => {
    const ranks = await start(2, setting);
    const error = ranks[0].errorOf(({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: 1 }),
    );
    await ranks[1].run(({ comm }) => comm.destroy());
    expectFailure([await error], 'HCCL_E_REMOTE', [1], 'never send what is expected');
  });
}

function delays(setting: Setting): void {
  test('a late rank is named by a warning and the timeout, not its neighbour', async ({
    start,
  }) => {
    const env = { ...setting.env, HCCL_EXEC_TIMEOUT: '3', HCCL_STALL_WARNING: '1.5' };
    const ranks = await start(4, { ...setting, env });
    const errors = await errorsOf(without(ranks, 2), ({ ops, comm }) =>
      ops.allReduce(comm, new Float32Array(64), { algo: 'ring' }),
    );
    const culprit = `for rank 2 \\(host .*, pid ${ranks[2].pid}\\), which has made no collective`;
    expectFailure(errors, 'HCCL_E_TIMEOUT', [2], new RegExp(`has waited 3 s ${culprit}`));
    // Threads log to the descriptor of this very process.
    if (setting.threads) return;
    const warning = new RegExp(`warn: Call 1, allReduce.* has waited 1.5 s ${culprit}`);
    const logged = () => ranks.map(({ stderr }) => stderr).join('');
    await vi.waitFor(() => expect(logged()).toMatch(warning), 30_000);
  });

  test('a receive that times out looks past a peer that is itself waiting', async ({ start }) => {
    const ranks = await start(3, setting);
    const errors = await errorsOf(without(ranks, 2), ({ ops, comm }) =>
      comm.rank === 1
        ? ops.barrier(comm)
        : ops.recv(comm, new Int8Array(1), { from: 1, timeoutMs: 2000 }),
    );
    expect(errors.map(({ code }) => code)).toEqual(['HCCL_E_TIMEOUT', 'HCCL_E_TIMEOUT']);
    for (const { ranks: named } of errors) {
      expect(named).toContain(2);
      expect(named).not.toContain(1);
    }
  });

  test('computing or idling beyond the heartbeat limit is no fault', async ({ start }) => {
    const ranks = await start(3, { ...setting, env: { ...setting.env, ...SHORT_HEARTBEAT } });
    await runAll(ranks, async ({ ops, comm, sleep }) => {
      if (comm.rank === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
      if (comm.rank === 1) await sleep(3500);
      await ops.barrier(comm);
    });
    await expectHealthy(ranks);
  });

  test('ranks that all send much before they receive get through', async ({ start }) => {
    const wrong = await runAll(await start(2, setting), async ({ ops, comm }) => {
      const peer = 1 - comm.rank;
      const data = new Int32Array(4_000_000).map((_, i) => i + comm.rank);
      await ops.send(comm, data, { to: peer });
      await ops.recv(comm, data.fill(-1), { from: peer });
      return data.findIndex((value, i) => value !== i + peer);
    });
    expect(wrong).toEqual([-1, -1]);
  });

  test('so do ranks that first send many messages', async ({ start }) => {
    const wrong = await runAll(await start(2, setting), async ({ ops, comm }) => {
      const [peer, data, messages] = [1 - comm.rank, new Int32Array(65_536), 60];
      for (let i = 0; i < messages; i++)
        await ops.send(comm, data.fill(i + comm.rank), { to: peer });
      for (let i = 0; i < messages; i++) {
        await ops.recv(comm, data, { from: peer });
        if (data[0] !== i + peer || data.at(-1) !== i + peer) return i;
      }
      return -1;
    });
    expect(wrong).toEqual([-1, -1]);
  });

  test('ranks that all receive first are shown the cycle', async ({ start }) => {
    const errors = await errorsOf(await start(3, setting), ({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: (comm.rank + 1) % 3, timeoutMs: 2500 }),
    );
    expectFailure(
      errors,
      'HCCL_E_TIMEOUT',
      [0, 1, 2],
      /cycle \((0 → 1 → 2 → 0|1 → 2 → 0 → 1|2 → 0 → 1 → 2)\)/,
    );
  });
}

export function describeDetection(name: string, setting: Setting): void {
  describe.concurrent(name, () => {
    delays(setting);
    absences(setting);
    mismatches(setting);
  });
}
