import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

const CHUNK_LENGTH = 2 ** 20;

const SCRIPT = /\.[cm]?[jt]s$/i;

const PROBLEMS: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/**
 * Throws if `path` cannot be written. Call it before the work, so that none is lost. An option
 * whose file was forgotten takes the next argument, so what looks like an input is never replaced.
 */
export function checkOutput(path: string, inputNames = SCRIPT): void {
  if (path === '') throw new Error('The name of the output file is empty.');
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith('/')) throw new Error('it is a folder');
    if (existing?.size && inputNames.test(path)) {
      throw new Error('it exists and looks like an input. Name another file');
    }
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(`${dirname(path)}/`, constants.W_OK);
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/** Writes a file whole or not at all. A pipe or device is written directly. */
export function writeOutput(path: string, parts: Iterable<string>): void {
  checkOutput(path);
  const direct = existsSync(path) && !statSync(path).isFile();
  const target = existsSync(path) && !direct ? realpathSync(path) : path;
  const draft = direct ? path : `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  try {
    writeParts(draft, parts);
    if (!direct) renameSync(draft, target);
  } catch (cause) {
    if (!direct) rmSync(draft, { force: true });
    throw cannotWrite(path, cause);
  }
}

function writeParts(path: string, parts: Iterable<string>): void {
  const file = openSync(path, 'w');
  try {
    let chunk = '';
    for (const part of parts) {
      chunk += part;
      if (chunk.length < CHUNK_LENGTH) continue;
      writeFileSync(file, chunk);
      chunk = '';
    }
    writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

function cannotWrite(path: string, cause: unknown): Error {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new Error(`Cannot write ${path}: ${PROBLEMS[code] ?? message}.`, { cause });
}
