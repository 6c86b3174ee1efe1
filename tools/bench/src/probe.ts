import { type Host, localHost, runJob } from '@hccl/test-cluster';
import { builtScript } from './contenders.js';
import { floating, pinned } from './cores.js';

interface ProbeOptions {
  readonly ranks: number;
  readonly args?: readonly (string | number)[];
  /** Lets the kernel place a rank's threads on the two cores. */
  readonly floats?: boolean;
  /** Those that share the ranks. By default this machine. */
  readonly hosts?: readonly Host[];
  readonly env?: Readonly<Record<string, string>>;
}

/** Runs a script of probes/ as a job, and gives the JSON that each rank printed. */
export async function probe<T>(name: string, options: ProbeOptions): Promise<T[]> {
  const { ranks, args = [], floats, hosts = [localHost], env } = options;
  const command = [process.execPath, builtScript(`probes/${name}.js`), ...args.map(String)];
  const outputs = await runJob({
    hosts,
    ranksPerHost: ranks / hosts.length,
    command: (rank) => (floats ? floating(command) : pinned(rank, command)),
    env,
    timeoutMs: 600_000,
  });
  return outputs.map((text) => JSON.parse(text) as T);
}

/** The worst rank's figure. */
export const mostOf = <K extends string>(ranks: readonly Record<K, number>[], key: K): number =>
  Math.max(...ranks.map((each) => each[key]));
