import assert from 'node:assert/strict';
import { signatureOf } from '@hcomm/plugin-api';
import {
  assertElements,
  assertFatal,
  assertShifts,
  type Checks,
  run,
  shiftOf,
  shiftOne,
} from '../job.js';

export const failureChecks: Checks = {
  async 'different signatures fail the call before it writes anything'({ job }) {
    const calls = (await job(2)).map(async (comm) => {
      const arrays = [Int32Array.of(1), Int32Array.of(0)];
      const signature = signatureOf({ operator: 'contract', root: comm.rank });
      await assertFatal(run(comm, shiftOf(comm, 1), arrays, {}, signature), 'HCCL_E_PARA');
      assertElements(arrays[1], [0]);
    });
    await Promise.all(calls);
  },

  async 'a call that all ranks refuse takes a number and does no harm'({ job }) {
    const comms = await job(2);
    for (const { launcher } of comms) launcher.refuse('a bad argument');
    await assertShifts(comms);
    assert.equal(comms[0].calls, 2, 'The refused call took no number.');
  },

  async 'a call that only one rank refuses fails the communicator'({ job }) {
    const comms = await job(2);
    comms[1].launcher.refuse('a bad argument');
    await Promise.all(comms.map((comm) => assertFatal(shiftOne(comm), 'HCCL_E_PARA')));
  },

  async 'a timeout names the absent rank'({ job }) {
    const [comm] = await job(2);
    const { ranks } = await assertFatal(shiftOne(comm, { timeoutMs: 100 }), 'HCCL_E_TIMEOUT');
    assert.deepEqual(ranks, [1]);
  },

  async 'abort reaches the other ranks, their signals and their later calls'({ job }) {
    const [waiter, aborter] = await job(2);
    const failing = assertFatal(shiftOne(waiter), 'HCCL_E_REMOTE');
    aborter.abort('enough');
    assert.deepEqual((await failing).ranks, [1]);
    assert.ok(waiter.signal.aborted && aborter.signal.aborted, 'A signal did not fire.');
    assert.throws(() => waiter.launcher.checkAlive(), { code: 'HCCL_E_REMOTE' });
  },

  async "a call's signal aborts the communicator"({ job }) {
    const [comm] = await job(2);
    const controller = new AbortController();
    const failing = assertFatal(shiftOne(comm, { signal: controller.signal }));
    controller.abort();
    await failing;
  },
};
