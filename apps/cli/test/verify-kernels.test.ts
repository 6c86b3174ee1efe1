import { copyOf, INPUT, reductionOf, slice } from '@hcomm/plugin-api';
import { expect, test } from 'vitest';
import { imagine } from '../src/verify/clusters.js';
import { KernelTally } from '../src/verify/kernels.js';

const neighbours = ({ rank, size }) => [(rank + 1) % size, (rank + size - 1) % size];

/** A kernel that must leave the previous rank's data in `out`. */
const shift = (record, more = {}) => ({
  kernel: (place) => ({
    ...{ name: 'shift', dtype: 'int32', parameters: { count: 'scalar' } },
    record: (k, { count }) => record(k, count, ...neighbours(place)),
  }),
  example: ({ count }) => ({ args: { count }, outputCount: count }),
  result: (call) => ({ outputs: [copyOf(call.output, neighbours(call)[1])] }),
  ...more,
});
const oneSided = { channels: neighbours };

function failuresOf(source, size = 3) {
  const tally = new KernelTally(source, []);
  tally.check(imagine([[size]]), 10);
  return tally.failures.map(({ fault, message }) => `${fault}: ${message}`);
}

const exchange = (k, next, previous, from, to, count) =>
  k.together(() => (k.send(next, from, count), k.recv(previous, to, count)));

test.each([
  ['messages', shift((k, n, next, previous) => exchange(k, next, previous, k.input, k.output, n))],
  [
    'windows and scratch',
    shift((k, n, next, previous) =>
      k.inWindows(4, () => {
        const scratch = k.scratch(n);
        exchange(k, next, previous, k.input, scratch, n);
        k.localCopy(k.output, scratch, n);
      }),
    ),
  ],
  [
    'a write, and a record that nobody waits for',
    shift((k, n, next) => {
      k.write(k.remote(next, 1), k.input, n);
      k.event(0, next).record();
    }, oneSided),
  ],
  [
    'a length that is stored, summed and loaded',
    shift((k, n, next, previous) => {
      const [own, total] = [k.buffer(1), k.buffer(1)];
      k.store('int32', own, 0, n.div(2));
      k.together(() => (k.send(next, own, 1), k.fold(total, [own, previous], 1)));
      exchange(k, next, previous, k.input, k.output, k.load('int32', total));
    }),
  ],
  [
    'a loop, in place',
    shift(
      (k, n, next, previous) => {
        const [held, incoming] = [k.buffer(16), k.buffer(16)];
        k.localCopy(held, k.input, n);
        k.for(1, 3, () => {
          exchange(k, next, previous, held, incoming, n);
          k.localReduce(k.output, incoming, n);
          k.localCopy(held, incoming, n);
        });
      },
      {
        example: ({ count }) => ({ args: { count } }),
        result: ({ output }) => ({ outputs: [{ ...reductionOf(output, 3) }] }),
      },
    ),
  ],
  [
    "a length from the example's data",
    shift(
      (k, _, next, previous) =>
        exchange(k, next, previous, k.input, k.output, k.load('int32', k.input)),
      {
        example: () => ({ args: { count: 0 }, data: Int32Array.of(2, 0, 0), outputCount: 2 }),
        result: (call) => ({
          inputs: [slice(INPUT, 0, 2)],
          outputs: [copyOf(call.output, neighbours(call)[1])],
        }),
      },
    ),
  ],
])('a right kernel passes: %s', (_, source) => expect(failuresOf(source)).toEqual([]));

test.each([
  [/^deadlock/, shift((k, n, to, from) => (k.send(to, k.input, n), k.recv(from, k.output, n)))],
  [/^wrong-result/, shift((k, n, to, from) => exchange(k, from, to, k.input, k.output, n))],
  [
    /^wrong.*never written/,
    shift((k, n, to, from) => exchange(k, to, from, k.input, k.output, n.sub(1))),
  ],
  [/^out-of-bounds/, shift((k, n, to, from) => exchange(k, to, from, k.input.add(1), k.output, n))],
  [/^trap.*too many/, shift((k, n) => k.assert(n.lt(5), 'too many'))],
  [
    /^trap.*has not ended/,
    shift((k, n) =>
      k.while(
        () => n.gt(0),
        () => {},
      ),
    ),
  ],
  [/^trap.*outside an array/, shift((k, n) => k.store('int32', k.output, n, 1))],
  [/^malformed.*channels lack/, shift((k, n, next) => k.write(k.remote(next, 1), k.input, n))],
  [
    /^unpaired.*names this rank too/,
    shift(() => {}, { channels: (place) => [neighbours(place)[0]] }),
  ],
  [
    /^race/,
    shift(
      (k, n, next) => {
        k.write(k.remote(next, 1), k.input, n);
        k.localCopy(k.buffer(16), k.output, n);
      },
      { ...oneSided, result: undefined },
    ),
  ],
  [
    /^unpaired.*expects 10 elements/,
    shift((k, n, next, previous) => {
      const wrong = k.buffer(1);
      k.store('int32', wrong, 0, n.sub(1));
      const count = k.load('int32', wrong);
      k.together(() => (k.send(next, k.input, count), k.recv(previous, k.output, n)));
    }),
  ],
])('a wrong one fails with %s', (message, source) => {
  expect(failuresOf(source)).toEqual([expect.stringMatching(message)]);
});
