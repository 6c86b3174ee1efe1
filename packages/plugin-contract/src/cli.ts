import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { HcommPlugin } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { checkPlugin, type CheckResult } from './check-plugin.js';

const USAGE = `Usage: hcomm-contract [options] PLUGIN

  PLUGIN             a module's path, or the name of an installed package
  --only TEXT        run the checks whose names contain this
  --timeout SECONDS  fail a check that takes longer (default: 30)
  --json             print the report as JSON`;

/** This command may be installed outside the project that has the plugin. */
function importPackage(name: string): Promise<unknown> {
  return import(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    let path: string;
    try {
      path = createRequire(resolve('package.json')).resolve(name);
    } catch {
      throw error;
    }
    return importFile(path);
  });
}

const importFile = (path: string): Promise<unknown> => import(pathToFileURL(resolve(path)).href);

async function open(source: string): Promise<HcommPlugin> {
  const isPath = /^[./]/.test(source) || (/\.[cm]?js$/.test(source) && existsSync(source));
  try {
    const module = (await (isPath ? importFile : importPackage)(source)) as
      HcommPlugin | { default?: HcommPlugin };
    return 'abiVersion' in module ? module : (module.default ?? (module as HcommPlugin));
  } catch (cause) {
    throw new Error(`${source} did not load: ${(cause as Error).message}`, { cause });
  }
}

function print({ name, outcome, reason }: CheckResult): void {
  console.log(`${outcome.padEnd(8)}${name}`);
  for (const line of reason?.trimEnd().split('\n') ?? [])
    console.log(`          ${printable(line)}`);
}

/** Gives the exit code: 1 if a check failed. */
async function main(): Promise<number> {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const { values, positionals } = parseArgs({
    options: { only: text, timeout: text, json: flag, help: flag },
    allowPositionals: true,
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  if (positionals.length !== 1) throw new Error(USAGE);

  const results = await checkPlugin(await open(positionals[0]), {
    only: values.only,
    timeoutMs: values.timeout === undefined ? undefined : 1000 * Number(values.timeout),
    onResult: values.json ? undefined : print,
  });
  const [passed, failed, skipped] = ['passed', 'failed', 'skipped'].map(
    (wanted) => results.filter(({ outcome }) => outcome === wanted).length,
  );
  const summary = `\n${passed} passed, ${failed} failed, ${skipped} skipped.`;
  console.log(values.json ? JSON.stringify({ version: 1, results }, null, 2) : summary);
  return failed > 0 ? 1 : 0;
}

void main()
  .catch((error: Error) => {
    console.error(`hcomm-contract: ${error.message}`);
    return 2;
  })
  // A broken plugin may leave work that would keep the process alive.
  .then((code) => process.stdout.write('', () => process.exit(code)));
