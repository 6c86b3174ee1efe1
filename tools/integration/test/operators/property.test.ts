import { algorithmsOf, COLLECTIVES } from '@hccl/ops/plan';
import { describe, expect, it } from 'vitest';
import { runJob } from './jobs.js';
import { TYPES } from './oracle.js';

const MOST_BYTES = 3 * 2 ** 20;

describe('random calls on real processes agree with the oracle', () => {
  it.each(['a', 'aa', 'aAb', 'aaaa', 'abBAcaa'])('on hosts %s', async (layout) => {
    const lines = await runJob('property-rank.ts', layout, [layout.length, 150, MOST_BYTES]);
    expect(lines).toHaveLength(layout.length);
    expect(JSON.parse(lines[0])).toEqual(expect.arrayContaining([...COLLECTIVES]));
  });

  it.each(['AAA', 'AABa'])('and on worker threads, on hosts %s', async (layout) => {
    const [line] = await runJob('property-rank.ts', layout, [5, 200, MOST_BYTES], {}, 'worker');
    expect(JSON.parse(line)).toEqual(expect.arrayContaining([...COLLECTIVES]));
  });

  it.each(['AIV', 'AICPU_TS', 'CPU_TS', 'CCU'])('with every operator on %s', async (engine) => {
    const env = { HCCL_OP_EXPANSION_MODE: engine };
    const [line] = await runJob('property-rank.ts', 'aaa', [3, 150, MOST_BYTES], env);
    const seen = JSON.parse(line) as string[];
    expect(seen).toEqual(expect.arrayContaining(COLLECTIVES.map((name) => `${name} on ${engine}`)));
    expect(seen.filter((what) => /Launches|fallbacks/.test(what))).toEqual(
      engine === 'CCU' ? ['kernelLaunches', 'straightLineLaunches'] : [],
    );
  });

  it('when ranks and calls differ in engine, and one rank runs out of quota', async () => {
    const env = (rank: number) => ({ HCCL_CCU_QUOTA: rank === 0 ? 'instructions=300' : '' });
    const [line] = await runJob('property-rank.ts', 'aaAa', [7, 400, MOST_BYTES, 1], env);
    const forms = ['kernelLaunches', 'straightLineLaunches', 'fallbacks'];
    expect(JSON.parse(line)).toEqual(expect.arrayContaining(forms));
  });

  it('with every algorithm and type, on two hosts with little scratch', async () => {
    const env = { HCCL_BUFFSIZE: '1' };
    const [line] = await runJob('property-rank.ts', 'aabb', [1, 700, MOST_BYTES], env);
    const everything = [...COLLECTIVES.flatMap(algorithmsOf), ...TYPES.map(({ name }) => name)];
    expect(JSON.parse(line)).toEqual(expect.arrayContaining(everything));
  });
});
