import type { LaunchEntry, LaunchOptions } from './options.js';

/**
 * Runs `entry` once for each rank, with the variables that `init()` reads. Resolves when all ranks
 * have ended well, and rejects with a {@link LaunchError} once all have ended and one has failed.
 * No rank outlives this process.
 *
 * @example
 * ```ts
 * await launch('train.js', { size: 4, args: ['--epochs', '3'] });
 * ```
 */
export async function launch(entry: LaunchEntry, options: LaunchOptions): Promise<void> {
  // Every rank imports this package, and only the launcher needs the machinery.
  const { runJob } = await import('./run-job.js');
  await runJob(entry, options);
}
