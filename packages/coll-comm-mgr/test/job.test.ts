import { describe, expect, test, vi } from 'vitest';
import { findJob } from '../src/bootstrap/job.js';
import { readConfig } from '../src/config-mgr/config.js';
import { hideJobFromChildren } from '../src/config-mgr/outer-job.js';

const jobOf = (env, options = {}) =>
  findJob({ HCCL_SECRET: 's', ...env }, options, readConfig(env, options));

const slurm = {
  SLURM_PROCID: '2',
  SLURM_STEP_NUM_TASKS: '4',
  SLURM_STEP_NUM_NODES: '2',
  SLURM_STEP_NODELIST: 'node[007-015],host2',
  SLURM_JOB_ID: '31',
  SLURM_STEP_ID: '0',
};
const mpirun = { OMPI_COMM_WORLD_RANK: '1', OMPI_COMM_WORLD_SIZE: '3', PMIX_NAMESPACE: 'a@1' };
const hydra = { PMI_RANK: '1', PMI_SIZE: '3', MPI_LOCALNRANKS: '3' };
const here = { MASTER_ADDR: '127.0.0.1' };
const stale = { RANK: '0', WORLD_SIZE: '1' };
const firstTask = { ...slurm, SLURM_PROCID: '0' };
const plain = { RANK: '1', WORLD_SIZE: '2', MASTER_ADDR: '10.0.0.1', MASTER_PORT: '4000' };

