import {
  ABI_VERSION,
  type CommunicatorHandle,
  CONVERTIBLE_TYPES,
  type HcommPlugin,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { callChecks } from './checks/calls.js';
import { controlChecks } from './checks/control.js';
import { failureChecks } from './checks/failures.js';
import { optionalChecks } from './checks/optional.js';
import { programChecks } from './checks/programs.js';
import { type Fixture, type Checks, placesIn } from './job.js';

/** The options of `checkPlugin`. */
export interface CheckOptions {
  /** Runs only the checks whose names contain this. */
  readonly only?: string;
  /** A check that takes longer fails. 30,000 by default. */
  readonly timeoutMs?: number;
  /** Called as each check ends. */
  readonly onResult?: (result: CheckResult) => void;
}

/** How one check ended. */
export interface CheckResult {
  /** What the check demands. */
  readonly name: string;
  /** `skipped` if it needs something optional that the plugin lacks. */
  readonly outcome: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  readonly reason?: string;
}

const CHECKS: Checks = {
  ...controlChecks,
  ...programChecks,
  ...callChecks,
  ...failureChecks,
  ...optionalChecks,
};
const LONGEST_TIMER_MS = 2 ** 31 - 1;

class Skipped extends Error {}

function problemOfSymbols(plugin: Partial<HcommPlugin> | undefined): string | undefined {
  if (typeof plugin?.abiVersion !== 'number') return 'It does not export the number abiVersion.';
  if (plugin.abiVersion !== ABI_VERSION) {
    const older = plugin.abiVersion < ABI_VERSION ? 'the plugin' : '@hcomm/plugin-contract';
    return `It has ABI version ${plugin.abiVersion}, but this suite checks version ${ABI_VERSION}. Upgrade ${older}.`;
  }
  const present = (['createRootInfo', 'ccu'] as const).filter((name) => plugin[name] !== undefined);
  const wrong = (['createCommunicator', ...present] as const).find(
    (name) => typeof plugin[name] !== 'function',
  );
  if (wrong) return `Its ${wrong} is no function.`;
  const { convertibleTypes = [] } = plugin;
  const isList = Array.isArray(plugin.convertibleTypes ?? []);
  if (isList && convertibleTypes.every((each) => CONVERTIBLE_TYPES.includes(each)))
    return undefined;
  return `Its convertibleTypes is no list out of ${CONVERTIBLE_TYPES.join(', ')}.`;
}

async function within(timeoutMs: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise((_, reject) => {
    const error = new Error(`It did not end within ${timeoutMs / 1000} s.`);
    timer = setTimeout(reject, Math.min(timeoutMs, LONGEST_TIMER_MS), error);
  });
  await Promise.race([work, overdue]).finally(() => clearTimeout(timer));
}

async function runCheck(
  plugin: HcommPlugin,
  name: string,
  timeoutMs: number,
): Promise<CheckResult> {
  const made: CommunicatorHandle[] = [];
  const keep: Fixture['keep'] = async (making) => {
    const comm = await making;
    made.push(comm);
    return comm;
  };
  const job: Fixture['job'] = async (size) => {
    const places = await placesIn(plugin, size);
    return Promise.all(
      places.map((place) => keep(plugin.createCommunicator({ ...place, timeoutMs }))),
    );
  };
  const skip: Fixture['skip'] = (reason) => {
    throw new Skipped(reason);
  };
  const destroyAll = (): Promise<unknown> =>
    Promise.allSettled(made.map(async (comm) => comm.destroy()));
  try {
    await within(timeoutMs, CHECKS[name]({ plugin, job, keep, skip })).finally(() =>
      within(timeoutMs, destroyAll()),
    );
    return { name, outcome: 'passed' };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return { name, outcome: error instanceof Skipped ? 'skipped' : 'failed', reason };
  }
}

/** Runs the checks in turn, with all ranks on this thread. Wrong symbols end it at once. */
export async function checkPlugin(
  plugin: HcommPlugin,
  { only = '', timeoutMs = 30_000, onResult }: CheckOptions = {},
): Promise<CheckResult[]> {
  const names = Object.keys(CHECKS).filter((name) => name.includes(only));
  if (names.length === 0) {
    refuse(`No check has ${JSON.stringify(only)} in its name.`);
  }
  if (!(timeoutMs > 0)) refuse('The timeout must be a positive number.');

  const results: CheckResult[] = [];
  const note = (result: CheckResult): void => {
    results.push(result);
    onResult?.(result);
  };
  const reason = problemOfSymbols(plugin);
  note({
    name: 'the symbols are those of this ABI',
    outcome: reason ? 'failed' : 'passed',
    reason,
  });
  if (!reason) for (const name of names) note(await runCheck(plugin, name, timeoutMs));
  return results;
}
