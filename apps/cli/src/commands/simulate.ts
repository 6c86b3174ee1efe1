import { Command, Option } from 'commander';
import { withClusterFlags } from '../cluster/flags.js';
import { setOption } from '../operators/set-option.js';
import { byteSizes, wholeNumber } from '../option-values.js';
import type { SimulateFlags } from '../simulate/flags.js';
import { linkFlag, oversubscribeFlag, rate, slowFlag, torusFlag } from '../simulate/link-flags.js';

const EXAMPLES = `
Layer 0 is a host, and layer 1 the network between hosts. A link's ports are per-rank unless
it ends in ",per-host" (a host's ranks share one) or ",per-peer" (each pair has its own).

Examples:
  hccl simulate all-reduce --bytes 64M --hosts 16 --ranks-per-host 8 --link 1=10GB/s,5us
  hccl simulate all-gather --bytes 1G ranktable.json --link 1=100Gbit/s,5us,per-host --algo ring
  hccl simulate all-reduce --bytes 1K..1G --hosts 8 --save-tuning tuning.json`;

export function simulateCommand(): Command {
  return withClusterFlags(new Command('simulate'))
    .description('predict the time of an operator on a cluster that you do not have')
    .argument('<operator>', 'such as all-reduce, or a module with custom ones')
    .argument('[file]', 'a rank table or topology file, instead of --hosts')
    .option('--bytes <sizes>', 'of the larger array: 64M, or a range such as 1K..1G', byteSizes)
    .option('--link <layer=bandwidth,latency>', "each rank's port, as in 1=10GB/s,5us", linkFlag)
    .option(
      '--oversubscribe <layer=ratio>',
      "thin a fabric's uplinks, as in 2=4",
      oversubscribeFlag,
    )
    .option('--torus <lengths>', 'cable the hosts as a torus, as in 4x4, with no switch', torusFlag)
    .option('--slow <ranks=factor>', 'slow a rank or a link down, as in 3=2 or 3-4=10', slowFlag)
    .option('--skew <weight|file>', "for a V form: rank 0's block over the others', or a JSON file")
    .option('--reduce-rate <rate>', 'how fast a rank reduces, as in 20GB/s (default: free)', rate)
    .option('--latency-per-window', 'charge the latency to every window of a message')
    .option('--algo <name>', 'only this algorithm (default: rank all that apply)')
    .option('-d, --dtype <type>', 'such as fp32, bf16 or int8', 'fp32')
    .addOption(
      new Option('--wire <type>', 'bf16, fp16 or int8, for fp32 between hosts').conflicts(
        'saveTuning',
      ),
    )
    .option('-r, --root <rank>', 'the root of a rooted operator (default: 0)', wholeNumber(0))
    .option('--operator <name>', 'which operator of a module')
    .addOption(setOption())
    .option('--save-tuning <file>', 'put the fastest algorithms into a tuning file')
    .option('--trace <file>', 'write a Chrome trace of the chosen algorithm')
    .option('--html <file>', 'write a page with curves and steps')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (operator: string, file: string | undefined, flags: SimulateFlags) => {
      const { runSimulate } = await import('../simulate/run-simulate.js');
      await runSimulate(operator, file, flags);
    });
}
