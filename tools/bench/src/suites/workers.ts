import { KiB, MiB, OPERATORS } from '../cells.js';
import { inWorkers } from '../contenders.js';
import { race } from '../race.js';
import { standingOf } from '../statistics.js';
import type { Suite } from '../suite.js';

const COURSE = { operators: OPERATORS, sizes: [KiB, 16 * KiB, 256 * KiB, 4 * MiB] };

const suiteOf = (name: string, arrays: 'ordinary' | 'alloc', atMost: number): Suite => ({
  name,
  description: `2 worker ranks, Sync, ${arrays} arrays, without the addon beside with it`,
  async run(settings) {
    const rows = await race(
      [inWorkers('without', arrays, '0'), inWorkers('with', arrays, '1')],
      COURSE,
      settings,
    );
    const speed = standingOf(rows)?.geometricMean;
    const what = 'times as long as with the addon, geometric mean';
    return { rows, targets: [{ what, measured: speed && 1 / speed, atMost }] };
  },
});

export const workers: Suite = suiteOf('workers', 'ordinary', 5);
export const workersAlloc: Suite = suiteOf('workers-alloc', 'alloc', 1.5);
