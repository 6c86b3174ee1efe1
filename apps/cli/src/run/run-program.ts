import type { LaunchEntry, LaunchOptions } from '@hccl/ops';
import { placeEvenly, type PlacementFlags } from './placement.js';
import { runRanks } from './run-ranks.js';

export interface RunFlags extends PlacementFlags {
  readonly keepGoing?: boolean;
  readonly labels: boolean;
  readonly trace?: string;
}

export async function runProgram(program: string, args: string[], flags: RunFlags): Promise<void> {
  const placement =
    flags.rankTable === undefined
      ? placeEvenly(flags)
      : (await import('./table-placement.js')).placeByTable(flags.rankTable, flags);
  const entry: LaunchEntry = /\.[cm]?[jt]s$/.test(program) ? program : { command: program };
  const options: LaunchOptions = {
    ...placement,
    args,
    keepGoing: flags.keepGoing,
    output: flags.labels ? 'labelled' : 'plain',
  };
  if (flags.trace === undefined) return runRanks(entry, options);
  const { runTraced } = await import('../trace/traced-run.js');
  await runTraced(flags.trace, program, options, (traced) => runRanks(entry, traced));
}
