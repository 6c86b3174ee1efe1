// A call that is like an earlier one skips its checks, and must end as if it had not.
import * as hccl from '@hccl/ops';
import * as hcomm from '@hcomm/coll-comm-mgr';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';

const KINDS = { Float32Array, Int32Array, Uint16Array };
const OPERATORS = [
  'allReduce',
  'allGather',
  'reduceScatter',
  'allToAll',
  'broadcast',
  'reduce',
  'gather',
  'scan',
];

const optional = (...values: unknown[]) =>
  fc.constantFrom(undefined, undefined, undefined, ...values);
const shapes = fc.record({
  operator: fc.constantFrom(...OPERATORS),
  kind: fc.constantFrom(...Object.keys(KINDS)),
  length: fc.constantFrom(4, 8, 5),
  options: fc.record(
    {
      op: optional('max', 'avg'),
      root: optional(1),
      dtype: optional('uint16'),
      label: optional('a'),
    },
    { noNullPrototype: true },
  ),
  out: optional('apart'),
});
/** What a later call does otherwise. */
const twists = fc.constantFrom(
  'none',
  'same',
  'view',
  'overlap',
  'longer',
  'kind',
  'null',
  'option',
  'op',
  'inherited',
  'detached',
);

function argumentsOf(
  { operator, kind, length, options, out },
  twist: string,
  rank: number,
  turn: number,
) {
  const room = new KINDS[kind](64).map((_, i) => 1 + ((7 * i + 3 * rank + turn) % 11));
  const data = room.subarray(0, length);
  const factor = { allGather: 2, gather: 2, reduceScatter: 0.5 }[operator] ?? 1;
  const part = (at: number, more = 0) => room.subarray(at, at + Math.floor(factor * length) + more);
  const outs = {
    same: data,
    view: part(0),
    overlap: part(1),
    longer: part(32, 1),
    kind: new Uint32Array(part(0).length),
    null: null,
  };
  const given = { ...options, out: twist in outs ? outs[twist] : out && part(32) };
  Object.assign(given, { option: { unknown: 1 }, op: { op: 'min' } }[twist]);
  for (const key in given) if (given[key] === undefined) delete given[key];
  if (twist === 'detached') structuredClone(room.buffer, { transfer: [room.buffer] });
  const inherited = new (class {
    get op() {
      return 'prod';
    }
  })();
  return {
    room,
    data,
    options: twist === 'inherited' ? Object.assign(inherited, { out: given.out }) : given,
  };
}

test('gives the results and errors of a plugin that has no launch tables', async () => {
  let fromTables = 0;
  const createLaunchTable = (...given: Parameters<typeof hcomm.createLaunchTable>) => {
    const table = hcomm.createLaunchTable(...given)!;
    return {
      add: table.add.bind(table),
      launch(input, output) {
        const pending = table.launch(input, output);
        fromTables += Number(pending !== null);
        return pending;
      },
    };
  };
  const jobs = await Promise.all(
    [createLaunchTable, undefined].map((createLaunchTable) =>
      hccl.initAll(2, { plugin: { ...hcomm, createLaunchTable } }),
    ),
  );
  onTestFinished(async () => void (await Promise.all(jobs.flat().map((comm) => comm.destroy()))));
  let turn = 0;
  const outcomesOf = (comms: hccl.Communicator[], shape, twist: string) =>
    Promise.all(
      comms.map(async (comm) => {
        const { room, data, options } = argumentsOf(shape, twist, comm.rank, turn);
        const result = await hccl[shape.operator](comm, data, options).catch(
          (error) => error.message,
        );
        return {
          result: ArrayBuffer.isView(result)
            ? [result.length && [...result], result === data]
            : result,
          room: room.length && [...room],
        };
      }),
    );
  const property = fc.asyncProperty(shapes, twists, async (shape, twist) => {
    // Only the root checks its `out` there, so the ranks would disagree.
    fc.pre(shape.operator !== 'gather' || twist === 'none');
    for (const each of ['none', 'none', 'none', twist]) {
      turn++;
      expect(await outcomesOf(jobs[0], shape, each)).toEqual(
        await outcomesOf(jobs[1], shape, each),
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1500, endOnFailure: true });
  expect(fromTables).toBeGreaterThan(300);
});

test('a rank that skips the checks agrees with one that makes them, and finds a mismatch', async () => {
  const comms = await hccl.initAll(2);
  onTestFinished(async () => void (await Promise.allSettled(comms.map((comm) => comm.destroy()))));
  const { signal } = new AbortController();
  const reduce = (lengths: number[]) =>
    comms.map((comm, rank) =>
      hccl.allReduce(comm, new Int32Array(lengths[rank]).fill(rank + 1), rank ? { signal } : {}),
    );
  for (let call = 0; call < 5; call++)
    expect(await Promise.all(reduce([2, 2]))).toEqual([Int32Array.of(3, 3), Int32Array.of(3, 3)]);
  for (const { reason } of await Promise.allSettled(reduce([2, 3])))
    expect(reason.message).toMatch(/call 6[^]*count is 2 on rank 0 .* but 3 on rank 1/);
});
