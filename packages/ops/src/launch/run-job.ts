import { checkOptions } from './check-options.js';
import { commandLineOf, scriptOf } from './entry.js';
import { rankEnvironments, type Environment } from './environment.js';
import { Job } from './job.js';
import type { LaunchEntry, LaunchOptions } from './options.js';
import { startProcess } from './process-rank.js';
import { forwardSignals } from './signals.js';
import type { StartedRank } from './started-rank.js';
import { Watchdog } from './watchdog.js';
import { startWorker } from './worker-rank.js';

export async function runJob(entry: LaunchEntry, options: LaunchOptions): Promise<void> {
  checkOptions(options);
  const { mode, args = [] } = options;

  if (mode === 'worker') {
    const script = scriptOf(entry);
    // Threads get no signals, and end with their process.
    const withoutSignals = { ...options, forwardSignals: [] };
    return runRanks(script.path, withoutSignals, (env) => startWorker(script, args, env));
  }

  const command = commandLineOf(entry);
  const commandLine = [...command, ...args];
  const watchdog = await Watchdog.start();
  try {
    await runRanks(command.at(-1)!, options, (env) => startProcess(commandLine, env, watchdog));
  } finally {
    watchdog?.stop();
  }
}

async function runRanks(
  program: string,
  options: LaunchOptions,
  start: (env: Environment) => StartedRank,
): Promise<void> {
  const { size, signal } = options;
  const ranks = [...(options.ranks ?? Array(size).keys())].sort((a, b) => a - b);
  const environments = await rankEnvironments(ranks, program, options);
  signal?.throwIfAborted();

  const job = new Job(options);
  const abort = (): void => job.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const stopForwarding = forwardSignals(job, options.forwardSignals);
  try {
    ranks.forEach((rank, index) => job.add(rank, start(environments[index])));
  } catch (error) {
    job.abort(error);
  }
  try {
    await job.finished();
  } finally {
    signal?.removeEventListener('abort', abort);
    stopForwarding();
  }
}
