import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { Readable } from 'node:stream';
import type { Environment } from './environment.js';
import type { Ending, StartedRank } from './started-rank.js';
import type { Watchdog } from './watchdog.js';

const EXIT_CANNOT_START = 126;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/**
 * Starts a rank in a process group of its own. Signals then reach whatever it starts, and a
 * terminal's Ctrl-C reaches it only once, through the launcher.
 */
export function startProcess(
  commandLine: readonly string[],
  env: Environment,
  watchdog: Watchdog | undefined,
): StartedRank {
  const [file, ...args] = watchdog?.guard(commandLine, Object.keys(env)) ?? commandLine;
  const stdin = env.RANK === '0' ? 'inherit' : 'ignore';
  const child = spawn(file, args, {
    env,
    detached: HAS_PROCESS_GROUPS,
    stdio: [stdin, 'pipe', 'pipe', watchdog?.descriptor ?? 'ignore'],
  });
  let pid = child.pid;
  if (pid !== undefined) watchdog?.started(pid);

  function kill(signal: NodeJS.Signals): void {
    if (pid === undefined) return;
    try {
      process.kill(HAS_PROCESS_GROUPS ? -pid : pid, signal);
    } catch {
      // The group is empty already.
    }
  }

  const ended = new Promise<Ending>((resolve) => {
    child.on('error', ({ message }) => {
      resolve({ exitCode: EXIT_CANNOT_START, unprinted: `The rank could not start: ${message}` });
    });
    child.on('exit', (code, signal) => {
      if (HAS_PROCESS_GROUPS) kill('SIGKILL');
      if (pid !== undefined) watchdog?.forget(pid);
      pid = undefined;
      resolve(signal ? { exitCode: 128 + constants.signals[signal], signal } : { exitCode: code! });
    });
  });

  // A spawn that ran out of descriptors has no streams.
  const orEmpty = (stream: Readable | null): Readable => stream ?? Readable.from([]);
  return { stdout: orEmpty(child.stdout), stderr: orEmpty(child.stderr), ended, kill };
}
