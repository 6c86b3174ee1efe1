import type { LaunchEntry } from '@hccl/ops';
import { placeEvenly, type PlacementFlags } from './placement.js';
import { runRanks } from './run-ranks.js';

export interface RunFlags extends PlacementFlags {
  readonly keepGoing?: boolean;
  readonly labels: boolean;
}

export async function runProgram(program: string, args: string[], flags: RunFlags): Promise<void> {
  const placement =
    flags.rankTable === undefined
      ? placeEvenly(flags)
      : (await import('./table-placement.js')).placeByTable(flags.rankTable, flags);
  const entry: LaunchEntry = /\.[cm]?[jt]s$/.test(program) ? program : { command: program };
  await runRanks(entry, {
    ...placement,
    args,
    keepGoing: flags.keepGoing,
    output: flags.labels ? 'labelled' : 'plain',
  });
}
