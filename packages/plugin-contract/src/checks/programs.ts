import assert from 'node:assert/strict';
import {
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  fold,
  INPUT,
  isFloat,
  localCopy,
  OUTPUT,
  type Program,
  recv,
  recvReduce,
  ScheduleBuilder,
  send,
  slice,
  type TypedArray,
} from '@hcomm/plugin-api';
import { isBitwise } from '@hcomm/plugin-api/internal';
import {
  assertElements,
  assertShifts,
  type Checks,
  nextOf,
  previousOf,
  programOf,
  range,
  run,
  shiftOf,
  valuesOf,
} from '../job.js';

const bigs = (values: number[]): bigint[] => values.map(BigInt);
/** The upper bits of a float32. Exact for the small whole numbers that are used here. */
const topBits = (value: number, shift: number): number =>
  new Uint32Array(Float32Array.of(value).buffer)[0] >>> shift;
const FP16_REBIAS = (127 - 15) << 10;

const ARRAYS: Partial<Record<DataType, (values: number[]) => TypedArray>> = {
  int8: (values) => Int8Array.from(values),
  int16: (values) => Int16Array.from(values),
  int32: (values) => Int32Array.from(values),
  int64: (values) => BigInt64Array.from(bigs(values)),
  uint8: (values) => Uint8Array.from(values),
  uint16: (values) => Uint16Array.from(values),
  uint32: (values) => Uint32Array.from(values),
  uint64: (values) => BigUint64Array.from(bigs(values)),
  fp16: (values) => Uint16Array.from(values, (value) => topBits(value, 13) - FP16_REBIAS),
  bf16: (values) => Uint16Array.from(values, (value) => topBits(value, 16)),
  fp32: (values) => Float32Array.from(values),
  fp64: (values) => Float64Array.from(values),
};

const OPS: Record<Program['op'], (a: number, b: number) => number> = {
  sum: (a, b) => a + b,
  prod: (a, b) => a * b,
  max: Math.max,
  min: Math.min,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};

export const programChecks: Checks = {
  async 'messages of any length arrive'({ job }) {
    const comms = await job(3);
    for (const count of [0, 1, 1000, 300_001]) await assertShifts(comms, count);
  },

  async 'every type is moved, also in the middle of a buffer'({ job }) {
    const comms = await job(2);
    for (const dtype of DATA_TYPES) {
      const bytes = 3 * ELEMENT_BYTES[dtype];
      const Kind = (ARRAYS[dtype]?.([]).constructor ?? Uint8Array) as Uint8ArrayConstructor;
      const moves = comms.map(async (comm) => {
        const memory = new Uint8Array(128).map((_, i) => i + comm.rank);
        const expected = memory.slice();
        expected.set(
          range(bytes).map((i) => 16 + i + previousOf(comm)),
          72,
        );
        const at = (offset: number): TypedArray =>
          new Kind(memory.buffer, offset, bytes / Kind.BYTES_PER_ELEMENT);
        await run(comm, shiftOf(comm, 3, dtype), [at(16), at(72)]);
        assertElements(memory, expected);
      });
      await Promise.all(moves);
    }
  },

  async 'a fold reduces every type with every op, and divides'({ job, plugin }) {
    const comms = await job(2);
    const numbersOf = (rank: number): number[] => range(19).map((i) => 1 + ((i + 3 * rank) % 7));
    const [input, output] = [slice(INPUT, 0, 19), slice(OUTPUT, 0, 19)];
    for (const dtype of DATA_TYPES.filter((each) => each in ARRAYS)) {
      for (const op of Object.keys(OPS) as Program['op'][]) {
        if (isBitwise(op) && (!plugin.bitwise || isFloat(dtype))) continue;
        const arrayOf = ARRAYS[dtype]!;
        const divisor = op === 'sum' && isFloat(dtype) ? 2 : 1;
        const expected = numbersOf(0).map((a, i) => OPS[op](a, numbersOf(1)[i]) / divisor);
        const folds = comms.map(async (comm) => {
          const peer = nextOf(comm);
          const steps = [[send(peer, input), fold(output, [input, peer], divisor)]];
          const arrays = [arrayOf(numbersOf(comm.rank)), arrayOf(numbersOf(5))];
          await run(comm, { ...programOf(steps, dtype), op }, arrays);
          assert.deepEqual({ dtype, op, is: arrays[1] }, { dtype, op, is: arrayOf(expected) });
        });
        await Promise.all(folds);
      }
    }
  },

  async 'a fold goes from left to right'({ job }) {
    const [input, output] = [slice(INPUT, 0, 1), slice(OUTPUT, 0, 1)];
    const arrays = [1, 2 ** 24, -(2 ** 24)].map((value) => [
      Float32Array.of(value),
      Float32Array.of(9),
    ]);
    const stepOf = (rank: number): Program['steps'][0] => [
      rank === 0 ? fold(output, [2, 1, input]) : send(0, input),
    ];
    const comms = await job(3);
    await Promise.all(comms.map((comm, r) => run(comm, programOf([stepOf(r)], 'fp32'), arrays[r])));
    // Any other order loses the 1.
    assertElements(arrays[0][1], [1]);
  },

  async 'the slices of a block form one message'({ job }) {
    const swaps = (await job(2)).map(async (comm) => {
      const peer = nextOf(comm);
      const from = [slice(INPUT, 4, 2), slice(INPUT, 0, 1)];
      const into = [slice(OUTPUT, 3, 2), slice(OUTPUT, 1, 1)];
      const output = new Int32Array(5);
      await run(comm, programOf([[send(peer, from), recv(peer, into)]]), [
        valuesOf(comm.rank, 6),
        output,
      ]);
      const theirs = valuesOf(peer, 6);
      assertElements(output, [0, theirs[0], 0, theirs[4], theirs[5]]);
    });
    await Promise.all(swaps);
  },

  async 'steps repeat over windows, with scratch and lag'({ job }) {
    const count = 103;
    const [input, output] = [slice(INPUT, 0, count), slice(OUTPUT, 0, count)];
    const sums = (await job(3)).map(async (comm) => {
      const schedule = new ScheduleBuilder({ dtype: 'int32', window: 10 });
      const partial = schedule.scratch([input]);
      schedule.step(send(nextOf(comm), input), recvReduce(previousOf(comm), partial, input));
      schedule.step({ ...localCopy(output, partial), lag: 2 });
      const [mine, result] = [valuesOf(comm.rank, count), new Int32Array(count)];
      await run(comm, schedule.build(), [mine, result]);
      assertElements(
        result,
        valuesOf(previousOf(comm), count).map((value, i) => value + mine[i]),
      );
    });
    await Promise.all(sums);
  },
};
