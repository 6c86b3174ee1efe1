import { checkOptions } from './check-options.js';
import { commandLineOf, programOf, scriptOf } from './entry.js';
import { type Environment, rankEnvironments, remoteEnvironments } from './environment.js';
import { Job } from './job.js';
import type { LaunchEntry, LaunchOptions } from './options.js';
import { printsToTerminal } from './printer.js';
import { processSite } from './process-rank.js';
import { remoteSite } from './remote/site.js';
import { forwardSignals } from './signals.js';
import type { Site } from './started-rank.js';
import { workerSite } from './worker-rank.js';

export async function runJob(entry: LaunchEntry, options: LaunchOptions): Promise<void> {
  checkOptions(options);
  const { size, mode, args = [], hosts, output } = options;
  const ranks = [...(options.ranks ?? Array(size).keys())].sort((a, b) => a - b);

  if (hosts) {
    const site = await remoteSite(entry, hosts, options);
    return runRanks(site, ranks, () => remoteEnvironments(hosts, site.master, options), options);
  }
  const environments = (): Promise<Environment[]> =>
    rankEnvironments(ranks, programOf(entry), options);
  if (mode === 'worker') {
    // Threads get no signals, and end with their process.
    const site = workerSite(scriptOf(entry), args, ranks.length);
    return runRanks(site, ranks, environments, { ...options, forwardSignals: [] });
  }
  // With nothing to add, the ranks can have the terminal itself.
  const stdout = output === 'plain' && printsToTerminal(options) ? 'inherit' : 'pipe';
  const commandLine = [...commandLineOf(entry), ...args];
  const site = await processSite(commandLine, ranks.length, { stdin: 'inherit', stdout });
  return runRanks(site, ranks, environments, options);
}

async function runRanks(
  site: Site,
  ranks: readonly number[],
  environmentsOf: () => Environment[] | Promise<Environment[]>,
  options: LaunchOptions,
): Promise<void> {
  const { signal } = options;
  const job = new Job(options);
  const abort = (): void => job.abort(signal?.reason);
  let stopForwarding: (() => void) | undefined;
  try {
    const environments = await environmentsOf();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    stopForwarding = forwardSignals(job, options.forwardSignals);
    ranks.forEach((rank, index) =>
      job.add(rank, (added) => site.start({ ...environments[index], ...added }, index)),
    );
  } catch (error) {
    job.abort(error);
  }
  try {
    await job.finished();
  } finally {
    site.close();
    signal?.removeEventListener('abort', abort);
    stopForwarding?.();
  }
}
