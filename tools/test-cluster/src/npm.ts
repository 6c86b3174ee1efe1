import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDirectory } from './conda.js';
import { run } from './process.js';

/** Installs a tool from npm unless it is in the cache, and gives the `node_modules` that has it. */
export async function installNpm(spec: string, ...flags: string[]): Promise<string> {
  const prefix = join(cacheDirectory(), 'npm', spec.replace(/\W+/g, '-'));
  const complete = join(prefix, '.complete');
  if (!existsSync(complete)) {
    const install = ['npm', 'install', '--no-audit', '--prefix', prefix, ...flags, spec];
    await run(install, { timeoutMs: 600_000 });
    writeFileSync(complete, '');
  }
  return join(prefix, 'node_modules');
}
