import { Command, InvalidArgumentError } from 'commander';
import type { TopoOptions } from '../topo/show-topo.js';

const MAX_RANKS = 65536;

export function topoCommand(): Command {
  return new Command('topo')
    .description("print the rank graph of this host or of a cluster's file")
    .argument('[file]', 'a rank table, root info or topology file (default: this host)')
    .option('--topo <file>', 'the topology file of a 2.0 rank table')
    .option('-n, --ranks <count>', 'ranks on this host (default: one per core)', parseRanks)
    .option('--endpoints', "list each rank's addresses and ports")
    .option('--all', 'shorten no list in the tree')
    .option('--json', 'print JSON')
    .option('--html <file>', 'also draw it, as one self-contained page')
    .action(async (file: string | undefined, options: TopoOptions) => {
      // Loaded here, so that other commands start without the file readers.
      const { showTopo } = await import('../topo/show-topo.js');
      showTopo(file, options);
    });
}

function parseRanks(text: string): number {
  const count = /^\d+$/.test(text) ? Number(text) : 0;
  if (count >= 1 && count <= MAX_RANKS) return count;
  throw new InvalidArgumentError(`Expected an integer from 1 to ${MAX_RANKS}.`);
}
