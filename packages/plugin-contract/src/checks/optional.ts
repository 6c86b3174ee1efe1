import assert from 'node:assert/strict';
import {
  ALLOCATION_NOTE_BYTES,
  channelNotifyRecord,
  channelNotifyWait,
  fold,
  INPUT,
  localCopy,
  type Kernel,
  OUTPUT,
  type Payload,
  recv,
  ScheduleBuilder,
  send,
  slice,
  type Tag,
  write,
} from '@hcomm/plugin-api';
import { flattenArguments, isHalf } from '@hcomm/plugin-api/internal';
import {
  assertElements,
  type Checks,
  nextOf,
  NOTHING,
  programOf,
  run,
  shiftOf,
  SIGNATURE,
  valuesOf,
} from '../job.js';

const COUNT = 5000;

const copyKernel: Kernel<{ count: 'scalar' }> = {
  name: 'copy',
  dtype: 'int32',
  parameters: { count: 'scalar' },
  record: (k, { count }) => k.localCopy(k.output, k.input, count),
};

/** The bits of 1, and of the power of two from which a type holds only even numbers. */
const HALF_BITS = { fp16: { one: 0x3c00, even: 0x6800 }, bf16: { one: 0x3f80, even: 0x4380 } };

export const optionalChecks: Checks = {
  async 'folds convert, in windows, and round to even'({ plugin, job, skip }) {
    const types = plugin.convertibleTypes ?? [];
    const halves = types.includes('fp32') ? types.filter(isHalf) : [];
    if (halves.length === 0) skip('it has no convertibleTypes');
    const comms = await job(2);
    const count = 103;
    const [input, output] = [slice(INPUT, 0, count), slice(OUTPUT, 0, count)];
    for (const dtype of halves as (keyof typeof HALF_BITS)[]) {
      const { one, even } = HALF_BITS[dtype];
      // Rank 0 has the even number 2i above that power, and rank 1 has 1.
      const inputs = [
        new Uint16Array(count).map((_, i) => even + i),
        new Uint16Array(count).fill(one),
      ];
      const [first, second] = comms.map(() => new ScheduleBuilder({ dtype, window: 10 }));
      const [odd] = first.scratch([input], 'fp32');
      first.step(fold(odd, [input, 1])).step(send(1, odd), localCopy(output, odd));
      second.step(send(0, input)).step({ ...fold(output, [0, input]), wire: 'fp32' });
      const results = inputs.map(() => new Uint16Array(count));
      await Promise.all(
        [first, second].map((each, r) => run(comms[r], each.build(), [inputs[r], results[r]])),
      );
      assertElements(
        results[0],
        inputs[0].map((bits) => bits + (bits % 2)),
      );
      assertElements(
        results[1],
        inputs[0].map((bits) => bits + 1),
      );
    }
  },

  async 'scaled int8 rounds by blocks, travels, and keeps NaN and infinity'({ plugin, job, skip }) {
    if (!plugin.scaledInt8) skip('it has no scaledInt8');
    const comms = await job(2);
    const count = 43;
    const [input, output] = [slice(INPUT, 0, count), slice(OUTPUT, 0, count)];
    // In windows of 40, blocks start at 0, 32 and 40.
    const blocks = (...values: number[][]): Float32Array => {
      const array = new Float32Array(count);
      values.forEach((each, i) => array.set(each, [0, 32, 40][i]));
      return array;
    };
    const sent = blocks([126, 2.5, -3.5, NaN], [127, 3.1, -Infinity], [Infinity, 0.5, 0.001]);
    const expected = blocks([126, 2, -4, NaN], [128, 4, -Infinity], [Infinity, 0.5, 0]);
    const [first, second] = comms.map(() => new ScheduleBuilder({ dtype: 'fp32', window: 40 }));
    const [leaving, arriving] = [first, second].map((each) => each.scratch([input], 'int8'));
    first.step(localCopy(leaving, input)).step(send(1, leaving));
    second.step(recv(0, arriving, 'int8')).step(localCopy(output, arriving));
    const result = new Float32Array(count);
    await Promise.all(
      [first, second].map((each, r) => run(comms[r], each.build(), [sent, result])),
    );
    assert.deepEqual([...result], [...expected]);
  },

  async 'allocate gives zero-filled memory that calls can use'({ job, skip }) {
    const comms = await job(2);
    const parts = comms.map((comm) => comm.allocate?.(4 * COUNT) ?? skip('it has no allocate'));
    let rounds = parts.map((part) => part.next());
    for (let round = 0; !rounds[0].done && round < 100; round++) {
      const notes = Buffer.concat(rounds.map(({ value }) => value as Uint8Array));
      assert.equal(notes.length, 2 * ALLOCATION_NOTE_BYTES);
      rounds = parts.map((part) => part.next(new Uint8Array(notes)));
    }
    const uses = rounds.map(async (last, rank) => {
      assert.ok(last.done, 'The ranks did not end in the same round.');
      const [array, output] = [new Int32Array(last.value.buffer), new Int32Array(COUNT)];
      assertElements(array, output);
      array.set(valuesOf(rank, COUNT));
      await run(comms[rank], shiftOf(comms[rank], COUNT), [array, output]);
      assertElements(output, valuesOf(1 - rank, COUNT));
      last.value.free();
    });
    await Promise.all(uses);
  },

  async 'resources give one-sided writes and notifies'({ job, skip }) {
    const writes = (await job(2)).map(async (comm) => {
      const resources = comm.resources ?? skip('it has no resources');
      assert.ok(resources.staging(64).length >= 64, 'The staging buffer is too small.');
      const peer = nextOf(comm);
      const buffers = [valuesOf(comm.rank, 4), new Int32Array(4)];
      const program = programOf([
        // As in every custom operator, this shows that the peer's buffers can be reached.
        [send(peer, []), recv(peer, [])],
        [write(peer, slice(OUTPUT, 0, 4), slice(INPUT, 0, 4))],
        [channelNotifyRecord(peer)],
        [channelNotifyWait(peer)],
      ]);
      const executable = resources.bind({ threads: [program], channels: [peer], buffers });
      const phases = [{ executable, input: NOTHING, output: NOTHING }].values();
      await comm.launcher.collectiveInPhases(SIGNATURE, phases, {}, false)?.promise();
      assertElements(buffers[1], valuesOf(peer, 4));
    });
    await Promise.all(writes);
  },

  async 'messages match by tag, and a receive that is given up loses none'({ job, skip }) {
    const [sender, receiver] = (await job(2)).map(
      (comm) => comm.messenger ?? skip('it has no messenger'),
    );
    const got: unknown[] = [];
    const receive = async (tag?: Tag, timeoutMs?: number): Promise<void> => {
      const note = (from: number, tag: Tag, { body, attachments }: Payload): unknown =>
        got.push([from, tag, body[0], attachments[0].buffer.byteLength, attachments[0].at(-1)]);
      await receiver.receive(undefined, tag, note, { timeoutMs }, false)?.promise();
    };
    await assert.rejects(receive(undefined, 1), { code: 'HCCL_E_TIMEOUT', fatal: false });
    const sends = [1, 'two', 1].map(async (tag, i) => {
      const payload = { body: Uint8Array.of(i), attachments: [new Uint8Array(COUNT).fill(i)] };
      await sender.send(1, tag, payload, {}, false)?.promise();
    });
    for (const tag of ['two', undefined, 1]) await receive(tag);
    await Promise.all(sends);
    assert.deepEqual(got, [
      [0, 'two', 1, COUNT, 1],
      [0, 1, 0, COUNT, 0],
      [0, 1, 2, COUNT, 2],
    ]);
  },

  async 'the CCU runs a kernel with its arguments'({ plugin, job, skip }) {
    const [comm] = await job(1);
    const ccu = plugin.ccu?.(comm) ?? skip('it has no CCU');
    const kernel = ccu
      .load(copyKernel)
      .withArguments(flattenArguments(copyKernel, { count: 3 }), 24);
    const [input, output] = [valuesOf(0, 4), new Int32Array(4)];
    await comm.launcher
      .collective(SIGNATURE, kernel, input, output, { engine: 'CCU' }, false)
      ?.promise();
    assertElements(output, input.with(3, 0));
    assert.equal(ccu.usage().kernelLaunches, 1);
  },
};
