// The command lines of nccl-tests, whose flags have underscores and whose -n counts iterations.
import { type Command, Option } from 'commander';
import { wholeNumber } from '../option-values.js';
import type { Average, BenchFlags } from './settings.js';

type Numbers =
  | 'n'
  | 'ngpus'
  | 'nthreads'
  | 'warmup_iters'
  | 'agg_iters'
  | 'run_cycles'
  | 'average'
  | 'blocking'
  | 'local_register'
  | 'timeout'
  | 'cudagraph';

/** The flags as they were given. */
export type NcclFlags = Omit<BenchFlags, 'average'> & {
  readonly datatype?: string;
} & Readonly<Partial<Record<Numbers, number>>>;

const AVERAGES: readonly Average[] = ['first', 'avg', 'min', 'max'];
const PROGRAM_SUFFIX = /_perf(_mpi)?$/;
/** Where a factor of 1 comes without a step. */
const STEP_BYTES = 2 ** 20;

export function withNcclFlags(command: Command): Command {
  const count = wholeNumber(1);
  command
    .optionsGroup('As in nccl-tests:')
    .option('-g, --ngpus <count>', 'ranks to start; under a launcher, 1', count)
    .option('-t, --nthreads <count>', 'multiplies -g', count)
    .option('--warmup_iters <count>', '--warmup', wholeNumber(0))
    .option('-m, --agg_iters <count>', 'calls to queue at once in each iteration', count)
    .option('-N, --run_cycles <count>', 'times to measure the table', count)
    .option(
      '-a, --average <0-3>',
      'time of rank 0, mean, least or most (default)',
      wholeNumber(0, 3),
    )
    .option('--datatype <type>', '--dtype')
    .option('-z, --blocking <0|1>', '--sync', wholeNumber(0, 1))
    .option('-R, --local_register <0-2>', '--alloc, unless 0', wholeNumber(0, 2))
    .option('-T, --timeout <seconds>', 'fail a call that takes longer', wholeNumber(0));
  // These concern CUDA alone.
  for (const flag of ['-p, --parallel_init', '-y, --stream_null', '-C, --report_cputime']) {
    command.addOption(new Option(`${flag} <0|1>`).argParser(wholeNumber(0, 1)).hideHelp());
  }
  return command.addOption(new Option('-G, --cudagraph <0>').argParser(wholeNumber(0)).hideHelp());
}

/** What a command line means. It is nccl-tests' if it has -g or -t, or names one of its programs. */
export function fromNccl(
  subject: string,
  given: NcclFlags,
  launched: boolean,
): { operator: string; flags: BenchFlags } {
  const { n, ngpus, nthreads, stepfactor, stepbytes } = given;
  const isProgram = PROGRAM_SUFFIX.test(subject);
  const isNccl = isProgram || (ngpus ?? nthreads) !== undefined;
  const local = (ngpus ?? 1) * (nthreads ?? 1);
  if (launched && local > 1 && !given.asRank) {
    throw new Error(`Each process is one rank. Give -g 1, and launch ${local} times as many.`);
  }
  if (given.cudagraph) throw new Error('There are no CUDA graphs here. Leave out -G.');

  const steps =
    stepfactor === 1
      ? { stepfactor: undefined, stepbytes: stepbytes ?? STEP_BYTES }
      : isNccl && stepfactor !== undefined && { stepbytes: undefined };
  const flags: BenchFlags = {
    ...given,
    ...steps,
    ranks: given.ranks ?? (isNccl ? (local > 1 ? local : undefined) : n),
    iters: given.iters ?? (isNccl ? n : undefined),
    warmup: given.warmup_iters ?? given.warmup,
    dtype: given.datatype ?? given.dtype,
    batch: given.agg_iters,
    cycles: given.run_cycles,
    average: given.average === undefined ? undefined : AVERAGES[given.average],
    sync: given.sync ?? given.blocking === 1,
    alloc: given.alloc ?? Boolean(given.local_register),
    timeoutMs: given.timeout ? 1000 * given.timeout : undefined,
  };
  const operator = isProgram ? subject.replace(PROGRAM_SUFFIX, '').replace(/^.*\//, '') : subject;
  return { operator, flags };
}
