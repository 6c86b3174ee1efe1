import { Command, InvalidArgumentError, Option } from 'commander';
import { setOption } from '../operators/set-option.js';
import { wholeNumber } from '../option-values.js';
import type { VerifyCommandOptions } from '../verify/run-verify.js';

export function verifyCommand(): Command {
  return new Command('verify')
    .description('prove the programs of operators and algorithms right, without a network')
    .argument('[module]', 'a .js or .ts file with custom operators or algorithms, to check instead')
    .argument('[file]', 'a rank table or topology file (default: a range of imagined clusters)')
    .option('--topo <file>', 'the topology file of a 2.0 rank table')
    .addOption(
      new Option('-n, --ranks <count>', 'one host with this many ranks')
        .argParser(wholeNumber(1))
        .conflicts('hosts'),
    )
    .option('--hosts <sizes>', 'ranks per host, as in 4,4,2; a / starts a new pod', parseHosts)
    .option('--operator <name>', 'only this operator')
    .option('--algo <name>', 'only this algorithm')
    .addOption(setOption())
    .option('--count <elements>', 'check one call, and say what is chosen and why', wholeNumber(0))
    .option('--print [rank]', "with --count: list one rank's program, or all", wholeNumber(0))
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a page that steps through a call, or shows where it fails')
    .action(
      async (
        first: string | undefined,
        second: string | undefined,
        options: VerifyCommandOptions,
      ) => {
        const { runVerify } = await import('../verify/run-verify.js');
        await runVerify(
          [first, second].filter((file) => file !== undefined),
          options,
        );
      },
    );
}

function parseHosts(text: string): number[][] {
  if (/^[1-9]\d*([,/][1-9]\d*)*$/.test(text)) {
    return text.split('/').map((pod) => pod.split(',').map(Number));
  }
  throw new InvalidArgumentError('Expected ranks per host, such as 4,4,2 or 2,2/2,2.');
}
