import { formatBytes } from '../cells.js';
import { mostOf, probe } from '../probe.js';
import { median } from '../statistics.js';
import type { Row, Suite, Target } from '../suite.js';

const CALLS = 1000;

/** Ranks, and the mean count of float32 from one rank to another. */
const JOBS = [
  [2, 256],
  [2, 16_384],
  [8, 256],
] as const;

interface Readings {
  readonly samples: Record<'CCU' | 'AICPU_TS' | 'AIV', number[]>;
  readonly compilations: number;
  /** Calls that asked for the CCU and did not run its kernel. */
  readonly missed: number;
}

export const ccu: Suite = {
  name: 'ccu',
  description: '1,000 awaited AlltoAllV calls whose counts all differ, on each native engine',
  async run({ rounds, quick, progress }) {
    const rows: Row[] = [];
    const targets: Target[] = [];
    for (const [ranks, count] of quick ? JOBS.slice(0, 1) : JOBS) {
      const name = `${ranks} ranks, blocks of about ${formatBytes(4 * count)}`;
      progress(name);
      const all = await probe<Readings>('ccu', { ranks, args: [CALLS, rounds, count] });
      const { samples } = all[0];
      const ratio = median(samples.CCU) / median(samples.AICPU_TS);
      rows.push({ name, samples });
      targets.push(
        { what: `${name}, compilations`, measured: mostOf(all, 'compilations'), atMost: 1 },
        { what: `${name}, calls off the kernel`, measured: mostOf(all, 'missed'), atMost: 0 },
        { what: `${name}, time over AICPU_TS's`, measured: ratio, atMost: 1 },
      );
    }
    return { rows, targets };
  },
};
