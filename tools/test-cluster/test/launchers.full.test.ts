// Launchers listen on every address they find, so all run on test hosts.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installMpi, installPeer, outputsOf, type TestHost } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { startSlurm } from './slurm.js';
import { clusterFor, temporaryFolder } from './support.js';

/** The ranks make their key file here. */
const sharedHome = () => ({ HOME: temporaryFolder() });

test('srun starts jobs, also two steps at once in a batch script', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
  const slurm = await startSlurm(host);
  expect((await host.sockets('listening')).sort()).toEqual(['127.0.0.1:6817', '127.0.0.1:6818']);
  expectSoundJob([await slurm(['srun', '--overcommit', '-n', '4', ...exercise()])], [4]);

  const folder = temporaryFolder();
  writeFileSync(
    join(folder, 'job.sh'),
    `#!/bin/sh -e
    "$@" > alone
    srun --overlap -n 3 "$@" > three & first=$!
    srun --overlap -n 2 "$@" > two
    wait $first`,
  );
  const batch = ['sbatch', '--wait', '--overcommit', '-n', '3', '--chdir', folder];
  await slurm([...batch, join(folder, 'job.sh'), ...exercise()]);
  // The script itself is one process, though it has SLURM_NTASKS.
  for (const [file, ranks] of Object.entries({ alone: 1, two: 2, three: 3 })) {
    expectSoundJob([await slurm(['cat', join(folder, file)])], [ranks]);
  }
});

/** Stands in for ssh: runs a command line on the test host that has the address, under its name. */
function remoteShell(hosts: readonly TestHost[]) {
  const file = join(temporaryFolder(), 'remote-shell');
  const cases = hosts.map(({ addresses, name }) => `${addresses[0]}) host=${name};;`);
  const script = `#!/bin/sh
    while [ "\${1#-}" != "$1" ]; do shift; done
    case $1 in ${cases.join(' ')} *) exit 1;; esac
    shift
    exec ip netns exec "$host" unshare --uts sh -c "hostname $host; $*"`;
  writeFileSync(file, script, { mode: 0o700 });
  return file;
}

const ACROSS_HOSTS = {
  openmpi: (shell: string, slots: string) => [
    ...['--allow-run-as-root', '--bind-to', 'none'],
    ...['--prtemca', 'plm_ssh_agent', shell, '--host', slots],
  ],
  mpich: (shell: string, slots: string) => [
    ...['-iface', 'plane0', '-launcher', 'ssh'],
    ...['-launcher-exec', shell, '-hosts', slots],
  ],
};

describe.each([
  ['mpirun', 'openmpi'],
  ['mpiexec', 'mpich'],
] as const)('%s', (_, library) => {
  test('starts two jobs at once on a host, with nothing set', async (context) => {
    const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
    const { launcher } = await installMpi(library);
    const env = sharedHome();
    const [three, four] = await outputsOf(
      ['3', '4'].map((ranks) => host.start([...launcher, '-n', ranks, ...exercise()], { env })),
    );
    expectSoundJob([three], [3]);
    expectSoundJob([four], [4]);
  });

  test('starts a job on two hosts, or says which variable it lacks', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 2 });
    const [program] = (await installMpi(library)).launcher;
    const slots = `${hosts[0].addresses[0]}:2,${hosts[1].addresses[0]}:1`;
    const launcher = [program, ...ACROSS_HOSTS[library](remoteShell(hosts), slots), '-n', '3'];
    const env = sharedHome();
    const launch = (...variables: string[]) =>
      hosts[0].start([...launcher, 'env', ...variables, ...exercise()], { env });

    const placed = launch(`MASTER_ADDR=${hosts[0].addresses[0]}`, 'MASTER_PORT=29400');
    expectSoundJob([await placed.output()], [2, 1]);
    await expect(launch().output()).rejects.toThrow(/HcclError.*MASTER_ADDR/);
  });
});

test.for([1, 2])('torchrun --no-python starts a job on %i hosts', async (count, context) => {
  const { hosts } = await clusterFor(context, { hosts: count });
  const torchrun = join(await installPeer('pytorch'), 'bin', 'torchrun');
  const master = count === 1 ? '127.0.0.1' : hosts[0].addresses[0];
  const job = ['--no-python', '--nproc-per-node=2', `--nnodes=${count}`, `--master-addr=${master}`];
  const env = sharedHome();
  const agents = hosts.map((host, index) =>
    host.start([torchrun, ...job, `--node-rank=${index}`, ...exercise()], { env }),
  );
  expectSoundJob(await outputsOf(agents), Array(count).fill(2));
});
