import { readFileSync } from 'node:fs';
import { availableParallelism, networkInterfaces } from 'node:os';
import { nativeSupport } from '@hcomm/base-comm/internal';
import { planesOfJob } from '../variables.js';
import { rdma } from './check-rdma.js';
import { attempt, type Finding, ok, warning } from './finding.js';

/** Jobs of a few dozen ranks fit in this many. */
const ENOUGH_DESCRIPTORS = 256;
const THREADS_PER_RANK = 16;

function addonFindings(): Promise<Finding>[] {
  const support = (): ReturnType<typeof nativeSupport> => nativeSupport(process.env);
  return [
    attempt('addon', () => {
      const addon = support();
      if (addon.available) return ok(`It loads on Node.js ${process.version}, ${process.arch}.`);
      const loss = `Calls between processes are slower and have no Sync form, because ${addon.reason}.`;
      const remedy = addon.expected
        ? "On one host, worker ranks are fast: launch(script, { mode: 'worker' })."
        : 'Reinstall @hcomm/base-comm for this platform, with a C++ compiler.';
      return warning(`${loss} ${remedy}`);
    }),
    attempt('vector level', () => {
      const addon = support();
      return ok(addon.available ? addon.vectorLevel : 'WebAssembly SIMD, without the addon');
    }),
  ];
}

function interfaces(): Omit<Finding, 'check'> {
  const planes = planesOfJob();
  if (planes) return ok(planes.map((address, plane) => `plane ${plane}: ${address}`).join(', '));
  const outward = Object.entries(networkInterfaces()).flatMap(([name, entries = []]) => {
    const usable = entries.filter(({ internal, scopeid }) => !internal && !scopeid);
    return usable.length > 0 ? `${name} (${usable.map(({ address }) => address).join(', ')})` : [];
  });
  return outward.length === 0
    ? warning('Only loopback is up, so jobs cannot span hosts.')
    : ok(`${outward.join(', ')}. A rank uses the one that leads to rank 0.`);
}

function limits(): Omit<Finding, 'check'> {
  const cores = availableParallelism();
  if (process.platform !== 'linux') return ok(`${cores} cores.`);
  const table = readFileSync('/proc/self/limits', 'utf8');
  const [files, threads] = ['open files', 'processes'].map(
    (name) => new RegExp(`^Max ${name} +(\\w+)`, 'm').exec(table)?.[1],
  );
  const facts = `${cores} cores, ${files} open files, ${threads} processes and threads.`;
  if (Number(files) < ENOUGH_DESCRIPTORS) {
    return warning(`${facts} Allow ${ENOUGH_DESCRIPTORS} or more files with \`ulimit -n\`.`);
  }
  if (Number(threads) < cores * THREADS_PER_RANK) {
    return warning(`${facts} Allow ${THREADS_PER_RANK} threads per rank with \`ulimit -u\`.`);
  }
  return ok(facts);
}

export function checkHost(): Promise<Finding[]> {
  return Promise.all([
    ...addonFindings(),
    attempt('interfaces', interfaces),
    attempt('RDMA', rdma),
    attempt('limits', limits),
  ]);
}
