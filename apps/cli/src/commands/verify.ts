import { Command } from 'commander';
import { withClusterFlags } from '../cluster/flags.js';
import { setOption } from '../operators/set-option.js';
import { wholeNumber } from '../option-values.js';
import type { VerifyFlags } from '../verify/run-verify.js';

const EXAMPLES = `
Examples:
  hccl verify
  hccl verify ./my-op.js --ranks-per-host 3,2
  hccl verify all-reduce --hosts 2 --ranks-per-host 2 --count 65536 --print 0`;

export function verifyCommand(): Command {
  return withClusterFlags(new Command('verify'))
    .description('prove the programs of operators and algorithms right, without a network')
    .argument(
      '[operator]',
      'such as all-reduce, or a module with custom ones or CCU kernels (default: all built-in ones)',
    )
    .argument('[file]', 'a rank table or topology file (default: a range of imagined clusters)')
    .option('--operator <name>', 'only this operator')
    .option('--algo <name>', 'only this algorithm')
    .addOption(setOption())
    .option('--count <elements>', 'check one call, and say what is chosen and why', wholeNumber(0))
    .option('-d, --dtype <type>', 'only this type, such as bf16 or int8 (with --count: fp32)')
    .option('-o, --op <op>', 'only this reduction, such as avg (with --count: the usual one)')
    .option('--wire <type>', 'with --count: bf16, fp16 or int8, for fp32 between hosts')
    .option('-r, --root <rank>', 'with --count: the root (default: 0)', wholeNumber(0))
    .option('--print [rank]', "with --count: list one rank's program, or all", wholeNumber(0))
    .option('--json', 'print the report as JSON')
    .option('--html <file>', 'also write a page that steps through a call, or shows where it fails')
    .addHelpText('after', EXAMPLES)
    .action(async (first: string | undefined, second: string | undefined, flags: VerifyFlags) => {
      const { runVerify } = await import('../verify/run-verify.js');
      await runVerify(
        [first, second].filter((word) => word !== undefined),
        flags,
      );
    });
}
