import { Command, Option } from 'commander';
import { type NcclFlags, withNcclFlags } from '../bench/nccl-flags.js';
import { BENCHMARKS } from '../bench/shapes.js';
import { setOption } from '../operators/set-option.js';
import { byteSize, byteSizes, wholeNumber } from '../option-values.js';

const EXAMPLES = `
Examples:
  hccl bench all-reduce -n 2 -b 8 -e 64M -f 2
  hccl bench all-gather -n 4 -d bf16 --algo ring --sync --json
  hccl bench ./my-op.js -n 4 -e 1M
  srun -N 2 -n 16 hccl bench all-to-all
  mpirun -np 8 hccl bench all_reduce_perf -b 8 -e 128M -f 2 -g 1 -n 20 --warmup_iters 5`;

const rankOrAll = (text: string): number | 'all' => (text === 'all' ? text : wholeNumber(0)(text));

export function benchCommand(): Command {
  const command = new Command('bench')
    .description('time an operator over a range of sizes, and check its results')
    .argument(
      '<operator>',
      `${Object.keys(BENCHMARKS).join(', ')}; or a .js or .ts module with custom ones`,
    )
    .option('--ranks <count>', 'ranks to start; omit under a launcher', wholeNumber(1))
    .option('-n <count>', '--ranks; but --iters with -g, -t or a name in _perf', wholeNumber(1))
    .option('-b, --minbytes <size>', 'first size (default: 8)', byteSize)
    .option('-e, --maxbytes <size>', 'last size (default: 64M)', byteSize)
    .option('-f, --stepfactor <factor>', 'multiply sizes by this (default: 2)', wholeNumber(1))
    .option('-i, --stepbytes <size>', 'add this to sizes instead', byteSize)
    .addOption(
      new Option('--bytes <sizes>', 'instead of those four: a list, or a range such as 1K..1G')
        .argParser(byteSizes)
        .conflicts(['minbytes', 'maxbytes', 'stepfactor', 'stepbytes']),
    )
    .option('--iters <count>', 'timed calls (default: enough for 50 ms)', wholeNumber(1))
    .option('-w, --warmup <count>', 'calls before the timed ones', wholeNumber(0), 5)
    .option('-d, --dtype <type>', 'such as fp32, bf16 or int8, or all', 'fp32')
    .option('-o, --op <op>', 'sum, prod, max, min, and, or, xor, avg or all (default: sum)')
    .option('-r, --root <rank>', 'the root of a rooted operator, or all', rankOrAll, 0)
    .option('-c, --check <count>', 'further calls whose results are checked', wholeNumber(0), 1)
    .option('--algo <name>', 'force an algorithm')
    .option('--engine <name>', 'force an engine')
    .option('--sync', 'call the blocking twin instead of awaiting')
    .option('--alloc', 'use arrays from comm.alloc, which the ranks of a host map')
    .option('--operator <name>', "only this one of a module's operators")
    .addOption(setOption())
    .option('--json', 'print the report as JSON')
    .option('--html <file>', 'also draw the curves, as one self-contained page')
    .addOption(new Option('--as-rank').hideHelp())
    .addHelpText('after', EXAMPLES)
    .action(async (operator: string, flags: NcclFlags) => {
      const { bench } = await import('../bench/bench.js');
      await bench(operator, flags);
    });
  return withNcclFlags(command);
}
