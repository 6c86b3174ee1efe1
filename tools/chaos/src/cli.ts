import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type CampaignOptions, runCampaign } from './campaign.js';
import { measureFootprint } from './footprint.js';
import { FAULTS } from './scenario.js';

const PROGRESS_EVERY = 50;

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

const printJson = (report: object): void =>
  console.log(JSON.stringify({ version: 1, ...report }, null, 2));

async function faults(options: CampaignOptions & { json?: boolean }): Promise<void> {
  console.error(`Seed ${options.seed}.`);
  const report = await runCampaign(options, ({ scenario, offence }, done) => {
    if (offence)
      console.error(`${offence.kind}: ${offence.message}\n  ${JSON.stringify(scenario)}`);
    if (done % PROGRESS_EVERY === 0) console.error(`${done} of ${options.runs} runs are done.`);
  });
  if (report.offenders.length > 0) process.exitCode = 1;
  if (options.json) return printJson(report);
  if (report.skipped) console.log(`No network was cut: ${report.skipped}.`);
  console.table(report.detection);
  const counts = Object.entries(report.offences).map(([kind, count]) => `${kind}: ${count}`);
  console.log(
    `${report.runs} runs, seed ${report.seed}, ${report.seconds} s. ${counts.join(', ')}.`,
  );
}

async function footprint({ calls, json }: { calls: number; json?: boolean }): Promise<void> {
  const report = await measureFootprint(calls);
  if (json) return printJson(report);
  for (const table of Object.values(report)) console.table(table);
}

const program = new Command('npm run chaos --');
program
  .command('faults', { isDefault: true })
  .description('inject random faults, judge every rank, and time the errors')
  .option('--runs <count>', 'jobs, each with one fault', between(1, 1_000_000), 100)
  .option('--seed <number>', 'decides every scenario', between(0, 2 ** 31), randomInt(2 ** 31))
  .option('--first <run>', 'the number of the first run, to repeat one', between(0, 2 ** 31), 0)
  .option('--lanes <count>', 'jobs at a time; use 1 for timings', between(1, 32), 5)
  .option(
    '--limit-ms <ms>',
    'heartbeat and call limit; raise it on a busy machine',
    between(100, 20_000),
    1000,
  )
  .addOption(new Option('--faults <kinds...>', 'which to make').choices(FAULTS).default(FAULTS))
  .option('--json', 'print JSON')
  .action(faults);
program
  .command('footprint')
  .description('measure the CPU of a waiting rank, and memory over calls and communicators')
  .option('--calls <count>', 'mixed calls to make', between(100, 100_000_000), 1_000_000)
  .option('--json', 'print JSON')
  .action(footprint);

await program.parseAsync().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
