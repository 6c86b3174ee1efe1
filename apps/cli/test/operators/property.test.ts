import { algorithmsOf, COLLECTIVES } from '@hccl/ops';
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

  it('with every algorithm and type, on two hosts with little scratch', async () => {
    const env = { HCCL_BUFFSIZE: '1' };
    const [line] = await runJob('property-rank.ts', 'aabb', [1, 500, MOST_BYTES], env);
    const everything = [...COLLECTIVES.flatMap(algorithmsOf), ...TYPES.map(({ name }) => name)];
    expect(JSON.parse(line)).toEqual(expect.arrayContaining(everything));
  });
});
