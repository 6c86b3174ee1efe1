import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../../..');

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly packageManager?: string;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly exports: Readonly<Record<string, string | object>>;
}

export function manifestOf(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}

/** Sets the fields that `change` gives. */
export function editManifest(folder: string, change: (manifest: Manifest) => object): void {
  const manifest = manifestOf(folder);
  const text = JSON.stringify({ ...manifest, ...change(manifest) }, null, 2);
  writeFileSync(join(folder, 'package.json'), `${text}\n`);
}

/** The folder of each package, from the root. */
export function packageFolders(): string[] {
  return ['packages', 'apps', 'tools']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)))
    .filter((folder) => existsSync(join(ROOT, folder, 'package.json')));
}

/** The command of the pinned pnpm. */
/** On Windows `npm` is a batch file, which only a shell can start. */
export const NPM =
  process.platform === 'win32'
    ? [process.execPath, join(process.execPath, '../node_modules/npm/bin/npm-cli.js')]
    : ['npm'];
export const PNPM = [...NPM, 'exec', '--yes', '--', manifestOf(ROOT).packageManager!];
