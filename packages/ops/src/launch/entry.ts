import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { HcclError } from '@hcomm/plugin-api';
import { refuse, runtime } from '@hcomm/plugin-api/internal';
import { runtimeRequire } from '../common/runtime-require.js';
import type { LaunchEntry } from './options.js';
import { TYPESCRIPT_FILE } from './typescript/file-names.js';

export interface Script {
  readonly path: string;
  /** The options that Node needs to run it. */
  readonly nodeOptions: readonly string[];
}

/** The command line that starts `entry` as a process, without the user's arguments. */
export function commandLineOf(entry: LaunchEntry): string[] {
  if (isCommand(entry)) {
    checkCommand(entry.command);
    return [entry.command];
  }
  const { path, nodeOptions } = scriptOf(entry);
  // Whoever may start a process may do anything, so Deno's ranks gain no permission by this.
  const denoOptions = runtime() === 'deno' ? ['run', '--allow-all', '--sloppy-imports'] : [];
  return [process.execPath, ...denoOptions, ...nodeOptions, path];
}

export function scriptOf(entry: LaunchEntry): Script {
  if (isCommand(entry)) {
    refuse("A worker runs only scripts. Launch a command with mode 'process'.");
  }
  const path = pathOf(entry);
  if (!isFile(path)) {
    throw new HcclError('HCCL_E_NOT_FOUND', `There is no script ${inspect(path)}. Check its path.`);
  }
  const needsHooks = TYPESCRIPT_FILE.test(path) && runtime() === 'node';
  return { path, nodeOptions: needsHooks ? typeScriptOptions() : [] };
}

/** The command, or the script's path. */
export const programOf = (entry: LaunchEntry): string =>
  isCommand(entry) ? entry.command : pathOf(entry);

function isCommand(entry: LaunchEntry): entry is { readonly command: string } {
  return typeof (entry as { command?: unknown } | null)?.command === 'string';
}

function pathOf(entry: string | URL): string {
  const isUrl = entry instanceof URL || typeof entry === 'string';
  if (isUrl && String(entry).startsWith('file:')) return fileURLToPath(entry);
  if (typeof entry === 'string' && entry !== '') return resolve(entry);
  refuse(`The entry must be a path, a file: URL or { command }, but is ${inspect(entry)}.`);
}

function typeScriptOptions(): string[] {
  try {
    runtimeRequire().resolve('esbuild');
  } catch (cause) {
    throw new HcclError(
      'HCCL_E_NOT_SUPPORT',
      'Launching a TypeScript file needs esbuild. Run "npm install esbuild", or compile the file.',
      { cause },
    );
  }
  return ['--import', new URL('./typescript-register.js', import.meta.url).href];
}

/** Fails once, before any rank starts, where each rank would otherwise fail by itself. */
function checkCommand(command: string): void {
  // Windows adds extensions by rules of its own, and reports a missing command at the spawn.
  if (process.platform === 'win32') return;
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const places = command.includes(sep) ? [command] : folders.map((dir) => join(dir, command));
  if (places.some((place) => isFile(place) && isExecutable(place))) return;
  const reason = !isFile(command)
    ? 'was not found. Check its name and PATH'
    : isExecutable(command)
      ? 'is not on PATH. Write ./ before its name'
      : 'is not executable. Name its interpreter before it, or use chmod +x';
  throw new HcclError('HCCL_E_NOT_FOUND', `The command ${inspect(command)} ${reason}.`);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
