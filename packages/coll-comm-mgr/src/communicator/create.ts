import type {
  CommunicatorConfig,
  CommunicatorHandle,
  Executable,
  LaunchOptions,
  LaunchTable,
} from '@hcomm/plugin-api';
import { checkConfig, refuse } from '@hcomm/plugin-api/internal';
import { findJob, findTable, growthAddress } from '../bootstrap/job.js';
import { readConfig } from '../config-mgr/config.js';
import { Admissions } from '../growth/admissions.js';
import type { Invitation } from '../growth/protocol.js';
import { joinRunningJob } from '../growth/join.js';
import { BoundProgram } from '../resource-mgr/resources.js';
import { type Communicator, discard, enterGrown, enterJob } from './communicator.js';
import { CallLauncher } from './launcher.js';

/**
 * Joins a job, and resolves when all its ranks have. It finds them from `options`, or else from the
 * launcher's variables. A process that was started alone is rank 0 of 1.
 */
export async function createCommunicator(
  options: CommunicatorConfig = {},
): Promise<CommunicatorHandle> {
  checkConfig('createCommunicator', options);
  const config = readConfig(process.env, options);
  const job = await findJob(process.env, options, config);
  const { bootstrap, table } = job;
  const address = bootstrap ? () => bootstrap : growthAddress(process.env, options, config, table);
  return enterJob(job, config, new Admissions(address), options);
}

/** Waits until a running job admits this rank with `grow`. The job gives it its rank and name. */
export async function joinCommunicator(
  options: CommunicatorConfig = {},
): Promise<CommunicatorHandle> {
  checkConfig('joinCommunicator', options);
  if ((options.rank ?? options.size) !== undefined)
    refuse('A rank that joins gets its rank and size from the job. Leave those options out.');
  const config = readConfig(process.env, options);
  const table = await findTable(process.env, options, config);
  const admissions = new Admissions(growthAddress(process.env, options, config, table));
  const enter = (invitation: Invitation, signal: AbortSignal): Promise<Communicator> =>
    enterGrown(invitation, config, admissions, signal);
  return joinRunningJob({ enter, discard }, admissions.point, config, options.signal);
}

/** A table of a communicator's collectives, or `undefined` where each must go through its launcher. */
export function createLaunchTable(
  { launcher }: CommunicatorHandle,
  options: LaunchOptions,
  blocking: boolean,
): LaunchTable | undefined {
  return CallLauncher.createTable(launcher, options, blocking);
}

/** A loaded program for longer arrays, or `undefined` where each must go through the launcher's `load`. */
export function loadStretched(
  { launcher }: CommunicatorHandle,
  model: Executable,
  ends: readonly number[],
): Executable | undefined {
  if (launcher.load !== CallLauncher.prototype.load) return undefined;
  launcher.checkAlive();
  return model instanceof BoundProgram ? model.stretch(ends) : undefined;
}
