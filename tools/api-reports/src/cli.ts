import { Command } from 'commander';
import { describeDrift, mend, survey } from './update.js';

async function run({ check }: { check?: boolean }): Promise<void> {
  const root = process.cwd();
  const { drifts, problems } = await survey(root);
  if (check && drifts.length > 0) {
    for (const drift of drifts) console.error(describeDrift(drift));
    problems.push('If these changes are meant, run "npm run api" and commit what it writes.');
  } else {
    for (const drift of drifts) {
      mend(root, drift);
      console.log(`${drift.wanted === undefined ? 'Removed' : 'Wrote'} ${drift.path}`);
    }
  }
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
  else console.log('The API reports and the reference are up to date.');
}

try {
  await new Command('npm run api --')
    .description('Rewrites the API report of each published package, and the API reference.')
    .option('--check', 'write nothing, and fail if a file is out of date')
    .action(run)
    .parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
