import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, installDebian, type TestHost } from '@hccl/test-cluster';
import { expect } from 'vitest';
import { temporaryFolder } from './support.js';

const PACKAGES = ['munge', 'slurmctld', 'slurmd', 'slurm-client'];
const PROGRAMS = ['sbin/munged', 'sbin/slurmctld', 'sbin/slurmd', 'bin/srun'];

const configuration = (folder: string) => `
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=${folder}/munge.socket
SlurmUser=root
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
NodeName=localhost NodeAddr=127.0.0.1 CPUs=1
PartitionName=test Nodes=ALL Default=YES OverSubscribe=FORCE
`;

/** A Slurm cluster of one node, which ends with its test host. Gives a way to run its commands. */
export async function startSlurm(host: TestHost) {
  await installDebian(
    PACKAGES,
    PROGRAMS.map((program) => `/usr/${program}`),
  );
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const env = { SLURM_CONF: join(folder, 'slurm.conf'), HOME: folder };
  writeFileSync(env.SLURM_CONF, configuration(folder));
  // Naming a version keeps slurmd from looking for control groups, which it is not going to use.
  writeFileSync(join(folder, 'cgroup.conf'), 'CgroupPlugin=cgroup/v1\n');
  writeFileSync(join(folder, 'munge.key'), randomBytes(128), { mode: 0o600 });

  // The daemons listen on the address of their host's name, and that must be loopback.
  const asLocalhost = ['unshare', '--uts', 'sh', '-c', 'hostname localhost && exec "$@"', 'sh'];
  const start = (command: Command) =>
    host.start([...asLocalhost, ...command], { env, timeoutMs: 300_000 });
  const patience = { timeout: 30_000, interval: 200 };

  const files = { socket: 'socket', 'key-file': 'key', 'pid-file': 'pid', 'seed-file': 'seed' };
  const places = Object.entries(files).map(([flag, type]) => `--${flag}=${folder}/munge.${type}`);
  start(['munged', '--foreground', ...places]);
  await expect.poll(() => existsSync(join(folder, 'munge.socket')), patience).toBe(true);
  start(['slurmctld', '-D']);
  start(['slurmd', '-D']);
  const state = () => start(['sinfo', '--noheader', '--format=%T']).output();
  await expect.poll(state, patience).toBe('idle\n');
  return (command: Command) => start(command).output();
}