describe('a job', () => {
  test.each([
    ['nothing', {}, { rank: 0, size: 1, bootstrap: undefined }],
    ['a batch script', { SLURM_NTASKS: '4', SLURM_PROCID: '0' }, { size: 1 }],
    [
      'plain variables',
      plain,
      { rank: 1, bootstrap: { hosts: ['10.0.0.1'], ports: [4000], loopback: false } },
    ],
    [
      'a bracketed address',
      { ...plain, MASTER_ADDR: '[::1]' },
      { bootstrap: { hosts: ['::1'], loopback: true } },
    ],
    ['srun', slurm, { rank: 2, size: 4, bootstrap: { hosts: ['node007'] } }],
    [
      'srun on one node',
      { ...slurm, SLURM_STEP_NUM_NODES: '1' },
      { bootstrap: { hosts: ['127.0.0.1'] } },
    ],
    ['srun with PMI', { ...slurm, PMI_RANK: '0', PMI_SIZE: '9' }, { rank: 2, size: 4 }],
    ['torchrun in srun', { ...slurm, ...plain }, { rank: 1, size: 2 }],
    [
      'mpirun in Slurm',
      { ...slurm, ...mpirun, OMPI_COMM_WORLD_LOCAL_SIZE: '3' },
      { rank: 1, size: 3 },
    ],
    [
      'Kubernetes',
      { ...plain, RANK: '', JOB_COMPLETION_INDEX: '0' },
      { rank: 0, servesBootstrap: true },
    ],
  ])('is found from %s', async (_, env, job) => {
    expect(await jobOf(env)).toMatchObject(job);
  });

  test.each([
    ['Hydra', hydra],
    ['PMI', { ...here, PMI_RANK: '1', PMI_SIZE: '3' }],
    ['a PMI port', { PMI_ID: '1', MPI_LOCALNRANKS: '3', WORLD_SIZE: '3' }],
    ['Flux', { FLUX_TASK_RANK: '1', FLUX_JOB_SIZE: '3', FLUX_JOB_NNODES: '1' }],
    ['PMIx', { ...here, PMIX_RANK: '1', WORLD_SIZE: '3' }],
    ['PALS', { PALS_RANKID: '1', PALS_LOCAL_SIZE: '3', WORLD_SIZE: '3' }],
    ['MVAPICH', { ...here, MV2_COMM_WORLD_RANK: '1', MV2_COMM_WORLD_SIZE: '3' }],
    ['jsrun', { ...here, JSM_NAMESPACE_RANK: '1', JSM_NAMESPACE_SIZE: '3', PMIX_RANK: '1' }],
    ['Horovod', { ...here, HOROVOD_RANK: '1', HOROVOD_SIZE: '3' }],
    ['RANK_ID without a table', { ...here, RANK_ID: '1', RANK_SIZE: '3' }],
    ['mpirun beside a leftover RANK_ID', { ...here, ...mpirun, RANK_ID: '0', RANK_SIZE: '8' }],
    ['mpirun beside a leftover RANK', { ...here, ...mpirun, ...stale }],
    ['Hydra beside a leftover RANK', { ...hydra, ...stale, LOCAL_WORLD_SIZE: '1' }],
    ['srun beside it', { ...slurm, SLURM_PROCID: '1', SLURM_STEP_NUM_TASKS: '3', ...stale }],
    [
      'gforker in a step',
      { ...here, ...slurm, PMI_RANK: '1', PMI_SIZE: '3', MPI_UNIVERSE_SIZE: '-1' },
    ],
    [
      'prterun in a step',
      { ...here, ...slurm, PMIX_RANK: '1', PRTE_LAUNCHED: '1', WORLD_SIZE: '3' },
    ],
    [
      'PMI in a step of one',
      { ...here, ...firstTask, SLURM_STEP_NUM_TASKS: '1', PMI_RANK: '1', PMI_SIZE: '3' },
    ],
  ])('has rank 1 of 3 from %s', async (_, env) => {
    expect(await jobOf(env)).toMatchObject({ rank: 1, size: 3, servesBootstrap: false });
  });

  test.each([
    ['only an address', here],
    ['RANK=0 and WORLD_SIZE=1', { ...stale, RANK_ID: '0', JOB_COMPLETION_INDEX: '2', ...here }],
    ['an Indexed Job without an address', { JOB_COMPLETION_INDEX: '2' }],
    ['prterun with a size', { PMIX_RANK: '0', PRTE_LAUNCHED: '1', WORLD_SIZE: '1' }],
    [
      'mpirun -n 1',
      { ...stale, OMPI_COMM_WORLD_RANK: '0', OMPI_COMM_WORLD_SIZE: '1', PMIX_RANK: '0' },
    ],
    ['srun -n 1 with PMIx', { ...firstTask, SLURM_STEP_NUM_TASKS: '1', PMIX_RANK: '0' }],
    ['a torchrun in each task', { ...slurm, ...stale, TORCHELASTIC_RUN_ID: 'x' }],
    [
      'the shell of srun --pty',
      { ...firstTask, SLURM_PTY_PORT: '4', PMI_RANK: '0', PMI_SIZE: '4' },
    ],
    ["salloc's shell", { ...firstTask, SLURM_STEP_ID: '4294967290' }],
    [
      'a script that a step submitted',
      { ...firstTask, SLURM_GTIDS: '0', SLURM_STEP_TASKS_PER_NODE: '2(x2)' },
    ],
  ])('is one rank with %s', async (_, env) => {
    expect(await jobOf(env)).toMatchObject({ rank: 0, size: 1 });
  });

  test('takes options where the variables do not suffice', async () => {
    const env = { ...here, PMIX_RANK: '1', LOCAL_WORLD_SIZE: '2' };
    expect(await jobOf(env, { size: 2 })).toMatchObject({ rank: 1, size: 2 });
    expect(await jobOf(env, { size: 1 })).toMatchObject({ rank: 0, size: 1 });
  });

  test('is joined by a task that has the terminal of srun --pty, or inherits its port', async () => {
    const env = { ...firstTask, SLURM_PTY_PORT: '4', SLURM_TASK_PID: String(process.pid) };
    expect(await jobOf(env)).toMatchObject({ rank: 0, size: 4 });
  });

  test.each([
    [{ SLURM_PROCID: '2', SLURMD_NODENAME: 'node007', SLURM_LOCALID: '0' }, true],
    [{ SLURM_PROCID: '3', SLURMD_NODENAME: 'node007', SLURM_LOCALID: '1' }, false],
    [{ SLURM_PROCID: '0', SLURMD_NODENAME: 'host2', SLURM_LOCALID: '0' }, false],
    [
      { SLURM_PROCID: '0', SLURMD_NODENAME: 'host2', SLURM_LOCALID: '0', MASTER_ADDR: 'host2' },
      true,
    ],
  ])('under Slurm meets where the task %j says', async (task, servesBootstrap) => {
    expect(await jobOf({ ...slurm, ...task })).toMatchObject({ servesBootstrap });
  });

  test('under torchrun is the same however often each host has restarted', async () => {
    const agent = (restarts: string) =>
      jobOf({ ...plain, TORCHELASTIC_RUN_ID: 'x', TORCHELASTIC_RESTART_COUNT: restarts });
    expect((await agent('0')).bootstrap).toEqual((await agent('1')).bootstrap);
  });

  test('under torchrun keeps off the port of its store', async () => {
    const env = { ...plain, TORCHELASTIC_RUN_ID: 'x', TORCHELASTIC_USE_AGENT_STORE: 'True' };
    expect((await jobOf(env)).bootstrap.ports.slice(0, 2)).toEqual([4001, 4002]);
  });

  test('differs from the next step of its allocation', async () => {
    const [one, next] = await Promise.all(
      [slurm, { ...slurm, SLURM_STEP_ID: '1' }].map((e) => jobOf(e)),
    );
    expect(one.bootstrap.credentials.job).not.toBe(next.bootstrap.credentials.job);
  });

  test.each([
    [{ RANK: '0' }, /RANK is set but WORLD_SIZE is not/],
    [{ WORLD_SIZE: '2' }, /Set RANK/],
    [{ PMI_ID: '0', MPI_LOCALNRANKS: '2' }, /PMI_ID is set but WORLD_SIZE is not. Set WORLD_SIZE/],
    [{ PMI_ID: '0', MPI_LOCALNRANKS: '2', WORLD_SIZE: '1' }, /MPI_LOCALNRANKS=2 says/],
    [{ PMI_RANK: '0', PMI_SIZE: '2' }, /PMI_RANK.*Set MASTER_ADDR/],
    [{ PMI_RANK: '0' }, /PMI_RANK is set but PMI_SIZE is not/],
    [{ PMI_SIZE: '2' }, /2 ranks \(PMI_SIZE\).*Set PMI_RANK/],
    [{ PMIX_RANK: '0', PRTE_LAUNCHED: '1' }, /PMIX_RANK is set.*prterun -x WORLD_SIZE/],
    [{ PMIX_RANK: '0', ...stale }, /PMIX_RANK is set.*Unset RANK, and set WORLD_SIZE/],
    [{ PALS_RANKID: '0' }, /PALS_RANKID is set but WORLD_SIZE/],
    [{ ALPS_APP_PE: '0' }, /ALPS_APP_PE is set but WORLD_SIZE/],
    [{ ...here, JOB_COMPLETION_INDEX: '0' }, /JOB_COMPLETION_INDEX is set but WORLD_SIZE/],
    [{ RANK_ID: '0', RANK_SIZE: '2' }, /RANK_ID.*Set MASTER_ADDR/],
    [{ RANK_SIZE: '2' }, /Set RANK_ID/],
    [{ SLURM_PROCID: '1', SLURM_NTASKS: '2' }, /SLURM_PROCID is set but/],
    [{ LOCAL_WORLD_SIZE: '2' }, /LOCAL_WORLD_SIZE=2 says.*Set RANK and WORLD_SIZE/],
    [{ LOCAL_WORLD_SIZE: '2', ...stale }, /LOCAL_WORLD_SIZE=2 says/],
    [{ LOCAL_RANK: '1' }, /LOCAL_RANK=1 says/],
    [
      { ...mpirun, OMPI_COMM_WORLD_RANK: '0', OMPI_COMM_WORLD_SIZE: '1', WORLD_SIZE: '2' },
      /WORLD_SIZE=2 says/,
    ],
    [{ ...firstTask, SLURM_PTY_PORT: '4', SLURM_TASK_PID: '99999999' }, /Unset SLURM_PTY_PORT/],
    [{ ...plain, RANK: '2' }, /Rank 2 is out of range/],
    [{ ...plain, RANK: 'one' }, /RANK="one" is not valid/],
    [{ ...plain, WORLD_SIZE: '0' }, /WORLD_SIZE="0"/],
    [{ ...plain, MASTER_PORT: '70000' }, /MASTER_PORT="70000"/],
    [{ ...plain, MASTER_ADDR: 'host:4000' }, /MASTER_ADDR="host:4000".*without a port/],
    [{ ...mpirun, OMPI_COMM_WORLD_LOCAL_SIZE: '1' }, /Set MASTER_ADDR.*mpirun -x/],
  ])('is refused with %j', async (env, message) => {
    await expect(jobOf(env)).rejects.toThrow(message);
  });
});

