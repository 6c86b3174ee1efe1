import type { OutputLine } from '@hccl/ops';
import { findPlacement, withoutOuterJob } from '@hcomm/coll-comm-mgr/internal';
import { runRanks } from './run/run-ranks.js';

/** The ranks of the job that a launcher has started this command in, or 1. */
export const outerSize = (): number => findPlacement(withoutOuterJob(process.env)).size ?? 1;

/** Runs this very command once for each rank, with `--as-rank`. `hint` ends a refusal. */
export async function startRanks(size: number, hint = ''): Promise<void> {
  const outer = findPlacement(withoutOuterJob(process.env));
  if ((outer.size ?? 1) > 1) {
    const variable = outer.launcher?.size ?? 'WORLD_SIZE';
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
