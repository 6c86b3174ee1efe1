import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { HcclError } from '@hcomm/plugin-api';
import type { Environment } from './variables.js';

export const newSecret = (): string => randomBytes(32).toString('base64url');

function keyFilePath(env: Environment): string {
  return join(env.HOME || homedir(), '.hccl', 'key');
}

/** The user's key, which is made on first use. */
export function userKey(env: Environment): string {
  let path = '~/.hccl/key';
  try {
    path = keyFilePath(env);
    if (!existsSync(path)) createKeyFile(path);
    const key = readFileSync(path, 'utf8').trim();
    if (!key) throw new Error('it is empty');
    return key;
  } catch (cause) {
    throw new HcclError(
      'HCCL_E_OPEN_FILE_FAILURE',
      `Cannot use the key file ${path} (${(cause as Error).message}). ` +
        'Repair or delete it, or set HCCL_SECRET to the same text on every rank.',
      { cause },
    );
  }
}

/** Ranks race to do this. A link is all or nothing, also on NFS, and the first one wins. */
function createKeyFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomBytes(8).toString('hex')}`;
  try {
    writeFileSync(draft, `${newSecret()}\n`, { mode: 0o600, flag: 'wx', flush: true });
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
