import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import { runtime } from '@hcomm/plugin-api/internal';
import { checkDescriptors } from './descriptors.js';
import type { Script } from './entry.js';
import type { Environment } from './environment.js';
import { preloadFlags } from './node-flags.js';
import type { Site, StartedRank } from './started-rank.js';

/** Those of its event loop. */
const DESCRIPTORS_PER_WORKER = 4;

export function workerSite(script: Script, args: readonly string[], ranks: number): Site {
  checkDescriptors(ranks, DESCRIPTORS_PER_WORKER);
  return { start: (env) => startWorker(script, args, env), close() {} };
}

function startWorker(
  { path, nodeOptions }: Script,
  args: readonly string[],
  env: Environment,
): StartedRank {
  const worker = new Worker(path, {
    argv: [...args],
    execArgv: [...nodeOptions, ...preloadFlags()],
    env,
    stdout: true,
    stderr: true,
    // Descriptors pass between JavaScript and the addon, which Node's tracking cannot follow, and a
    // rank's control thread would inherit it.
    trackUnmanagedFds: false,
  });
  let unprinted: string | undefined;
  worker.on('error', (error) => (unprinted = inspect(error)));
  // In Deno, and in Bun 1.3, a worker prints straight to the process's own output.
  const captured = (stream: Readable | null): Readable =>
    stream && runtime() !== 'deno' ? stream : Readable.from([]);
  return {
    stdout: captured(worker.stdout),
    stderr: captured(worker.stderr),
    ended: new Promise((resolve) => {
      worker.on('exit', (exitCode) => resolve({ exitCode, unprinted }));
    }),
    kill: () => void worker.terminate(),
  };
}
