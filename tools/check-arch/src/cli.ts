import { parseArgs } from 'node:util';
import { checkArchitecture, type Violation } from './check.js';
import { readRules } from './rules.js';

const USAGE = 'Usage: check-arch --rules FILE [--json] [ROOT]';

function describe({ file, line, constraint, message }: Violation): string {
  const escape = (control: string): string => encodeURIComponent(control);
  return `${file}:${line} [${constraint}] ${message}`.replace(/\p{Cc}/gu, escape);
}

/** Gives the exit code: 1 if a rule is broken. */
function main(): number {
  const { values, positionals } = parseArgs({
    options: { rules: { type: 'string' }, json: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.rules === undefined || positionals.length > 1) throw new Error(USAGE);

  const report = checkArchitecture(positionals[0] ?? '.', readRules(values.rules));
  const { files, violations } = report;
  if (values.json) console.log(JSON.stringify({ version: 1, ...report }, null, 2));
  else if (violations.length > 0) console.error(violations.map(describe).join('\n'));
  else console.log(`The architecture holds in ${files} files.`);
  return violations.length > 0 ? 1 : 0;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`check-arch: ${(error as Error).message}`);
  process.exitCode = 2;
}
