import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';

/** By a cgroup's identity, which is the same in every container: the cores' worth of time it has. */
export type CpuQuotas = Readonly<Record<string, number>>;

function read(...path: string[]): string {
  try {
    return readFileSync(posix.join(...path), 'utf8');
  } catch {
    return '';
  }
}

/** Version 1 writes -1 for no limit, and version 2 `max`. */
function coresIn(folder: string): number {
  const limit =
    read(folder, 'cpu.max') ||
    ['quota', 'period'].map((name) => read(folder, `cpu.cfs_${name}_us`)).join(' ');
  const [quota, period] = limit.trim().split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? quota / period : 0;
}

/** The limits on this process's cgroup and on those above it. `root` is for tests. */
export function cpuQuotas(root = '/'): CpuQuotas {
  const groups = read(root, 'proc/self/cgroup');
  const quotas: Record<string, number> = {};
  for (const line of read(root, 'proc/self/mountinfo').split('\n')) {
    const [, top, mount, version2, options] =
      /^(?:\S+ ){3}(\S+) (\S+) .* - cgroup(2)? \S+ (\S+)$/.exec(line) ?? [];
    if (!version2 && !options?.split(',').includes('cpu')) continue;
    const own = (version2 ? /^0::(.*)$/m : /^\d+:(?:[^:]*,)?cpu(?:,[^:]*)?:(.*)$/m).exec(
      groups,
    )?.[1];
    if (own === undefined) continue;
    // A container's mount starts at its own cgroup.
    const names = posix.relative(top, own).split('/').filter(Boolean);
    for (let depth = names.includes('..') ? 0 : names.length; depth >= 0; depth--) {
      const folder = posix.join(root, mount, ...names.slice(0, depth));
      const cores = coresIn(folder);
      const found = cores > 0 && statSync(folder, { throwIfNoEntry: false });
      if (found) quotas[`${found.dev}:${found.ino}`] = cores;
    }
  }
  return quotas;
}
