import assert from 'node:assert/strict';
import {
  type CommunicatorHandle,
  INPUT,
  localCopy,
  OUTPUT,
  type Phase,
  recv,
  send,
  slice,
} from '@hcomm/plugin-api';
import {
  assertElements,
  assertShifts,
  type Checks,
  nextOf,
  NOTHING,
  programOf,
  range,
  run,
  shiftOf,
  SIGNATURE,
  valuesOf,
} from '../job.js';

async function transfer(
  { launcher }: CommunicatorHandle,
  kind: 'send' | 'recv',
  peer: number,
  data: Int32Array,
): Promise<void> {
  const task =
    kind === 'send'
      ? send(peer, slice(INPUT, 0, data.length))
      : recv(peer, slice(OUTPUT, 0, data.length));
  const executable = launcher.loadTransfer(programOf([[task]]));
  await launcher.transfer(SIGNATURE, executable, data, {}, false)?.promise();
}

/** Three shifts bring a rank's own elements back to it, if each waits for the one before. */
async function assertRoundTrip(
  comms: readonly CommunicatorHandle[],
  calls: number,
  shiftAlong: (comm: CommunicatorHandle, arrays: Int32Array[]) => Promise<unknown>,
): Promise<void> {
  const trips = comms.map(async (comm) => {
    const arrays = [valuesOf(comm.rank, 4), ...range(3).map(() => new Int32Array(4))];
    await shiftAlong(comm, arrays);
    assertElements(arrays[3], valuesOf(comm.rank, 4));
    assert.equal(comm.calls, calls, `calls is ${comm.calls}; expected ${calls}.`);
  });
  await Promise.all(trips);
}

export const callChecks: Checks = {
  async 'collectives run in order, awaited or not'({ job }) {
    await assertRoundTrip(await job(3), 3, (comm, arrays) =>
      Promise.all(range(3).map((i) => run(comm, shiftOf(comm, 4), arrays.slice(i)))),
    );
  },

  async 'phases are one call, and each sees the results of those before it'({ job }) {
    await assertRoundTrip(await job(3), 1, async (comm, arrays) => {
      const executable = comm.launcher.load(shiftOf(comm, 4));
      function* phases(): Generator<Phase> {
        for (const i of range(3))
          yield { executable, input: arrays[i].slice(), output: arrays[i + 1] };
      }
      await comm.launcher.collectiveInPhases(SIGNATURE, phases(), {}, false)?.promise();
    });
  },

  async 'a sequence runs its stages in turn'({ job }) {
    await assertRoundTrip(await job(3), 1, async (comm, arrays) => {
      const program = shiftOf(comm, 4);
      const stages = range(3).map((i) => ({ program, buffers: arrays.slice(i, i + 2) }));
      const sequence = comm.launcher.loadSequence(stages);
      await comm.launcher.collective(SIGNATURE, sequence, NOTHING, NOTHING, {}, false)?.promise();
    });
  },

  async 'transfers pair up in order, apart from collectives'({ job }) {
    const comms = await job(2);
    const arrived = range(3).map(() => new Int32Array(4));
    const receives = Promise.all(arrived.map((data) => transfer(comms[1], 'recv', 0, data)));
    const sends = assertShifts(comms).then(() =>
      Promise.all(range(3).map((i) => transfer(comms[0], 'send', 1, valuesOf(i, 4)))),
    );
    await Promise.all([receives, sends]);
    arrived.forEach((data, i) => assertElements(data, valuesOf(i, 4)));
    assert.equal(comms[0].calls, 1, 'A transfer counted as a collective.');
  },

  async 'a rank can send to itself'({ job }) {
    const [comm] = await job(1);
    const data = new Int32Array(4);
    await Promise.all([transfer(comm, 'send', 0, valuesOf(0, 4)), transfer(comm, 'recv', 0, data)]);
    assertElements(data, valuesOf(0, 4));
  },

  async 'a thread may not block for a rank that lives on it'({ job }) {
    const [comm] = await job(2);
    for (const peer of [undefined, nextOf(comm)]) {
      assert.throws(() => comm.launcher.checkBlocking(peer), { code: 'HCCL_E_NOT_SUPPORT' });
    }
  },

  async 'a blocking call has ended when it returns'({ job, skip }) {
    const [{ launcher }] = await job(1);
    try {
      launcher.checkBlocking();
    } catch (error) {
      assert.equal((error as { code?: string }).code, 'HCCL_E_NOT_SUPPORT');
      skip('it has no blocking calls');
    }
    const copy = launcher.load(programOf([[localCopy(slice(OUTPUT, 0, 4), slice(INPUT, 0, 4))]]));
    const output = new Int32Array(4);
    launcher.collective(SIGNATURE, copy, valuesOf(0, 4), output, {}, true)?.wait();
    assertElements(output, valuesOf(0, 4));
  },
};
