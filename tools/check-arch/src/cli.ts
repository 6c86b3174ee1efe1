import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkArchitecture } from './check.js';
import { writeDiagram } from './diagram.js';
import { writeSnapshots } from './frozen.js';
import { readRules } from './rules.js';
import type { Violation } from './violation.js';

const USAGE = `Usage: check-arch [options] [ROOT]

Checks the monorepo in ROOT against its layers and boundaries.

  --rules FILE  the rules (default: ROOT/check-arch.json)
  --draw        first write the layer diagram into its page
  --freeze      first write the snapshots of the frozen surfaces
  --json        print the report as JSON
  -h, --help    print this

Exits with 0 if the rules hold, 1 if one is broken, and 2 if it could not check.`;

function describe({ file, line, constraint, message }: Violation): string {
  const escape = (control: string): string => encodeURIComponent(control);
  return `${file}:${line} [${constraint}] ${message}`.replace(/\p{Cc}/gu, escape);
}

/** Gives the exit code: 1 if a rule is broken. */
function main(): number {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    options: {
      rules: { type: 'string' },
      json: flag,
      draw: flag,
      freeze: flag,
      help: { ...flag, short: 'h' },
    },
    allowPositionals: true,
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  if (positionals.length > 1) throw new Error(USAGE);

  const [root = '.'] = positionals;
  const file = values.rules ?? join(root, 'check-arch.json');
  if (!existsSync(file)) {
    throw new Error(`There is no ${file}. Write the rules there, or name their file with --rules.`);
  }
  const rules = readRules(file);
  if (values.draw) writeDiagram(root, rules);
  if (values.freeze) writeSnapshots(root, rules);
  const report = checkArchitecture(root, rules);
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
