// Ranks may differ in whether they stretch a model, so both ways must give one program.
import { formatProgram } from '@hcomm/plugin-api';
import { stretchProgram } from '@hcomm/plugin-api/internal';
import { describe, expect, it, vi } from 'vitest';
import { decide } from '../src/built-in/plan.js';
import { allReduceSync, broadcastSync } from '../src/index.js';
import { isVForm } from '../src/op-common/call.js';
import { canStretch, modelOf, stretchOf } from '../src/op-common/executor/model.js';
import { algorithmsFor, COLLECTIVES, plan } from '../src/plan.js';
import { graphOf, range, recorded, SETTINGS } from './support.js';

const GRAPHS = {
  'one rank': graphOf([1]),
  'two ranks': graphOf([2]),
  'one host': graphOf([5]),
  'a ring': graphOf([4], 'ring'),
  'a grid': graphOf([6], 3),
  'equal hosts': graphOf([2, 2, 2]),
  'unequal hosts': graphOf([3, 2]),
};
const COUNTS = [1, 5, 7, 61, 1000, 4099, 65_536, 65_537, 400_001];
/** Each setting meets two sizes. */
const CASES = COUNTS.flatMap((count, i) => [count, COUNTS.at(i - 1)].map((each) => [i, each]));

describe.each(Object.entries(GRAPHS))('on %s', (_, graph) => {
  const operators = COLLECTIVES.filter((each) => !isVForm(each) && each !== 'barrier');

  it.each(operators)('a stretched model of %s is the planned program', (operator) => {
    let stretched = 0;
    // As in a communicator, a model serves later sizes too.
    const models = new Map();
    for (const [i, count] of CASES) {
      const base = {
        operator,
        count,
        dtype: ['fp32', 'int8', 'fp64', 'bf16'][i % 4],
        op: i % 2 === 0 && operator !== 'exscan' ? 'avg' : 'max',
        root: i % graph.size,
        settings: { ...SETTINGS, scratchBytes: i % 3 === 0 ? 2 ** 18 : 2 ** 24 },
      };
      for (const algo of algorithmsFor(base, graph)) {
        for (const rank of range(graph.size)) {
          const call = { ...base, algo, inPlace: (rank + i) % 2 === 0 };
          const decision = decide(call, graph, rank);
          const ends = stretchOf(decision);
          const key = [i, algo, rank, ends?.length].join();
          const model = ends && (models.get(key) ?? modelOf(decision, ends, rank));
          models.set(key, model);
          if (!model || !canStretch(model, ends)) continue;
          stretched++;
          expect(formatProgram(stretchProgram(model, ends)), `${algo}, ${count}`).toBe(
            formatProgram(plan(call, graph, rank).program),
          );
        }
      }
    }
    expect(stretched).toBeGreaterThan(graph.size);
  });
});

describe('a new size', () => {
  it('loads only a model where the plugin stretches', async () => {
    const asked = [];
    const loadStretched = (_, model, ends) => (asked.push(ends), { ...model, release() {} });
    const { comm, log } = await recorded(0, { loadStretched });
    for (const length of [3, 10, 11, 50_000, 50_032]) allReduceSync(comm, new Float32Array(length));
    expect(asked).toEqual([[3], [10], [11], [25_008, 50_000], [25_024, 50_032]]);
    // One model for each algorithm.
    expect(log.loads).toBe(2);
  });

  it('never stretches a model that has left the cache, and leaks none', async () => {
    const models = new Map();
    const loadStretched = (_, model) => {
      if (!models.has(model)) models.set(model, vi.spyOn(model, 'release'));
      expect(models.get(model)).not.toHaveBeenCalled();
      return { program: model.program, release() {} };
    };
    const { comm } = await recorded(0, { loadStretched });
    for (let length = 1; length <= 3000; length++)
      broadcastSync(comm, new (length === 1023 ? Int32Array : Float32Array)(length));
    const held = [...models.values()].filter((release) => release.mock.calls.length === 0);
    expect([models.size > 2, held.length]).toEqual([true, 1]);
  });

  it('loads the whole program where the plugin declines', async () => {
    const declining = await recorded(1, { loadStretched: () => undefined });
    const plain = await recorded(1);
    for (const { comm } of [declining, plain]) allReduceSync(comm, new Float32Array(50_001));
    expect(declining.log.calls).toEqual(plain.log.calls);
  });
});
