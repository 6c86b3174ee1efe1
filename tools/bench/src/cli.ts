import { availableParallelism, cpus, release } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { KiB, MiB, type Operator, OPERATORS } from './cells.js';
import { busyPercent } from './cores.js';
import { formatSuite, type SuiteReport, summarise } from './report.js';
import type { Settings, Suite } from './suite.js';
import { SUITES } from './suites/index.js';

function parseOperators(list: string): Operator[] {
  return list.split(',').map((name) => {
    const plain = name.replace(/[-_]/g, '').toLowerCase();
    const operator = OPERATORS.find((each) => each.toLowerCase() === plain);
    if (operator) return operator;
    throw new InvalidArgumentError(`Expected some of ${OPERATORS.join(', ')}.`);
  });
}

function parseSizes(list: string): number[] {
  const units: Record<string, number> = { '': 1, K: KiB, M: MiB, G: KiB * MiB };
  return list.split(',').map((size) => {
    const [, number, unit] = /^(\d+)([KMG]?)(?:I?B)?$/.exec(size.toUpperCase()) ?? [];
    const bytes = Number(number) * units[unit];
    if (bytes > 0 && bytes <= units.G && bytes % 8 === 0) return bytes;
    throw new InvalidArgumentError('Expected multiples of 8 bytes up to 1G, such as 8,256K,4M.');
  });
}

function parseCount(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 1 to 9999.');
}

async function runSuite(suite: Suite, settings: Settings): Promise<SuiteReport> {
  const skipped = suite.whyNot?.();
  if (skipped) return { ...summarise(suite, { rows: [], targets: [] }), skipped };
  return summarise(suite, await suite.run(settings));
}

type Options = Partial<Omit<Settings, 'progress'>> & { json?: boolean };

async function bench(names: string[], options: Options): Promise<void> {
  if (process.platform !== 'linux') throw new Error('The benchmarks run on Linux only.');
  const { json, quick = false, peers = true, ...rest } = options;
  const method = { rounds: quick ? 1 : 5, sampleMs: quick ? 10 : 30, quick, peers, ...rest };
  const machine = {
    cpu: cpus()[0]?.model,
    cores: availableParallelism(),
    kernel: release(),
    node: process.version,
    busyPercent: await busyPercent(),
  };
  if (machine.busyPercent > 10) {
    console.error(
      `warning: the cores are ${machine.busyPercent}% busy, so the figures are unsound.`,
    );
  }
  if (!json) {
    const { cpu, cores, kernel, node } = machine;
    console.log(`${cpu}, ${cores} cores, Linux ${kernel}, Node.js ${node}.`);
    console.log(`Rounds: ${method.rounds}. Times are medians.`);
    console.log(`A ratio is the fastest other column's time over the first's.\n`);
  }

  const suites: SuiteReport[] = [];
  for (const suite of SUITES.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const progress = (text: string): void => console.error(`${suite.name}: ${text}`);
    try {
      const report = await runSuite(suite, { ...method, progress });
      suites.push(report);
      if (!json) console.log(formatSuite(report));
    } catch (error) {
      // The other suites' figures are still worth having.
      progress(`failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  if (json) console.log(JSON.stringify({ version: 1, machine, method, suites }, null, 2));
}

const suiteList = SUITES.map(({ name, description }) => `  ${name.padEnd(16)}${description}`);

await new Command('npm run bench --')
  .description('Measures HCCL beside Open MPI and MPICH, and against its targets.')
  .addArgument(
    new Argument('[suites...]', 'all by default').choices(SUITES.map(({ name }) => name)),
  )
  .option('--operators <list>', `some of ${OPERATORS.join(',')}`, parseOperators)
  .option('--sizes <list>', 'of the larger array, such as 8,256K,4M', parseSizes)
  .option('--rounds <count>', 'samples of each cell (default: 5)', parseCount)
  .option('--sample-ms <ms>', 'the least length of a timed loop (default: 30)', parseCount)
  .option('--quick', 'one short round, up to 4 MiB')
  .option('--no-peers', 'leave out the MPI libraries')
  .option('--json', 'print every sample as JSON')
  .addHelpText('after', `\nSuites:\n${suiteList.join('\n')}`)
  .action(bench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  });
