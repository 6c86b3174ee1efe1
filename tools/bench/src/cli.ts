import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus, release } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { KiB, MiB, type Operator, OPERATORS } from './cells.js';
import { busyPercent } from './cores.js';
import { formatHeading, formatSuite, formatSummary } from './report.js';
import {
  readResults,
  type Results,
  RESULTS_VERSION,
  type SuiteReport,
  summarise,
} from './results.js';
import { type Peer, PEERS, type Settings, type Suite } from './suite.js';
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

function parsePeers(list: string): Peer[] {
  const names = list.split(',');
  const peers = PEERS.filter((peer) => names.includes(peer));
  if (peers.length === names.length) return peers;
  throw new InvalidArgumentError(`Expected some of ${PEERS.join(', ')}.`);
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

interface Options extends Partial<Omit<Settings, 'progress' | 'peers' | 'suites'>> {
  readonly peers?: readonly Peer[] | false;
  readonly json?: boolean;
  readonly from?: string;
  readonly plot?: string;
}

async function measure(names: string[], options: Omit<Options, 'from' | 'plot'>): Promise<Results> {
  if (process.platform !== 'linux') throw new Error('The benchmarks run on Linux only.');
  const { json, quick = false, peers = PEERS, ...rest } = options;
  const chosen = SUITES.filter(({ name }) => names.length === 0 || names.includes(name));
  const method = {
    suites: chosen.map(({ name }) => name),
    rounds: quick ? 1 : 5,
    sampleMs: quick ? 10 : 30,
    quick,
    peers: peers || [],
    ...rest,
  };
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
  if (!json) console.log(formatHeading({ machine, method }));

  const suites: SuiteReport[] = [];
  for (const suite of chosen) {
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
  const results = { version: RESULTS_VERSION, machine, method, suites };
  console.log(json ? JSON.stringify(results, null, 2) : formatSummary(suites));
  return results;
}

function recall(file: string, names: string[]): Results {
  const all = readResults(file);
  const suites = all.suites.filter(({ name }) => names.length === 0 || names.includes(name));
  console.log([formatHeading(all), formatSummary(suites), ...suites.map(formatSuite)].join('\n'));
  return { ...all, suites };
}

async function bench(names: string[], { from, plot, ...options }: Options): Promise<void> {
  // npm runs scripts in the repository's root.
  const pathOf = (file: string): string => resolve(process.env.INIT_CWD ?? '', file);
  const { suites } = from ? recall(pathOf(from), names) : await measure(names, options);
  if (plot) writeFileSync(pathOf(plot), (await import('./plot.js')).plotRatios(suites));
}

const suiteList = SUITES.map(({ name, description }) => `  ${name.padEnd(20)}${description}`);

await new Command('npm run bench --')
  .description('Measures HCCL beside Open MPI, MPICH and Gloo, and against its targets.')
  .addArgument(
    new Argument('[suites...]', 'all by default').choices(SUITES.map(({ name }) => name)),
  )
  .option('--operators <list>', `some of ${OPERATORS.join(',')}`, parseOperators)
  .option('--sizes <list>', 'of the larger array, such as 8,256K,4M', parseSizes)
  .option('--rounds <count>', 'samples of each cell (default: 5)', parseCount)
  .option('--sample-ms <ms>', 'the length of a sample (default: 30)', parseCount)
  .option('--quick', 'one short round, up to 4 MiB')
  .option('--peers <list>', `some of ${PEERS.join(',')}`, parsePeers)
  .option('--no-peers', 'leave out the other libraries')
  .option('--json', 'print every sample as JSON')
  .option('--from <file>', 'print the tables of an earlier --json run, and measure nothing')
  .option('--plot <file>', 'draw the ratios against the peers as SVG')
  .addHelpText('after', `\nSuites:\n${suiteList.join('\n')}`)
  .action(bench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  });
