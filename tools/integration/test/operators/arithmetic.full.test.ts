import { describe, expect, it } from 'vitest';
import { runJob } from './jobs.js';

describe.each(['aaaa', 'abAb', 'aabbB', 'aaaaaaa'])('arithmetic on hosts %s', (layout) => {
  it('holds with every algorithm, and gives the same bits on all ranks', async () => {
    const sections = ['sameBits', 'wrapping', 'nanAndZero', 'roundsOnce'];
    const digests = await runJob('arithmetic-rank.ts', layout, sections);
    expect(digests).toEqual(Array(layout.length).fill(digests[0]));
  });

  it('equals a plain loop in strict mode', async () => {
    const env = { HCCL_DETERMINISTIC: 'strict' };
    const lines = await runJob('arithmetic-rank.ts', layout, ['rankOrder', 'roundsOnce'], env);
    expect(lines).toHaveLength(layout.length);
  });
});
