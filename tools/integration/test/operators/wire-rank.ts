// Calls with the wire option, against sums in doubles and the manual's bound on the error.
import assert from 'node:assert/strict';
import * as ops from '@hccl/ops';
import * as c from '@hccl/ops/custom';
import { algorithmsFor } from '@hccl/ops/plan';

const comm = await ops.init({ bufferSize: 1 });
const { rank, size } = comm;
const hosts = Number(process.argv[2]);
const ranks = [...Array(size).keys()];
const EPSILON = { bf16: 2 ** -8, fp16: 2 ** -11, int8: 1 / 126 };

/** Its magnitude changes a thousandfold along the array, so one scale for all would not do. */
const inputOf = (rank, count) =>
  Float32Array.from(
    { length: count },
    (_, i) => Math.sin(i + 7 * rank) * 2 ** ((i >> 8) % 11) + 2 ** -12 * rank,
  );

function expectNear(actual, inputs, { wire, algo }, first = 0, divisor = 1) {
  const growth = (1 + EPSILON[wire]) ** (inputs.length === 1 ? 1 : algo ? size : hosts) - 1;
  const reach = wire === 'int8' ? 31 : 0;
  let rounded = false;
  actual.forEach((value, index) => {
    const i = first + index;
    let [sum, weight] = [0, 0];
    for (const input of inputs) {
      let largest = 2 ** -14;
      for (let j = Math.max(0, i - reach); j <= i + reach && j < input.length; j++)
        largest = Math.max(largest, Math.abs(input[j]));
      sum += input[i];
      weight += largest;
    }
    const error = Math.abs(value * divisor - sum) / weight;
    if (!(error <= growth + 1e-6))
      assert.fail(`${wire} ${algo}: ${value} at ${i}, for ${sum / divisor}`);
    rounded ||= error > 1e-6;
  });
  if (actual.length > 100) assert.equal(rounded, hosts > 1, `${wire} ${algo}`);
}

async function expectSameBits(array) {
  assert.deepEqual(await ops.broadcast(comm, array.slice()), array);
}

for (const wire of ['bf16', 'fp16', 'int8']) {
  for (const operator of ['allReduce', 'reduce', 'reduceScatter', 'allGather']) {
    const forced = algorithmsFor({ operator, dtype: 'fp32', count: 1, wire }, comm.rankGraph);
    for (const algo of [undefined, ...(wire === 'fp16' ? [] : forced)]) {
      // With this little scratch, the longer takes several windows.
      const share = algo || wire !== 'int8' ? 331 : 9001;
      const inputs = ranks.map((each) =>
        inputOf(each, operator === 'allGather' ? share : share * size),
      );
      const options = { wire, algo, ...(operator === 'reduce' && { root: 1 }) };
      const op = operator === 'reduceScatter' ? { op: 'avg' } : {};
      const result = await ops[operator](comm, inputs[rank].slice(), { ...options, ...op });
      if (operator === 'allGather') {
        for (const r of ranks)
          expectNear(result.subarray(r * share, (r + 1) * share), [inputs[r]], options);
      } else if (operator === 'reduceScatter')
        expectNear(result, inputs, options, rank * share, size);
      else if (result) expectNear(result, inputs, options);
      if (operator.startsWith('all')) await expectSameBits(result);
    }
  }

  const special = Float32Array.of(1, 1, 1, 1, 1, 2);
  if (rank === 0) special.set([NaN, Infinity, 1, Infinity]);
  if (rank === size - 1) special.set([-Infinity, -Infinity], 2);
  const sums = await ops.allReduce(comm, special.slice(), { wire });
  assert.deepEqual([...sums], [NaN, Infinity, -Infinity, NaN, size, 2 * size]);
  const greatest = await ops.allReduce(comm, special, { wire, op: 'max', out: sums });
  assert.deepEqual([...greatest], [NaN, Infinity, 1, Infinity, 1, 2]);
}

// A list's integers stay exact, a graph replays what the call gives, and no plan serves both kinds.
const floats = inputOf(rank, 500);
const [listed, counts] = await ops.allReduce(comm, [floats.slice(), Int32Array.of(100_001)], {
  wire: 'int8',
});
assert.equal(counts[0], 100_001 * size);
const [first, second] = [floats.slice(), floats.slice()];
const graph = await ops.recordGraph(comm, async (recorder) => {
  await ops.allReduce(recorder, first, { wire: 'int8' });
  await ops.allReduce(recorder, second);
});
await graph.replay();
assert.deepEqual(first, listed);
const exact = await ops.allReduce(comm, floats.slice());
assert(second.every((value, i) => Math.abs(value - exact[i]) < 1e-5));

const { shift } = c.defineOperator({
  name: 'shift',
  window: () => 100,
  result: ({ rank, output }) => ({
    outputs: [c.copyOf(output, (rank + size - 1) % size)],
    wire: 'int8',
  }),
  run(schedule, { rank, input, output }) {
    const [sent, received] = schedule.scratch([input, output], 'int8');
    schedule.step(c.localCopy(sent, input));
    schedule.step(
      c.send((rank + 1) % size, sent),
      c.recv((rank + size - 1) % size, received, 'int8'),
    );
    schedule.step(c.localCopy(output, received));
  },
});
if (hosts > 1)
  expectNear(await shift(comm, floats), [inputOf((rank + size - 1) % size, 500)], { wire: 'int8' });

for (const [call, words] of [
  [(own) => ops.allReduce(own, floats, { wire: 'int4' }), /wire is "int4"/],
  [(own) => ops.allReduce(own, new Float64Array(1), { wire: 'bf16' }), /is for fp32/],
  [(own) => ops.broadcast(own, floats, { wire: 'bf16' }), /wire/],
  [(own) => ops.allReduce(own, floats, { wire: rank === 0 ? 'bf16' : 'fp16' }), /wire/],
]) {
  const own = await comm.dup();
  await assert.rejects(call(own), words);
  await ops.barrier(comm);
  await own.destroy().catch(() => undefined);
}
console.log('done');
await comm.destroy();
