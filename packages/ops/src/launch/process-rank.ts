import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { Readable, type Writable } from 'node:stream';
import { checkDescriptors } from './descriptors.js';
import type { Environment } from './environment.js';
import { withOwnInspector } from './node-flags.js';
import type { Ending, Site, StartedRank } from './started-rank.js';
import { Watchdog } from './watchdog.js';

const EXIT_CANNOT_START = 126;
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Standard input is rank 0's alone. */
type Streams = Readonly<Record<'stdin' | 'stdout', 'inherit' | 'pipe'>>;

type StartedProcess = StartedRank & { readonly stdin: Writable | null };

/** Processes of this host, which end when this one does. */
export async function processSite(
  commandLine: readonly string[],
  ranks: number,
  streams: Streams,
): Promise<Omit<Site, 'start'> & { start(env: Environment, index: number): StartedProcess }> {
  checkDescriptors(ranks, 2);
  const watchdog = await Watchdog.start();
  return {
    start: (env, index) =>
      startProcess(...withOwnInspector(commandLine, env, index), streams, watchdog),
    close: () => watchdog?.stop(),
  };
}

/**
 * Starts a rank in a process group of its own. Signals then reach whatever it starts, and a
 * terminal's Ctrl-C reaches it only once, through the launcher.
 */
function startProcess(
  commandLine: readonly string[],
  env: Environment,
  streams: Streams,
  watchdog: Watchdog | undefined,
): StartedProcess {
  const [file, ...args] = watchdog?.guard(commandLine, Object.keys(env)) ?? commandLine;
  const stdin = env.RANK === '0' ? streams.stdin : 'ignore';
  const child = spawn(file, args, {
    env,
    detached: HAS_PROCESS_GROUPS,
    stdio: [stdin, streams.stdout, 'pipe', watchdog?.descriptor ?? 'ignore'],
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

  // It has none that is inherited, and none at all if the spawn ran out of descriptors.
  const orEmpty = (stream: Readable | null): Readable => stream ?? Readable.from([]);
  return {
    stdin: child.stdin,
    stdout: orEmpty(child.stdout),
    stderr: orEmpty(child.stderr),
    ended,
    kill,
  };
}
