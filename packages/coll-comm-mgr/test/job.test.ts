import { describe, expect, test } from 'vitest';
import { findJob } from '../src/bootstrap/job.js';
import { readConfig } from '../src/config-mgr/config.js';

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
const plain = { RANK: '1', WORLD_SIZE: '2', MASTER_ADDR: '10.0.0.1', MASTER_PORT: '4000' };

describe('a job', () => {
  test.each([
    ['nothing', {}, { rank: 0, size: 1, meeting: undefined }],
    ['a batch script', { SLURM_NTASKS: '4', SLURM_PROCID: '0' }, { size: 1 }],
    [
      'plain variables',
      plain,
      { rank: 1, meeting: { hosts: ['10.0.0.1'], ports: [4000], loopback: false } },
    ],
    [
      'a bracketed address',
      { ...plain, MASTER_ADDR: '[::1]' },
      { meeting: { hosts: ['::1'], loopback: true } },
    ],
    ['srun', slurm, { rank: 2, size: 4, meeting: { hosts: ['node007'] } }],
    [
      'srun on one node',
      { ...slurm, SLURM_STEP_NUM_NODES: '1' },
      { meeting: { hosts: ['127.0.0.1'] } },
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
      { rank: 0, hostsMeeting: true },
    ],
  ])('is found from %s', async (_, env, job) => {
    expect(await jobOf(env)).toMatchObject(job);
  });

  test('under torchrun keeps off the port of its store', async () => {
    const env = { ...plain, TORCHELASTIC_RUN_ID: 'x', TORCHELASTIC_USE_AGENT_STORE: 'True' };
    expect((await jobOf(env)).meeting.ports.slice(0, 2)).toEqual([4001, 4002]);
  });

  test('differs from the next step of its allocation', async () => {
    const [one, next] = await Promise.all(
      [slurm, { ...slurm, SLURM_STEP_ID: '1' }].map((e) => jobOf(e)),
    );
    expect(one.meeting.credentials.job).not.toBe(next.meeting.credentials.job);
  });

  test.each([
    [{ RANK: '0' }, /RANK is set but WORLD_SIZE is not/],
    [{ WORLD_SIZE: '2' }, /Set RANK/],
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

test.each([
  ['node[001,007-015],host2', 'node001'],
  ['a,b[1-2]', 'a'],
  ['rack[2-3]-n[01,05],x', 'rack2-n01'],
])('the node list %s starts with %s', async (list, first) => {
  const { meeting } = await jobOf({ ...slurm, SLURM_STEP_NODELIST: list });
  expect(meeting.hosts).toEqual([first]);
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
      HCCL_RDMA_TC: 'anything',
    };
    expect(readConfig(env)).toMatchObject({
      execTimeoutMs: Infinity,
      connectTimeoutMs: 1500,
      bufferBytes: 200 * 2 ** 20,
      strict: true,
      engine: 'CPU_TS',
      native: false,
    });
    const options = { timeoutMs: 7, deterministic: false, engine: 'AIV' };
    expect(readConfig(env, options)).toMatchObject({
      connectTimeoutMs: 7,
      strict: false,
      native: true,
    });
  });
});
