import type { Environment } from '@hcomm/base-comm/internal';
import { isUnderGforker, mpiexecId, pmiJobName } from './mpiexec.js';
import { type FirstNode, firstNodeOf, isStepTask } from './slurm.js';

/** What a launcher says about where its ranks can meet. */
export interface BootstrapHints {
  readonly oneHost?: boolean;
  readonly firstNode?: FirstNode;
  /** The launcher itself listens on `MASTER_PORT`. */
  readonly holdsPort?: boolean;
  /** Tells jobs apart like an id, but some ranks may lack it. */
  readonly origin?: () => string | undefined;
}

/** A program that starts ranks. `rank`, `size` and `localSize` are the names of its variables. */
export interface Launcher {
  readonly name: string;
  readonly rank: string;
  /** `WORLD_SIZE` if it has none, and the user must give it. */
  readonly size: string;
  readonly localSize?: string;
  /** Whether the variables are its own and meant for this process. By default they are. */
  readonly applies?: (env: Environment) => boolean;
  /** Its job of one rank is usually a leftover, or the shell in which another launcher runs. */
  readonly yieldsIfAlone?: boolean;
  /** Tells this job from others that run at the same time. Every rank must find the same. */
  readonly jobId?: (env: Environment) => string | undefined;
  readonly hints?: (env: Environment) => BootstrapHints;
  /** How to pass a variable to every rank. */
  readonly exporting?: (name: string, value: string) => string;
}

const dashX = (program: string) => (name: string, value: string) =>
  `${program} -x ${name}=${value}`;

const PLAIN = {
  name: 'the environment',
  rank: 'RANK',
  size: 'WORLD_SIZE',
  localSize: 'LOCAL_WORLD_SIZE',
};
const ASCEND = { ...PLAIN, rank: 'RANK_ID', size: 'RANK_SIZE' };

const MPICH: Omit<Launcher, 'rank' | 'size'> = {
  name: 'mpiexec',
  localSize: 'MPI_LOCALNRANKS',
  jobId: mpiexecId,
  hints: (env) => ({
    oneHost: isUnderGforker(),
    origin: () => (mpiexecId(env) ? undefined : pmiJobName(env)),
  }),
  exporting: (name, value) => `${name}=${value} mpiexec`,
};

/** srun's MPI plugins repeat its rank and size in the variables of PMI, PMIx and PALS. */
const notFromSrun = ({ SLURM_STEP_NUM_TASKS: tasks, PMI_SIZE: size }: Environment): boolean =>
  !tasks || (size ?? tasks) !== tasks;

/** Launchers nest, as in `srun torchrun`, so the innermost kinds come first. */
export const LAUNCHERS: readonly Launcher[] = [
  {
    ...PLAIN,
    name: 'torchrun',
    applies: (env) => Boolean(env.TORCHELASTIC_RUN_ID),
    // Without the number of restarts, which each host's agent counts by itself.
    jobId: (env) => env.TORCHELASTIC_RUN_ID,
    hints: (env) => ({ holdsPort: env.TORCHELASTIC_USE_AGENT_STORE === 'True' }),
  },
  // `hccl run`, or a script of the user's.
  { ...PLAIN, yieldsIfAlone: true },
  {
    ...ASCEND,
    applies: (env) => !env.RANK && Boolean(env.RANK_TABLE_FILE),
    yieldsIfAlone: true,
  },
  { name: 'horovodrun', rank: 'HOROVOD_RANK', size: 'HOROVOD_SIZE' },
  {
    name: 'mpirun',
    rank: 'OMPI_COMM_WORLD_RANK',
    size: 'OMPI_COMM_WORLD_SIZE',
    localSize: 'OMPI_COMM_WORLD_LOCAL_SIZE',
    jobId: (env) => env.PMIX_NAMESPACE ?? env.OMPI_MCA_ess_base_jobid,
    exporting: dashX('mpirun'),
  },
  {
    ...MPICH,
    rank: 'PMI_RANK',
    size: 'PMI_SIZE',
    // Others set PMI_RANK too. Only Hydra sets the first of these, and gforker the second.
    applies: (env) => Boolean(env.MPI_LOCALNRANKS ?? env.MPI_UNIVERSE_SIZE),
  },
  {
    name: 'mpirun_rsh',
    rank: 'MV2_COMM_WORLD_RANK',
    size: 'MV2_COMM_WORLD_SIZE',
    localSize: 'MV2_COMM_WORLD_LOCAL_SIZE',
  },
  // `mpiexec -pmi-port`
  { ...MPICH, rank: 'PMI_ID', size: 'WORLD_SIZE' },
  {
    name: 'prterun',
    rank: 'PMIX_RANK',
    size: 'WORLD_SIZE',
    applies: (env) => Boolean(env.PRTE_LAUNCHED),
    jobId: (env) => env.PMIX_NAMESPACE,
    exporting: dashX('prterun'),
  },
  {
    name: 'Flux',
    rank: 'FLUX_TASK_RANK',
    size: 'FLUX_JOB_SIZE',
    jobId: (env) => env.FLUX_JOB_ID,
    hints: (env) => ({ oneHost: env.FLUX_JOB_NNODES === '1' }),
    exporting: (name, value) => `flux run --env=${name}=${value}`,
  },
  { name: 'jsrun', rank: 'JSM_NAMESPACE_RANK', size: 'JSM_NAMESPACE_SIZE' },
  {
    name: 'srun',
    rank: 'SLURM_PROCID',
    size: 'SLURM_STEP_NUM_TASKS',
    // A batch script has SLURM_PROCID=0 and SLURM_NTASKS, though it is one process.
    applies: (env) => (env.SLURM_STEP_NUM_TASKS ? isStepTask(env) : Number(env.SLURM_PROCID) > 0),
    yieldsIfAlone: true,
    jobId: (env) => `${env.SLURM_JOB_ID}.${env.SLURM_STEP_ID}`,
    hints: (env) => ({ oneHost: env.SLURM_STEP_NUM_NODES === '1', firstNode: firstNodeOf(env) }),
    exporting: (name, value) => `srun --export=ALL,${name}=${value}`,
  },
  {
    name: 'a PMI launcher',
    rank: 'PMI_RANK',
    size: 'PMI_SIZE',
    applies: notFromSrun,
    jobId: (env) => env.PMI_JOBID,
  },
  {
    name: 'PALS',
    rank: 'PALS_RANKID',
    size: 'WORLD_SIZE',
    localSize: 'PALS_LOCAL_SIZE',
    applies: notFromSrun,
    jobId: (env) => env.PALS_APID,
  },
  {
    name: 'a PMIx launcher',
    rank: 'PMIX_RANK',
    size: 'WORLD_SIZE',
    applies: notFromSrun,
    jobId: (env) => env.PMIX_NAMESPACE,
  },
  { name: 'aprun', rank: 'ALPS_APP_PE', size: 'WORLD_SIZE' },
  {
    name: 'Kubernetes',
    rank: 'JOB_COMPLETION_INDEX',
    size: 'WORLD_SIZE',
    // The pods of most Indexed Jobs have nothing to do with each other.
    applies: (env) => !env.RANK && Boolean(env.WORLD_SIZE || env.MASTER_ADDR),
  },
  { ...ASCEND, applies: (env) => !env.RANK_TABLE_FILE && Boolean(env.RANK_SIZE || !env.RANK) },
];
