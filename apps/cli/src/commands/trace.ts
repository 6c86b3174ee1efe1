import { Command } from 'commander';
import type { TraceFlags } from '../trace/merge-command.js';

const EXAMPLES = `
Examples:
  HCCL_TRACE_DIR=records srun -N 2 -n 16 node train.js
  hccl trace records -o train.json`;

export function traceCommand(): Command {
  return new Command('trace')
    .description("merge the records of a job's ranks into one trace for Perfetto")
    .argument('<folders...>', 'what ranks wrote to HCCL_TRACE_DIR, or "run --trace" kept')
    .requiredOption('-o, --output <file>', 'the trace to write')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (folders: string[], flags: TraceFlags) => {
      const { mergeRecords } = await import('../trace/merge-command.js');
      mergeRecords(folders, flags);
    });
}
