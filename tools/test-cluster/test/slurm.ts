import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, installDebian, type TestHost } from '@hccl/test-cluster';
import { expect } from 'vitest';
import { temporaryFolder } from './support.js';

const PACKAGES = ['munge', 'slurmctld', 'slurmd', 'slurm-client'];
const PROGRAMS = ['sbin/munged', 'sbin/slurmctld', 'sbin/slurmd', 'bin/srun'];

const configuration = (folder: string, hosts: readonly TestHost[]) => `
ClusterName=test
SlurmctldHost=node0
AuthInfo=socket=${folder}/munge.socket
SlurmUser=root
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/%n
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=bf_interval=1,batch_sched_delay=0
NodeName=node[0-${hosts.length - 1}] CPUs=8
PartitionName=test Nodes=ALL Default=YES
`;

/**
 * A Slurm cluster of `node0`, `node1` and so on, which ends with its test hosts. Gives a way to run
 * its commands on the first.
 */
export async function startSlurm(hosts: readonly TestHost[]) {
  await installDebian(
    PACKAGES,
    PROGRAMS.map((program) => `/usr/${program}`),
  );
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const env = { SLURM_CONF: join(folder, 'slurm.conf'), HOME: folder };
  writeFileSync(env.SLURM_CONF, configuration(folder, hosts));
  // Naming a version keeps slurmd from looking for control groups, which it is not going to use.
  writeFileSync(join(folder, 'cgroup.conf'), 'CgroupPlugin=cgroup/v1\n');
  writeFileSync(join(folder, 'munge.key'), randomBytes(128), { mode: 0o600 });

  const names = hosts.map(({ addresses }, index) => `${addresses[0]} node${index}\n`);
  writeFileSync(join(folder, 'hosts'), `127.0.0.1 localhost\n${names.join('')}`);

  const named = 'hostname "$0" && mount --bind "$HOME/hosts" /etc/hosts && exec "$@"';
  const start = (command: Command, index = 0) =>
    hosts[index].start(
      ['unshare', '--uts', '--mount', 'sh', '-c', named, `node${index}`, ...command],
      {
        env,
        timeoutMs: 300_000,
      },
    );
  const patience = { timeout: 30_000, interval: 200 };

  const files = { socket: 'socket', 'key-file': 'key', 'pid-file': 'pid', 'seed-file': 'seed' };
  const places = Object.entries(files).map(([flag, type]) => `--${flag}=${folder}/munge.${type}`);
  start(['munged', '--foreground', ...places]);
  await expect.poll(() => existsSync(join(folder, 'munge.socket')), patience).toBe(true);
  start(['slurmctld', '-D']);
  for (const index of hosts.keys()) {
    mkdirSync(join(folder, `node${index}`));
    start(['slurmd', '-D'], index);
  }
  const state = () => start(['sinfo', '--noheader', '--format=%T']).output();
  await expect.poll(state, patience).toBe('idle\n');
  return (command: Command) => start(command).output();
}
