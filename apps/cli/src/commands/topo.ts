import { Command, Option } from 'commander';
import { wholeNumber } from '../option-values.js';
import type { TopoFlags } from '../topo/show-topo.js';

const MAX_RANKS = 65536;

const EXAMPLES = `
Examples:
  hccl topo ranktable.json --endpoints
  srun -N 2 -n 16 hccl topo --save ranktable.json --measure`;

export function topoCommand(): Command {
  return new Command('topo')
    .description("print the rank graph of this host or of a cluster's file")
    .argument('[file]', 'a rank table, root info or topology file (default: this host)')
    .option('--topo <file>', 'the topology file of a version 2.0 rank table')
    .option(
      '-n, --ranks <count>',
      'ranks on this host (default: one per core)',
      wholeNumber(1, MAX_RANKS),
    )
    .option('--endpoints', "list each rank's addresses and ports")
    .option('--all', 'shorten no list in the tree')
    .option('--json', 'print the report as JSON')
    .option('--html <file>', 'also draw it, as one self-contained page')
    .addOption(
      new Option('--save <file>', "as every rank of a job: write the job's rank table").conflicts([
        'topo',
        'endpoints',
        'all',
        'json',
        'html',
      ]),
    )
    .option('--measure', "with --save: also measure each layer's latency and bandwidth")
    .addOption(new Option('--as-rank').hideHelp())
    .addHelpText('after', EXAMPLES)
    .action(async (file: string | undefined, flags: TopoFlags) => {
      if (flags.save !== undefined) {
        if (file !== undefined)
          throw new Error('--save describes a live job. Leave out the other file.');
        const { saveTopo } = await import('../topo/save-topo.js');
        return saveTopo(flags.save, flags);
      }
      if (flags.measure) throw new Error('--measure needs --save FILE, and a job to run in.');
      const { showTopo } = await import('../topo/show-topo.js');
      showTopo(file, flags);
    });
}
