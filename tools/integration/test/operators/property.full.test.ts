import { describe, expect, it } from 'vitest';
import { runJob } from './jobs.js';

const SEED = Number(process.env.HCCL_TEST_SEED ?? 100);

// prettier-ignore
const LAYOUTS = [
  'a', 'A', 'aa', 'ab', 'aA', 'AB', 'aaa', 'aab', 'abC', 'aaaa', 'abab', 'AAAA', 'aAbB',
  'aaaaaaa', 'abcdefg', 'aaaabbc', 'aAbbBcC', 'aaaabbbb', 'aabbccDD',
];

describe('many random calls on real processes agree with the oracle', () => {
  it.each(LAYOUTS)('on hosts %s', async (layout) => {
    const seed = SEED + LAYOUTS.indexOf(layout);
    const env: Record<string, string> = seed % 2 === 0 ? { HCCL_BUFFSIZE: '1' } : {};
    const lines = await runJob('property-rank.ts', layout, [seed, 600, 8 * 2 ** 20], env);
    expect(lines).toHaveLength(layout.length);
  });

  it.each(['aa', 'aaA', 'aaaaa', 'aabB', 'abcd'])(
    'with mixed engines on hosts %s',
    async (layout) => {
      const args = [SEED + 50 + layout.length, 1000, 8 * 2 ** 20, 1];
      const lines = await runJob('property-rank.ts', layout, args, { HCCL_BUFFSIZE: '1' });
      expect(JSON.parse(lines[0])).toContain('kernelLaunches');
    },
  );
});
