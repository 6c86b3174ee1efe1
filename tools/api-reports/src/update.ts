import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createPatch } from 'diff';
import { globSync } from 'tinyglobby';
import { describeCommands } from './commands.js';
import { REFERENCE_FOLDER, REPORT_FOLDER } from './output.js';
import { makeReference } from './reference.js';
import { makeReports } from './reports.js';
import { readRepository } from './repository.js';

/** A generated file that is not what the sources give. `undefined` stands for no file. */
export interface Drift {
  readonly path: string;
  readonly found: string | undefined;
  readonly wanted: string | undefined;
}

/** Generates everything and compares it with the repository's files, which it leaves alone. */
export async function survey(root: string): Promise<{ drifts: Drift[]; problems: string[] }> {
  const repository = readRepository(root);
  const outputs = [
    makeReports(repository),
    describeCommands(repository),
    await makeReference(repository),
  ];
  const wanted = new Map(outputs.flatMap(({ files }) => [...files]));
  const generated = [`${REFERENCE_FOLDER}/*.md`, `*/*/${REPORT_FOLDER}/*.api.md`];
  const paths = new Set([...wanted.keys(), ...globSync(generated, { cwd: root })]);
  const drifts = [...paths]
    .sort()
    .map((path) => ({ path, found: textOf(join(root, path)), wanted: wanted.get(path) }))
    .filter(({ found, wanted }) => found !== wanted);
  return { drifts, problems: outputs.flatMap(({ problems }) => problems) };
}

const textOf = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined;

export function describeDrift({ path, found, wanted }: Drift): string {
  if (found === undefined) return `${path} is missing.`;
  if (wanted === undefined) return `${path} describes what is no longer published.`;
  const patch = createPatch(path, found, wanted, undefined, undefined, { context: 1 });
  return `${path} is out of date:\n${patch.slice(patch.indexOf('@@'))}`;
}

export function mend(root: string, { path, wanted }: Drift): void {
  const file = join(root, path);
  if (wanted === undefined) return rmSync(file);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, wanted);
}
