import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheDirectory } from './conda.js';
import { type Command, run } from './process.js';

/** Compiles one C file unless it is in the cache, and gives the program's path. */
export async function compileC(source: string, flags: Command = []): Promise<string> {
  const hash = createHash('sha256').update(readFileSync(source)).update(flags.join(' '));
  const folder = join(cacheDirectory(), 'programs');
  const program = join(folder, `${basename(source, '.c')}-${hash.digest('hex').slice(0, 16)}`);
  if (existsSync(program)) return program;

  mkdirSync(folder, { recursive: true });
  const unfinished = `${program}.${process.pid}`;
  await run(['cc', '-O2', '-Wall', '-pthread', source, '-o', unfinished, ...flags]);
  renameSync(unfinished, program);
  return program;
}
