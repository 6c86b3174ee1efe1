import type { OutputLine } from '@hccl/ops';
import { runRanks } from './run/run-ranks.js';

const JOB_SIZE_VARIABLES = [
  'WORLD_SIZE',
  'OMPI_COMM_WORLD_SIZE',
  'PMI_SIZE',
  'SLURM_STEP_NUM_TASKS',
];

/** Runs this very command once for each rank, with `--as-rank`. `hint` ends a refusal. */
export async function startRanks(size: number, hint = ''): Promise<void> {
  const variable = JOB_SIZE_VARIABLES.find((name) => Number(process.env[name]) > 1);
  if (variable) {
    throw new Error(
      `-n starts ranks, but a launcher has done that (${variable} is set). Leave -n out.${hint}`,
    );
  }

  // What is wrong for one rank is usually wrong for all, and once is enough.
  const complaints = new Set<string>();
  const output = ({ stream, text }: OutputLine): void => {
    if (stream === 'stdout') console.log(text);
    else if (!complaints.has(text)) console.error(text);
    if (stream === 'stderr') complaints.add(text);
  };
  const [, script, command, ...args] = process.argv;
  await runRanks(script, { size, args: [command, '--as-rank', ...args], output });
}
