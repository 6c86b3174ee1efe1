import { run } from '@hccl/test-cluster';
import { builtScript } from '../contenders.js';
import type { Suite } from '../suite.js';

const RANKS = 65_536;

/** The part of rank-table.js's output that is reported here. */
interface Readings {
  readonly rows: { format: string; ranks: number; seconds: number }[];
  readonly verdicts: (Readings['rows'][number] & { timeGrowth: number; memoryGrowth: number })[];
}

export const rankTable: Suite = {
  name: 'rank-table',
  description: 'reading rank tables of up to 65,536 ranks',
  async run({ quick, progress }) {
    progress('writing and reading tables');
    const command = [process.execPath, builtScript('rank-table.js'), '--json'];
    const output = await run(quick ? [...command, '--quick'] : command, { timeoutMs: 600_000 });
    const { rows, verdicts } = JSON.parse(output) as Readings;
    return {
      rows: rows.map(({ format, ranks, seconds }) => ({
        name: `version ${format}, ${ranks} ranks`,
        samples: { HCCL: [seconds] },
      })),
      targets: verdicts.flatMap(({ format, ranks, seconds, timeGrowth, memoryGrowth }) =>
        [
          { what: 'seconds', measured: seconds, atMost: 5 },
          { what: "time per rank over the smallest table's", measured: timeGrowth, atMost: 1.5 },
          {
            what: "memory per rank over the smallest table's",
            measured: memoryGrowth,
            atMost: 1.5,
          },
        ].map(({ what, measured, atMost }) => ({
          what: `version ${format}, ${RANKS} ranks, ${what}`,
          measured: ranks === RANKS ? measured : undefined,
          atMost,
        })),
      ),
    };
  },
};
