// A child inherits its parent's variables, but not its place in the job. So a rank, and likewise
// our launcher, notes in one more variable the values that describe the job around the child.
import type { Environment } from '@hcomm/base-comm/internal';
import { type Launcher, LAUNCHERS } from './launchers.js';

const NOTE = 'HCCL_OUTER_JOB';
/** A child that gets new values of these is meant to join others, under the rank that it inherits. */
const BOOTSTRAP = ['MASTER_PORT', 'HCCL_JOB_ID'];
const JOB = [
  'HCCL_JOB_ID',
  'HCCL_COMMAND',
  'HCCL_JOIN',
  'HCCL_RESTART',
  'RANK_TABLE_FILE',
  'HCCL_TOPO_FILE',
  'LOCAL_RANK',
];

interface Hold {
  count: number;
  readonly inherited: string | undefined;
}

/** Shared by all copies of this package on a thread. */
const HOLD = Symbol.for('hcomm.outer-job');
const thread = globalThis as unknown as Record<symbol, Hold | undefined>;

/** Those that it sets itself. Where it has no size, WORLD_SIZE is the user's. */
const variablesOf = ({ rank, size, localSize }: Launcher): string[] =>
  [rank, size === 'WORLD_SIZE' && rank !== 'RANK' ? [] : size, localSize ?? []].flat();

function describeJob(env: Environment): string {
  const note = new URLSearchParams();
  for (const name of [...LAUNCHERS.flatMap(variablesOf), ...BOOTSTRAP, ...JOB]) {
    if (env[name]) note.set(name, env[name]);
  }
  for (const { name, rank, jobId } of LAUNCHERS) {
    const id = env[rank] && jobId?.(env);
    if (id) note.set(name, id);
  }
  return note.toString();
}

function setNote(text: string | undefined): void {
  if (text) process.env[NOTE] = text;
  else delete process.env[NOTE];
}

/** Until the result is called, processes and workers that this thread starts are not of its job. */
export function hideJobFromChildren(): () => void {
  const hold = (thread[HOLD] ??= { count: 0, inherited: process.env[NOTE] });
  hold.count++;
  setNote(describeJob(process.env) || hold.inherited);
  return () => {
    if (--hold.count > 0) return;
    thread[HOLD] = undefined;
    // Threads may share their variables, and the one that this was inherited from may have left.
    if (process.env[NOTE] !== undefined) setNote(hold.inherited);
  };
}

/** `env` without what only describes an outer job. A launcher in between has changed its variables. */
export function withoutOuterJob(env: Environment): Environment {
  const hold = thread[HOLD];
  const note = new URLSearchParams(hold ? hold.inherited : env[NOTE]);
  const isNew = (name: string, value = env[name]): boolean => !!value && value !== note.get(name);
  const hasRunSince = (launcher: Launcher): boolean => {
    const { name, localSize, jobId } = launcher;
    const moved = variablesOf(launcher).some((each) => each !== localSize && isNew(each));
    return moved || (note.has(name) && isNew(name, jobId?.(env) ?? ''));
  };

  const inner = LAUNCHERS.filter((launcher) => env[launcher.rank] && hasRunSince(launcher));
  const redirected = inner.length === 0 && BOOTSTRAP.some((name) => isNew(name));
  const kept = ['MASTER_PORT', ...(redirected ? LAUNCHERS : inner).flatMap(variablesOf)];
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => kept.includes(name) || isNew(name)),
  );
}