describe("a rank's child", () => {
  /** What a rank with these variables hands on while its communicator lives. */
  function handedOn(env) {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value as string);
    const release = hideJobFromChildren();
    const { HCCL_OUTER_JOB } = process.env;
    release();
    vi.unstubAllEnvs();
    return { ...env, HCCL_OUTER_JOB };
  }

  test.each([
    { ...plain, LOCAL_RANK: '1', LOCAL_WORLD_SIZE: '2', ...slurm, PMIX_RANK: '2' },
    { ...mpirun, ...stale, PMIX_RANK: '1', PRTE_LAUNCHED: '1' },
    hydra,
    { ...here, JOB_COMPLETION_INDEX: '1', WORLD_SIZE: '2' },
    { RANK_TABLE_FILE: 'absent.json', RANK_ID: '1', RANK_SIZE: '2' },
  ])('is alone with %j, and so is its own child', async (env) => {
    expect(await jobOf(handedOn(env))).toMatchObject({ rank: 0, size: 1 });
    expect(await jobOf(handedOn(handedOn(env)))).toMatchObject({ rank: 0, size: 1 });
  });

  test.each([
    ['the next step', slurm, { SLURM_STEP_ID: '1' }, { rank: 2, size: 4 }],
    ['mpirun', plain, { ...mpirun, PMIX_RANK: '1' }, { rank: 1, size: 3 }],
    ['another rank', plain, { RANK: '0' }, { rank: 0, size: 2 }],
    ['another port', plain, { MASTER_PORT: '5000' }, { rank: 1, size: 2 }],
    ['an id', { ...mpirun, ...here }, { HCCL_JOB_ID: 'helpers' }, { rank: 1, size: 3 }],
  ])('joins others if it is given %s', async (_, env, change, job) => {
    expect(await jobOf({ ...handedOn(env), ...change })).toMatchObject(job);
  });

  test("does not take its parent's id into a job that a launcher starts for it", async () => {
    const child = { ...handedOn({ ...plain, HCCL_JOB_ID: 'parent' }), ...mpirun };
    expect((await jobOf(child)).bootstrap.credentials.job).toContain('a@1');
  });
});

