import { fstatSync, readSync, writeSync } from 'node:fs';
import { type Environment, grammars, readVariable } from '@hcomm/base-comm/internal';
import { MAX_RANKS } from '../common/limits.js';

/** What the program that started this process says about the job. */
export interface Placement {
  readonly launcher: string;
  readonly rank?: number;
  readonly size?: number;
  /** Tells this job from others that run at the same time. */
  readonly jobId?: string;
  readonly oneHost: boolean;
  /** Rank 0's host. */
  readonly firstHost?: string;
  /** How to pass a variable to every rank. */
  readonly exportHint?: string;
  /** The launcher itself listens on `MASTER_PORT`. */
  readonly holdsPort?: boolean;
}

const rankIn = (env: Environment, name: string): number | undefined =>
  readVariable(env, name, grammars.wholeNumber(0, MAX_RANKS - 1));
const sizeIn = (env: Environment, name: string): number | undefined =>
  readVariable(env, name, grammars.wholeNumber(1, MAX_RANKS));

/** `hccl run`, torchrun, a rank table's variables, or a script of the user's. */
function plain(env: Environment): Placement {
  const withTable = Boolean(env.RANK_TABLE_FILE);
  const size = sizeIn(env, 'WORLD_SIZE') ?? (withTable ? sizeIn(env, 'RANK_SIZE') : undefined);
  const torchRun = env.TORCHELASTIC_RUN_ID;
  return {
    launcher: torchRun ? 'torchrun' : 'the environment',
    rank: rankIn(env, 'RANK') ?? (withTable ? rankIn(env, 'RANK_ID') : undefined),
    size,
    jobId: torchRun && `torchrun ${torchRun} ${env.TORCHELASTIC_RESTART_COUNT ?? 0}`,
    oneHost: size !== undefined && sizeIn(env, 'LOCAL_WORLD_SIZE') === size,
    holdsPort: env.TORCHELASTIC_USE_AGENT_STORE === 'True',
  };
}

function openMpi(env: Environment): Placement | undefined {
  const size = sizeIn(env, 'OMPI_COMM_WORLD_SIZE');
  if (size === undefined) return undefined;
  return {
    launcher: 'mpirun',
    rank: rankIn(env, 'OMPI_COMM_WORLD_RANK'),
    size,
    jobId: `mpirun ${env.PMIX_NAMESPACE ?? env.OMPI_MCA_ess_base_jobid ?? ''}`,
    oneHost: sizeIn(env, 'OMPI_COMM_WORLD_LOCAL_SIZE') === size,
    exportHint: 'mpirun -x MASTER_ADDR=<host>',
  };
}

// srun can set PMI_RANK too, but only Hydra sets MPI_LOCALNRANKS.
function hydra(env: Environment): Placement | undefined {
  const size = sizeIn(env, 'PMI_SIZE');
  const localSize = sizeIn(env, 'MPI_LOCALNRANKS');
  if (size === undefined || localSize === undefined) return undefined;
  const oneHost = localSize === size;
  return {
    launcher: 'mpiexec',
    rank: rankIn(env, 'PMI_RANK'),
    size,
    jobId: `mpiexec ${hydraJobName(env) ?? (oneHost ? process.ppid : '')}`,
    oneHost,
    exportHint: 'mpiexec -genv MASTER_ADDR <host>',
  };
}

let askedHydra: { name: string | undefined } | undefined;

/** Hydra names its job only through PMI, which answers once. */
function hydraJobName(env: Environment): string | undefined {
  const fd = Number(env.PMI_FD);
  const ask = (command: string): string => {
    writeSync(fd, `cmd=${command}\n`);
    const answer = Buffer.alloc(1024);
    return answer.toString('utf8', 0, readSync(fd, answer));
  };
  if (askedHydra) return askedHydra.name;
  askedHydra = { name: undefined };
  try {
    if (!fstatSync(fd).isSocket()) return undefined;
    ask('init pmi_version=1 pmi_subversion=1');
    askedHydra.name = /kvsname=(\S+)/.exec(ask('get_my_kvsname'))?.[1];
    ask('finalize');
  } catch {
    // A wrapper did not pass the descriptor on.
  }
  return askedHydra.name;
}

// A batch script has SLURM_NTASKS too, though it is one process. Only a step has this variable.
function slurm(env: Environment): Placement | undefined {
  const size = sizeIn(env, 'SLURM_STEP_NUM_TASKS');
  if (size === undefined) return undefined;
  const nodes = env.SLURM_STEP_NODELIST ?? '';
  return {
    launcher: 'srun',
    rank: rankIn(env, 'SLURM_PROCID'),
    size,
    jobId: `slurm ${env.SLURM_JOB_ID}.${env.SLURM_STEP_ID}`,
    oneHost: env.SLURM_STEP_NUM_NODES === '1',
    firstHost: firstOfNodeList(nodes) || undefined,
    exportHint: 'srun --export=ALL,MASTER_ADDR=<host>',
  };
}

/** `node[001,007-015],host2` starts with `node001`. */
function firstOfNodeList(list: string): string {
  return list.replace(/\[(\d+)[^\]]*\]/g, '$1').split(',')[0];
}

function kubernetes(env: Environment): Placement | undefined {
  const size = sizeIn(env, 'WORLD_SIZE');
  const rank = size === undefined ? undefined : rankIn(env, 'JOB_COMPLETION_INDEX');
  return rank === undefined ? undefined : { launcher: 'Kubernetes', rank, size, oneHost: false };
}

/** Launchers nest, as in `srun torchrun`, so the innermost kinds come first. */
export function findPlacement(env: Environment): Placement {
  const own = plain(env);
  const placement =
    own.rank === undefined
      ? (openMpi(env) ?? hydra(env) ?? slurm(env) ?? kubernetes(env) ?? own)
      : own;
  return { ...placement, jobId: env.HCCL_JOB_ID || placement.jobId };
}
