// One rank of the arithmetic tests. It checks each named section, and prints a digest of its bits.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { allReduce, init, reduce, reduceScatter } from '@hccl/ops';
import { algorithmsFor } from '@hccl/ops/plan';
import {
  decodeFloats,
  type ElementType,
  encodeFloats,
  hardHalves,
  type Op,
  randomFrom,
  reduceInOrder,
  typeNamed,
} from './oracle.js';

const comm = await init();
const { rank, size } = comm;
const strict = process.env.HCCL_DETERMINISTIC === 'strict';
const FLOATS = ['fp16', 'bf16', 'fp32', 'fp64'].map(typeNamed);
const OPERATORS = { allReduce, reduce, reduceScatter };
const digest = createHash('sha256');

type Reduction = keyof typeof OPERATORS;

const perRank = <T>(make: (each: number) => T): T[] =>
  Array.from({ length: size }, (_, i) => make(i));

function algorithmsOf(operator: Reduction): (string | undefined)[] {
  const settings = { scratchBytes: Infinity, strict, oversubscribed: false, sharedMemory: true };
  return [
    undefined,
    ...algorithmsFor({ operator, dtype: 'fp32', count: 0, settings }, comm.rankGraph),
  ];
}

async function run(
  operator: Reduction,
  type: ElementType,
  op: Op,
  input: Uint8Array,
  algo?: string,
) {
  const call = OPERATORS[operator] as (...args: unknown[]) => Promise<ArrayBufferView | undefined>;
  const result = await call(comm, type.view(input.slice()), { op, algo, dtype: type.name });
  return result && new Uint8Array(result.buffer, result.byteOffset, result.byteLength);
}

/** Every reduction, with every algorithm, must give `expected`. Any NaN equals any other. */
async function expectEverywhere(
  type: ElementType,
  op: Op,
  inputs: Uint8Array[],
  expected = reduceInOrder(type, op, inputs),
) {
  const share = expected.length / size;
  const mine = {
    allReduce: expected,
    reduce: rank === 0 ? expected : undefined,
    reduceScatter: expected.subarray(rank * share, (rank + 1) * share),
  };
  const values = (bytes?: Uint8Array) =>
    bytes && type.kind === 'float' ? decodeFloats(type, bytes) : bytes;
  for (const operator of Object.keys(OPERATORS) as Reduction[]) {
    for (const algo of algorithmsOf(operator)) {
      const result = await run(operator, type, op, inputs[rank], algo);
      if (result && mine[operator] && Buffer.compare(result, mine[operator]) === 0) continue;
      const call = `${operator} ${type.name} ${op} with ${algo} on rank ${rank}`;
      assert.deepEqual({ call, values: values(result) }, { call, values: values(mine[operator]) });
    }
  }
}

/** Values of very different sizes, whose sum depends on the order. */
function roughFloats(type: ElementType, count: number): Uint8Array[] {
  const random = randomFrom(count);
  const draw = () => (random() - 0.5) * 2 ** Math.floor(random() * 16 - 8);
  return perRank(() => encodeFloats(type, Array.from({ length: count }, draw)));
}

const sections: Record<string, () => Promise<void>> = {
  async sameBits() {
    for (const type of FLOATS) {
      const inputs = roughFloats(type, 1000);
      // NaNs with different payloads: which one survives depends on the order of the operands.
      inputs[rank].fill(0xff, 0, type.bytes)[0] -= rank;
      for (const algo of algorithmsOf('allReduce')) {
        for (const op of ['sum', 'prod', 'avg', 'max'] as const) {
          digest.update((await run('allReduce', type, op, inputs[rank], algo))!);
        }
      }
    }
  },

  async wrapping() {
    for (const type of ['int8', 'uint16', 'int32', 'int64', 'uint64'].map(typeNamed)) {
      const nearLimits = (each: number) =>
        Uint8Array.from(
          { length: 4 * size * type.bytes },
          (_, at) => [0xff, 0x7f, 0x81][(at + each) % 3] - each,
        );
      for (const op of ['sum', 'prod', 'min'] as const)
        await expectEverywhere(type, op, perRank(nearLimits));
    }
  },

  async nanAndZero() {
    const pairs = [
      [NaN, 1],
      [NaN, -Infinity],
      [0, -0],
      [-0, 0],
      [-0, -0],
      [Infinity, -Infinity],
    ];
    for (const type of FLOATS) {
      // Each rank in turn has the odd value. The repeats reach both vector and scalar code.
      const row = (each: number) =>
        perRank((odd) => pairs.map((pair) => pair[odd === each ? 0 : 1])).flat();
      const inputs = perRank((each) => encodeFloats(type, Array(7).fill(row(each)).flat()));
      for (const op of ['min', 'max'] as const) await expectEverywhere(type, op, inputs);
    }
  },

  async roundsOnce() {
    for (const type of ['fp16', 'bf16'].map(typeNamed)) {
      for (const op of ['sum', 'prod', 'avg'] as const) {
        await expectEverywhere(type, op, hardHalves(type, op, size, 67 * size));
      }
    }
  },

  async rankOrder() {
    for (const type of FLOATS) {
      for (const count of [size, 1001 * size]) {
        for (const op of ['sum', 'prod', 'avg'] as const)
          await expectEverywhere(type, op, roughFloats(type, count));
      }
    }
    const fp32 = typeNamed('fp32');
    const inputs = roughFloats(fp32, 70_000 * size);
    const expected = reduceInOrder(fp32, 'sum', inputs);
    assert.notEqual(Buffer.compare(reduceInOrder(fp32, 'sum', inputs.toReversed()), expected), 0);
    await expectEverywhere(fp32, 'sum', inputs, expected);

    const whole = new Float32Array(inputs[rank].buffer);
    await allReduce(comm, [whole.subarray(0, 3), whole.subarray(3, 5000), whole.subarray(5000)]);
    assert.equal(Buffer.compare(inputs[rank], expected), 0, 'a list of arrays');

    await assert.rejects(allReduce(comm, new Float32Array(8), { algo: 'Ring' }), {
      code: 'HCCL_E_PARA',
      message: /HCCL_DETERMINISTIC=strict/,
    });
  },
};

for (const name of process.argv.slice(2)) await sections[name]();
await comm.destroy();
console.log(digest.digest('hex'));