test.each([
  ['node[001,007-015],host2', 'node001'],
  ['a,b[1-2]', 'a'],
  ['rack[2-3]-n[01,05],x', 'rack2-n01'],
])('the node list %s starts with %s', async (list, first) => {
  const { bootstrap } = await jobOf({ ...slurm, SLURM_STEP_NODELIST: list });
  expect(bootstrap.hosts).toEqual([first]);
});

describe('the configuration', () => {
  test.each([
    ['HCCL_CONNECT_TIMEOUT', '0'],
    ['HCCL_EXEC_TIMEOUT', '10s'],
    ['HCCL_HEARTBEAT_TIMEOUT', '-1'],
    ['HCCL_STALL_WARNING', 'soon'],
    ['HCCL_BUFFSIZE', '0'],
    ['HCCL_DETERMINISTIC', 'yes'],
    ['HCCL_OP_EXPANSION_MODE', 'GPU'],
    ['HCCL_ENTRY_LOG_ENABLE', '2'],
    ['HCCL_LOG_LEVEL', 'loud'],
    ['HCCL_NATIVE', 'off'],
    ['HCCL_SOCKET_FAMILY', 'ipv4'],
    ['HCCL_IF_BASE_PORT', '99999'],
    ['HCCL_HOST_SOCKET_PORT_RANGE', '60050-60010'],
  ])('refuses %s=%s by name', (name, value) => {
    expect(() => readConfig({ [name]: value })).toThrow(`${name}="${value}"`);
  });

  test("reads HCCL's grammars, ignores hardware tuning, and lets options win", () => {
    const env = {
      HCCL_EXEC_TIMEOUT: '0',
      HCCL_CONNECT_TIMEOUT: '1.5',
      HCCL_BUFFSIZE: '200',
      HCCL_DETERMINISTIC: 'STRICT',
      HCCL_OP_EXPANSION_MODE: 'HOST',
      HCCL_INTRA_ROCE_ENABLE: 'anything',
    };
    expect(readConfig(env)).toMatchObject({
      execTimeoutMs: Infinity,
      connectTimeoutMs: 1500,
      bufferBytes: 200 * 2 ** 20,
      strict: true,
      engine: 'CPU_TS',
      channels: { executor: 'typescript', transports: ['tcp'], sharesMemory: false },
    });
    const options = { timeoutMs: 7, deterministic: false, engine: 'AIV' };
    expect(readConfig(env, options)).toMatchObject({
      connectTimeoutMs: 7,
      strict: false,
      channels: { executor: 'native', transports: ['shm', 'rdma', 'tcp'], sharesMemory: true },
    });
  });
});
