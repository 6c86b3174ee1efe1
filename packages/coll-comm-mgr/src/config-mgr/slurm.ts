import type { Environment } from '@hcomm/base-comm/internal';
import { refuse } from '@hcomm/plugin-api/internal';
import { ancestors, type ProcessInfo } from './ancestors.js';

/** The steps of batch scripts and of salloc's shell are numbered from here. */
const FIRST_SPECIAL_STEP = 0xfffffff0;
const ALLOCATION = /^salloc$|^slurmstepd: \[.*\.(batch|interactive|extern)/;
const SHELL = /^-?(a|ba|c|da|fi|k|tc|z)?sh$/;

/** The ancestors up to the nearest slurmstepd. */
function ancestorsInStep(): ProcessInfo[] {
  const all = ancestors();
  const daemon = all.findIndex(({ program }) => program.startsWith('slurmstepd'));
  return daemon < 0 ? all : all.slice(0, daemon + 1);
}

const isPrompt = ({ program, args, hasTerminal }: ProcessInfo): boolean =>
  hasTerminal && SHELL.test(program) && args.every((word) => word.startsWith('-'));

/** A batch script gets tasks of its own, which seldom fit the step that it was submitted from. */
function contradictsStep(env: Environment): boolean {
  const { SLURM_GTIDS: tasks, SLURM_STEP_NUM_NODES: nodes, SLURM_STEP_NUM_TASKS: size } = env;
  const perNode = env.SLURM_STEP_TASKS_PER_NODE ?? (nodes === '1' ? size : undefined);
  if (!tasks || !perNode) return false;
  return !perNode.split(',').some((count) => parseInt(count) === tasks.split(',').length);
}

/**
 * Whether the other tasks of the step run this program too. Its variables also reach what is typed
 * into `srun --pty bash`, and the scripts of `sbatch` and `salloc` that a task has called.
 */
export function isStepTask(env: Environment): boolean {
  if (Number(env.SLURM_STEP_ID) >= FIRST_SPECIAL_STEP) return false;
  // A batch script counts as task 0, and only task 0 gets the terminal.
  const isFirst = env.SLURM_PROCID === '0';
  const lineage = ancestorsInStep();
  if (lineage.some(({ program }) => ALLOCATION.test(program))) return false;
  if (isFirst && contradictsStep(env)) return false;
  if (!isFirst || !env.SLURM_PTY_PORT || env.SLURM_STEP_NUM_TASKS === '1') return true;

  // Steps that are started from that terminal inherit SLURM_PTY_PORT, so it proves nothing.
  if (!env.SLURM_TASK_PID || lineage.some(isPrompt)) return false;
  if ([process, ...lineage].some(({ pid }) => pid === Number(env.SLURM_TASK_PID))) return true;
  refuse(
    `SLURM_PTY_PORT is set, and it cannot be seen from here whether this is one of ` +
      `${env.SLURM_STEP_NUM_TASKS} tasks or a command in the shell of srun --pty. Unset ` +
      'SLURM_PTY_PORT to join the tasks, or SLURM_STEP_NUM_TASKS to run alone.',
  );
}

/** A host that all ranks can name. */
export interface FirstNode {
  readonly name: string;
  /** Whether this is that node's first task, if Slurm says. It need not be rank 0. */
  readonly isFirstTask: boolean | undefined;
  readonly mayLackRankZero: boolean;
}

export function firstNodeOf(env: Environment): FirstNode | undefined {
  // `node[001,007-015],host2` starts with `node001`.
  const [name] = (env.SLURM_STEP_NODELIST ?? '').replace(/\[(\d+)[^\]]*\]/g, '$1').split(',');
  if (!name) return undefined;
  // SLURM_NODEID would not do: a heterogeneous step numbers its nodes in another order.
  const { SLURMD_NODENAME: node, SLURM_LOCALID: task } = env;
  return {
    name,
    isFirstTask: node && task ? node === name && task === '0' : undefined,
    mayLackRankZero: env.SLURM_DISTRIBUTION === 'arbitrary' || Boolean(env.SLURM_HET_SIZE),
  };
}
