import { initAll } from '@hccl/ops';
import { afterAll, beforeAll } from 'vitest';

/** Ranks on this thread for one file or block. `each` runs a function on all of them at once. */
export function useRanks(size, options) {
  const ranks = { comms: [], each: (work) => Promise.all(ranks.comms.map((c) => work(c, c.rank))) };
  beforeAll(async () => void (ranks.comms = await initAll(size, options)));
  afterAll(() => ranks.each((comm) => comm.destroy()));
  return ranks;
}

/** Elements that depend on the rank and on the index. */
export const numbered = (rank, length, Kind = Float32Array) =>
  Kind.from({ length }, (_, i) => 10 * rank + i);
