import { Command, Option } from 'commander';
import { byteSizes, wholeNumber } from '../option-values.js';
import { type TuneFlags, USUAL_OPERATORS } from '../tune/flags.js';

const SIZES = '16..16M';

const EXAMPLES = `
Examples:
  hccl tune -n 4
  hccl tune all-reduce -n 2 --bytes 1K..64Mx2 --rounds 9 -o tuning.json
  srun -N 2 -n 16 hccl tune
  HCCL_TUNING_FILE=hccl-tuning.json hccl run -n 4 train.js`;

export function tuneCommand(): Command {
  const sizes = new Option('--bytes <sizes>', 'of the larger array: a list or a range');
  return new Command('tune')
    .description('time every algorithm here, and write a tuning file for the selector')
    .argument(
      '[operator]',
      'only these, as --operator; or a module that registers algorithms of its own',
    )
    .option('-n, --ranks <count>', 'ranks to start; omit under a launcher', wholeNumber(2))
    .option('-o, --output <file>', 'the tuning file to write or add to', 'hccl-tuning.json')
    .option('--operator <names>', `with commas between (default: ${USUAL_OPERATORS})`)
    .addOption(sizes.argParser(byteSizes).default(byteSizes(SIZES), SIZES))
    .option('--rounds <count>', 'samples of each algorithm, taken in turn', wholeNumber(1), 5)
    .option('--sample-ms <ms>', 'the length of a sample', wholeNumber(1), 10)
    .option('--sync', 'call the blocking twins instead of awaiting')
    .option('--dry-run', 'report, but write no file')
    .option('--json', 'print the report as JSON')
    .addOption(new Option('--as-rank').hideHelp())
    .addHelpText('after', EXAMPLES)
    .action(async (operator: string | undefined, flags: TuneFlags) => {
      const { tune } = await import('../tune/tune.js');
      await tune(operator, flags);
    });
}
