import { Command } from 'commander';
import { wholeNumber } from '../option-values.js';
import type { TopoFlags } from '../topo/show-topo.js';

const MAX_RANKS = 65536;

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
    .action(async (file: string | undefined, flags: TopoFlags) => {
      const { showTopo } = await import('../topo/show-topo.js');
      showTopo(file, flags);
    });
}
