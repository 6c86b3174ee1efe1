import type { LaunchEntry, LaunchOptions } from '@hccl/ops';
import { placeOnHosts } from './host-placement.js';
import { placeEvenly, type PlacementFlags } from './placement.js';
import { runRanks } from './run-ranks.js';

export interface RunFlags extends PlacementFlags {
  readonly keepGoing?: boolean;
  readonly maxRestarts?: number;
  readonly grace?: number;
  readonly labels: boolean;
  readonly trace?: string;
}

export async function runProgram(program: string, args: string[], flags: RunFlags): Promise<void> {
  const placement =
    flags.hosts !== undefined
      ? placeOnHosts(flags.hosts, flags)
      : flags.rankTable === undefined
        ? placeEvenly(flags)
        : (await import('./table-placement.js')).placeByTable(flags.rankTable, flags);
  const entry: LaunchEntry = /\.[cm]?[jt]s$/.test(program) ? program : { command: program };
  const options: LaunchOptions = {
    ...placement,
    args,
    keepGoing: flags.keepGoing,
    maxRestarts: flags.maxRestarts,
    graceMs: flags.grace && 1000 * flags.grace,
    output: flags.labels ? 'labelled' : 'plain',
  };
  if (flags.trace === undefined) return runRanks(entry, options);
  if (options.hosts)
    throw new Error(
      '--trace keeps its records on each host. Run the command on each, with --node-rank.',
    );
  const { runTraced } = await import('../trace/traced-run.js');
  await runTraced(flags.trace, program, options, (traced) => runRanks(entry, traced));
}
