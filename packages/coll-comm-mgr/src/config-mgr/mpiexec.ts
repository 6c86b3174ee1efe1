// MPICH's launchers name their job in no variable.
import { fstatSync, readSync, writeSync } from 'node:fs';
import type { Environment } from '@hcomm/base-comm/internal';
import { ancestors, type ProcessInfo } from './ancestors.js';

const PROCESS_MANAGER = /^(hydra_pmi_proxy|pmi_proxy|mpiexec(\.gforker)?)$/;

/** It is found behind any wrapper, whereas npm and its like close `PMI_FD`. */
const processManager = (): ProcessInfo | undefined =>
  ancestors().find(({ program }) => PROCESS_MANAGER.test(program));

/** gforker is its ranks' ancestor itself, and starts them on its own host only. */
export const isUnderGforker = (): boolean =>
  processManager()?.program.startsWith('mpiexec') ?? false;

/** The port of mpiexec, which it gives to the proxies of all hosts, or else the one manager's pid. */
export function mpiexecId(env: Environment): string | undefined {
  const manager = processManager();
  if (!manager) return undefined;
  const option = manager.args.indexOf('--control-port');
  if (option >= 0) return manager.args[option + 1];
  const startsAll = isUnderGforker() || env.MPI_LOCALNRANKS === (env.PMI_SIZE ?? env.WORLD_SIZE);
  return startsAll ? String(manager.pid) : undefined;
}

let answered: { name: string | undefined } | undefined;

/** The job's name in PMI, which answers once, and only where no wrapper has closed `PMI_FD`. */
export function pmiJobName(env: Environment): string | undefined {
  const fd = Number(env.PMI_FD);
  const ask = (command: string): string => {
    writeSync(fd, `cmd=${command}\n`);
    const answer = Buffer.alloc(1024);
    return answer.toString('utf8', 0, readSync(fd, answer));
  };
  if (answered) return answered.name;
  answered = { name: undefined };
  try {
    if (!fstatSync(fd).isSocket()) return undefined;
    ask('init pmi_version=1 pmi_subversion=1');
    answered.name = /kvsname=(\S+)/.exec(ask('get_my_kvsname'))?.[1];
    ask('finalize');
  } catch {
    // A wrapper did not pass the descriptor on.
  }
  return answered.name;
}
