import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './process.js';

/** Each has a prefix of its own, since both MPI libraries install an `mpicc` and an `mpiexec`. */
const PACKAGES = { openmpi: 'openmpi=5', mpich: 'mpich=5', pytorch: 'pytorch-cpu' };

export type Peer = keyof typeof PACKAGES;

/** Outside the checkout, so that all of a user's checkouts share one download. */
export function cacheDirectory(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'hccl');
}

/** Installs a peer from conda-forge unless it is in the cache, and gives its prefix. */
export function installPeer(peer: Peer): Promise<string> {
  return installConda(peer, [PACKAGES[peer]]);
}

/** The same for any packages, under a name of their own. `specs` may have micromamba's options. */
export async function installConda(name: string, specs: readonly string[]): Promise<string> {
  const peers = join(cacheDirectory(), 'peers');
  const prefix = join(peers, name);
  // Written last, so that an interrupted installation is done again.
  const complete = join(prefix, '.complete');
  if (existsSync(complete)) return prefix;

  if (spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      `${name} is installed with micromamba, which is not on PATH. Install micromamba, or ` +
        `install ${specs.join(' ')} from conda-forge into ${prefix} and create the file ${complete}.`,
    );
  }
  console.error(`Installing ${specs.join(' ')} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(peers, { recursive: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await run(['micromamba', 'create', '--yes', '--prefix', prefix, ...channel, ...specs], {
    timeoutMs: 1_500_000,
  });
  writeFileSync(complete, '');
  return prefix;
}
