import { Command } from 'commander';
import { seconds, wholeNumber } from '../option-values.js';
import type { RunFlags } from '../run/run-program.js';

const EXAMPLES = `
Examples:
  hccl run -n 4 train.js --epochs 3
  hccl run -n 4 --trace train.json train.js
  hccl run --hosts node0:8,node1:4 train.js
  hccl run -n 8 --nnodes 2 --node-rank 0 --master node0:29500 train.ts
  hccl run --rank-table cluster.json --local train.js`;

export function runCommand(): Command {
  return new Command('run')
    .description('start a job: run a script or command once for each rank')
    .argument('<program>', 'a JavaScript or TypeScript file, or any command')
    .argument('[args...]', 'its arguments')
    .option('-n, --ranks <count>', 'ranks on this host', wholeNumber(1))
    .option('--keep-going', 'let the other ranks run on when one fails')
    .option('--max-restarts <count>', 'replace a rank that fails, so many times', wholeNumber(0))
    .option('--no-labels', "pass the ranks' output on unchanged")
    .option('--grace <seconds>', 'time between SIGTERM and SIGKILL', seconds)
    .option('--hosts <a,b:4>', 'start ranks on these hosts through ssh: -n on each, or so many')
    .option('--nnodes <count>', 'hosts in the job; run the command on each', wholeNumber(1))
    .option('--node-rank <index>', "this host's number, from 0", wholeNumber(0))
    .option('--master <host[:port]>', 'where the ranks meet: the address of host 0')
    .option('--rank-table <file>', "take the job's shape from a rank table")
    .option('--topo <file>', 'the topology file of a version 2.0 rank table')
    .option('--local', 'rehearse all hosts of the rank table on this machine')
    .option('--trace <file>', 'write a trace for Perfetto, and name the slowest rank')
    .passThroughOptions()
    .addHelpText('after', EXAMPLES)
    .action(async (program: string, args: string[], flags: RunFlags) => {
      const { runProgram } = await import('../run/run-program.js');
      await runProgram(program, args, flags);
    });
}
