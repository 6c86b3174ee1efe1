// Random calls of these operators are in operators/property.test.ts. Here are their edges.
import * as hccl from '@hccl/ops';
import { defineOperator, copyOf, localCopy } from '@hccl/ops/custom';
import { describe, expect, test } from 'vitest';
import { errorOf, ranksOf } from '../graph/support.js';
import { numbered, useRanks } from './ranks.js';

const { each } = useRanks(3);
const lists = (arrays) => arrays.map((array) => array && [...array]);
const refused = (words) => ({ code: 'HCCL_E_PARA', message: expect.stringMatching(words) });

describe('scan and exscan', () => {
  test('make a new array, and a later call sees the identity without an await', async () => {
    const results = await each(async (comm, rank) => {
      const data = Float32Array.of(rank + 2);
      const sums = await hccl.scan(comm, data, { op: 'avg' });
      void hccl.exscan(comm, data, { op: 'prod', out: data });
      return [...sums, ...(await hccl.allGather(comm, data))];
    });
    expect(results).toEqual([2, 2.5, 3].map((mean) => [mean, 1, 2, 6]));
  });

  test.each([
    ['exscan', 'avg', /rank 0 has nothing to average/],
    ['scan', 'xor', /needs an integer type, not fp32/],
  ])('%s refuses %s on floats', (name, op, words) =>
    each((comm) =>
      expect(hccl[name](comm, numbered(0, 2), { op })).rejects.toMatchObject(refused(words)),
    ),
  );

  test("a user's own scan is neither fused nor taken for the built-in one", async () => {
    const { scan } = defineOperator({
      name: 'scan',
      reduces: true,
      result: ({ rank, output }) => ({ outputs: [copyOf(output, rank)] }),
      run: (schedule, { input, output }) => schedule.step(localCopy(output, input)),
    });
    const results = await each(async (comm, rank) => {
      const all = (on) =>
        Promise.all(
          [scan, scan, hccl.scan, hccl.scan].map((call) => call(on, Int32Array.of(rank + 1))),
        );
      const graph = await hccl.recordGraph(comm, all);
      expect(graph.stats.collectivesAfterFusion).toBe(3);
      return lists([...(await all(comm)), ...(await graph.replay())]).flat();
    });
    expect(results[2]).toEqual([3, 3, 6, 6, 3, 3, 6, 6]);
  });
});

describe('counts on the root alone', () => {
  const layout = { counts: [2, 0, 1], displs: [2, 0, 0] };

  test('gatherV puts the blocks where the root says', async () => {
    const results = await each((comm, rank) => {
      const own = rank === 1 ? { ...layout, out: new Float32Array(4).fill(-1) } : {};
      return hccl.gatherV(comm, numbered(rank, layout.counts[rank]), { root: 1, ...own });
    });
    expect(lists(results)).toEqual([undefined, [20, -1, 0, 1], undefined]);
  });

  test('scatterV fills a prefix of out, or makes an array', async () => {
    const results = await each((comm, rank) =>
      hccl.scatterV(
        comm,
        ...[
          [null, { root: 1, out: new Float32Array(9) }],
          [numbered(1, 4), { root: 1, ...layout }],
          [new Float32Array(), { root: 1 }],
        ][rank],
      ),
    );
    expect(lists(results)).toEqual([[12, 13], [], [10]]);
  });

  test.each([
    [
      'gatherV',
      0,
      [{ counts: [3, 3, 2] }, {}, {}],
      /counts\[2\] is 2 here, but the data of rank 2 has a length of 3/,
    ],
    [
      'scatterV',
      1,
      [{ counts: [1, 1, 1] }, { counts: [0, 1, 2] }, {}],
      /counts\[0\] is 0 here, but the root gave 1/,
    ],
    [
      'scatterV',
      2,
      [{ counts: [0, 1, 2] }, {}, { out: new Float32Array(1) }],
      /out has a length of 1/,
    ],
  ])('%s with wrong counts on rank %i fails everywhere', async (name, culprit, options, words) => {
    const all = await ranksOf(3);
    const errors = await all((comm, rank) =>
      errorOf(hccl[name](comm, numbered(rank, 3), options[rank]).then(() => hccl.barrier(comm))),
    );
    expect(errors[culprit]).toMatchObject(refused(words));
    for (const { message } of errors) expect(message).toMatch(words);
  });

  test('scatterV needs them on the root', async () => {
    const alone = await ranksOf(1);
    await alone((comm) =>
      expect(hccl.scatterV(comm, numbered(0, 1))).rejects.toMatchObject(refused(/counts/)),
    );
  });
});

describe('objects', () => {
  const valueOf = (rank) => new Map([[`rank ${rank}`, numbered(rank, 2000 * rank)]]);

  test.each([undefined, 'Tree'])('are gathered and scattered with algo %s', async (algo) => {
    const values = [0, 1, 2].map(valueOf);
    const options = { root: 2, algo };
    const gathered = await each((comm, rank) => hccl.gatherObject(comm, valueOf(rank), options));
    expect(gathered).toEqual([undefined, undefined, values]);
    const scattered = await each((comm, rank) => hccl.scatterObject(comm, gathered[rank], options));
    expect(scattered).toEqual(values);
  });

  test('the root must have a value for each rank', async () => {
    const alone = await ranksOf(1);
    await alone(async (comm) => {
      await expect(hccl.scatterObject(comm, [1, 2])).rejects.toMatchObject(
        refused(/a list of 1 values/),
      );
      expect(await hccl.scatterObject(comm, [undefined])).toBeUndefined();
    });
  });
});
