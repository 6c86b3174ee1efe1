// Launchers listen on every address they find, so all run on test hosts.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installMpi, installPeer, outputsOf, type TestHost } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { startSlurm } from './slurm.js';
import { clusterFor, temporaryFolder } from './support.js';

/** The ranks make their key file here. */
const sharedHome = () => ({ HOME: temporaryFolder() });

test('srun starts jobs, also two steps at once in a batch script', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
  const slurm = await startSlurm([host]);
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

test('srun starts jobs whose rank 0 is not on the first node', async (context) => {
  const slurm = await startSlurm((await clusterFor(context, { hosts: 2 })).hosts);
  const arbitrary = ['srun', '-m', 'arbitrary', '-w', 'node1,node1,node0', '-n', '3'];
  expectSoundJob([await slurm([...arbitrary, ...exercise()])], [2, 1]);
  const component = (node: string, ranks: string) => ['-w', node, '-n', ranks, ...exercise()];
  const heterogeneous = ['srun', ...component('node1', '1'), ':', ...component('node0', '2')];
  expectSoundJob([await slurm(heterogeneous)], [1, 2]);
});

const shellLine = (command: readonly string[]) => command.map((word) => `'${word}'`).join(' ');

test("a step's variables count only in its tasks", async (context) => {
  const slurm = await startSlurm((await clusterFor(context, { hosts: 2 })).hosts);
  const folder = temporaryFolder();
  const [rank, script, log] = [shellLine(exercise()), join(folder, 'job.sh'), join(folder, 'log')];
  writeFileSync(script, `#!/bin/sh\nexec ${rank} >> ${log}\n`, { mode: 0o700 });
  const expectJob = async (size: number, line: string) => {
    writeFileSync(log, '');
    await slurm(['sh', '-c', line]);
    expectSoundJob([readFileSync(log, 'utf8')], [size]);
  };
  const inTerminal = (line: string) => `script --quiet --return --command '${line}' /dev/null`;
  const typed = (line: string) => `echo '${line}; exit' | ${inTerminal('srun --pty -n 2 sh')}`;
  const inTask = (line: string) => `srun -N 2 -n 2 sh -c 'test $SLURM_PROCID = 0 || ${line}'`;

  await expectJob(1, typed(script));
  await expectJob(2, typed(`srun --overlap -n 2 ${script}`));
  await expectJob(2, inTerminal(`srun --pty -n 2 ${script}`));
  await expectJob(1, inTask(`sbatch --wait -o /dev/null ${script}`));
  await expectJob(1, inTask(`salloc -n 2 ${script}`));
  await expectJob(2, `srun --mpi=pmi2 -n 2 env RANK=0 WORLD_SIZE=1 ${script}`);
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

/** npm closes the descriptors that it inherits, and is each rank's own parent. */
function npmStart() {
  const folder = temporaryFolder();
  const scripts = { start: shellLine(exercise()) };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts }));
  return ['npm', '--prefix', folder, '--no-update-notifier', 'start'];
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

  test('starts two jobs at once through npm, one with a leftover RANK', async (context) => {
    const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
    const { launcher } = await installMpi(library);
    const env = sharedHome();
    const npm = npmStart();
    const jobs = [
      host.start([...launcher, '-n', '2', ...npm], { env: { ...env, RANK: '0', WORLD_SIZE: '1' } }),
      host.start([...launcher, '-n', '1', ...npm, ':', '-n', '2', ...exercise()], { env }),
    ];
    const [two, three] = await outputsOf(jobs);
    expectSoundJob([two], [2]);
    expectSoundJob([three], [3]);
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
    const mixed = [...launcher.slice(0, -1), '1', ...npmStart(), ':', '-n', '2', ...exercise()];
    const address = { ...env, MASTER_ADDR: hosts[0].addresses[0] };
    if (library === 'mpich') {
      expectSoundJob([await hosts[0].start(mixed, { env: address }).output()], [2, 1]);
    }
    await expect(launch().output()).rejects.toThrow(/HcclError.*MASTER_ADDR/);
  });
});

test('mpiexec starts two jobs at once whose ranks cannot see its processes', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
  const { launcher } = await installMpi('mpich');
  const env = sharedHome();
  const contained = ['unshare', '--pid', '--fork', '--mount-proc'];
  // Rank 0 of one job and rank 1 of the other come first.
  const job = (late: number, length: number) => {
    const delayed = ['sh', '-c', `test $PMI_RANK = ${late} && sleep 3; exec "$@"`, 'sh'];
    return host.start([...launcher, '-n', '2', ...delayed, ...contained, ...exercise(length)], {
      env,
    });
  };
  const [short, long] = await outputsOf([job(0, 10), job(1, 20)]);
  expectSoundJob([short], [2], 10);
  expectSoundJob([long], [2], 20);
});

test('gforker starts a job, with nothing set', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
  const gforker = join(await installPeer('mpich'), 'bin', 'mpiexec.gforker');
  const job = host.start([gforker, '-n', '3', ...exercise()], { env: sharedHome() });
  expectSoundJob([await job.output()], [3]);
});

test('launchers that give no size are refused until WORLD_SIZE does', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1 })).hosts;
  const prterun = join(dirname((await installMpi('openmpi')).launcher[0]), 'prterun');
  for (const [launcher, variable, address] of [
    [[...(await installMpi('mpich')).launcher, '-pmi-port'], 'PMI_ID', undefined],
    [[prterun, '--allow-run-as-root', '--map-by', ':OVERSUBSCRIBE'], 'PMIX_RANK', '127.0.0.1'],
  ] as const) {
    const env = { ...sharedHome(), MASTER_ADDR: address };
    const launch = (WORLD_SIZE?: string) =>
      host.start([...launcher, '-n', '3', ...exercise()], { env: { ...env, WORLD_SIZE } }).output();
    await expect(launch()).rejects.toThrow(`${variable} is set but WORLD_SIZE is not`);
    expectSoundJob([await launch('3')], [3]);
  }
});

test('torchrun restarts a job on two hosts, of which only one saw a failure', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  const torchrun = join(await installPeer('pytorch'), 'bin', 'torchrun');
  const [env, folder] = [sharedHome(), temporaryFolder()];
  // In the first attempt one rank fails, and the other lives until its agent sees the new round.
  const rank = `if mkdir ${folder}/$0; then test $0 = 1 && exit 1; exec sleep 90; fi
    echo "restarts $TORCHELASTIC_RESTART_COUNT"; exec "$@"`;
  const agents = hosts.map((host, index) => {
    const rendezvous = [
      ...['--rdzv-backend=c10d', `--rdzv-endpoint=${hosts[0].addresses[0]}`, '--rdzv-id=job'],
      ...[`--rdzv-conf=is_host=${Number(index === 0)}`, `--local-addr=${host.addresses[0]}`],
    ];
    const job = ['--no-python', '--nnodes=2', '--max-restarts=3', ...rendezvous];
    const command = [torchrun, ...job, 'sh', '-c', rank, `${index}`, ...exercise()];
    return host.start(command, { env, timeoutMs: 300_000 });
  });
  const outputs = await outputsOf(agents);
  expect(outputs.map((output) => /restarts (\d)/.exec(output)?.[1])).toEqual(['0', '1']);
  expectSoundJob(outputs, [1, 1]);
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
