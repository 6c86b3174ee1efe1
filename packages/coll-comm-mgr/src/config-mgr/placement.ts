import { type Environment, grammars, readVariable } from '@hcomm/base-comm/internal';
import { MAX_RANKS } from '@hcomm/plugin-api/internal';
import { type Launcher, LAUNCHERS, type BootstrapHints } from './launchers.js';

/** What the program that started this process says about the job. */
export interface Placement extends BootstrapHints {
  readonly launcher?: Launcher;
  readonly rank?: number;
  readonly size?: number;
  readonly jobId?: string;
}

/** Each shows that there are other ranks once it has this value. */
const SIGNS_OF_PEERS = { WORLD_SIZE: 2, LOCAL_WORLD_SIZE: 2, LOCAL_RANK: 1 };

const rankIn = (env: Environment, name: string): number | undefined =>
  readVariable(env, name, grammars.wholeNumber(0, MAX_RANKS - 1));
const sizeIn = (env: Environment, name: string | undefined): number | undefined =>
  name ? readVariable(env, name, grammars.wholeNumber(1, MAX_RANKS)) : undefined;

function placeBy(launcher: Launcher, env: Environment, fallbackSize?: number): Placement {
  const size = sizeIn(env, launcher.size) ?? sizeIn(env, 'WORLD_SIZE') ?? fallbackSize;
  const hints = launcher.hints?.(env);
  const id = launcher.jobId?.(env);
  return {
    ...hints,
    launcher,
    rank: rankIn(env, launcher.rank),
    size,
    jobId: launcher.jobId && `${launcher.name} ${id ?? ''}`,
    oneHost: hints?.oneHost || (size !== undefined && sizeIn(env, launcher.localSize) === size),
  };
}

/** The innermost launcher's placement. A rank table's size serves where that gives none. */
export function findPlacement(env: Environment, tableSize?: number): Placement {
  const isSet = (name: string): boolean => Boolean(env[name]?.trim());
  const applies = (launcher: Launcher): boolean => launcher.applies?.(env) ?? true;
  let alone: Placement | undefined;
  for (const launcher of LAUNCHERS) {
    if (!isSet(launcher.rank) || !applies(launcher)) continue;
    // A size that came with a stale rank is stale too.
    const current = alone ? { ...env, WORLD_SIZE: undefined } : env;
    const placement = placeBy(launcher, current, alone ? undefined : tableSize);
    if (placement.size !== 1 || !launcher.yieldsIfAlone) return placement;
    alone ??= placement;
    if (placement.rank !== 0) return placement;
  }
  const rankless = LAUNCHERS.find((each) => Number(env[each.size]) > 1 && applies(each));
  if (rankless) return placeBy(rankless, env);
  return alone ?? { size: sizeIn(env, 'WORLD_SIZE') ?? tableSize };
}

/** The variable that speaks against a job of one rank, if there is one. */
export function signOfPeers(env: Environment, { launcher }: Placement): string | undefined {
  const signs = { ...SIGNS_OF_PEERS, ...(launcher?.localSize && { [launcher.localSize]: 2 }) };
  return Object.entries(signs).find(([name, least]) => Number(env[name]) >= least)?.[0];
}
