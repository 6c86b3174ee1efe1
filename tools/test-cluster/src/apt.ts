import { existsSync } from 'node:fs';
import { run } from './process.js';

/** Installs Debian packages, unless all of `files` are there already. It needs root. */
export async function installDebian(
  packages: readonly string[],
  files: readonly string[],
): Promise<void> {
  if (files.every((file) => existsSync(file))) return;
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, timeoutMs: 600_000 };
  await run(['apt-get', 'update'], options);
  await run(['apt-get', 'install', '--yes', '--no-install-recommends', ...packages], options);
}
