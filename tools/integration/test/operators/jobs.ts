import { join } from 'node:path';
import { launch } from '@hccl/ops';

/**
 * Runs a rank script and returns each rank's last line. `layout` has a letter per rank that names
 * its host; a capital runs without the addon. So `aaBb` mixes shared memory, TCP and both executors.
 */
export async function runJob(
  script: string,
  layout: string,
  args: readonly (string | number)[],
  env: Record<string, string> | ((rank: number) => Record<string, string>) = {},
  mode: 'process' | 'worker' = 'process',
): Promise<string[]> {
  const lines: string[] = [];
  await launch(join(import.meta.dirname, script), {
    size: layout.length,
    mode,
    args: args.map(String),
    env: (rank) => ({
      ...(typeof env === 'function' ? env(rank) : env),
      HCCL_HOST_ID: layout[rank].toLowerCase(),
      HCCL_NATIVE: /[A-Z]/.test(layout[rank]) ? '0' : '1',
    }),
    output: ({ rank, stream, text }) => {
      if (stream === 'stdout') lines[rank] = text;
    },
  });
  return lines;
}
