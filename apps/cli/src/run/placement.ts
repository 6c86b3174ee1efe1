import { isIPv6 } from 'node:net';
import type { LaunchOptions } from '@hccl/ops';

const DEFAULT_PORT = '29500';

export interface PlacementFlags {
  readonly ranks?: number;
  readonly hosts?: string;
  readonly nnodes?: number;
  readonly nodeRank?: number;
  readonly master?: string;
  readonly rankTable?: string;
  readonly topo?: string;
  readonly local?: boolean;
}

/** Which ranks of what job start on this host, and how they find the others. */
export type Placement = Pick<LaunchOptions, 'size' | 'ranks' | 'hosts' | 'env'>;

/** `-n` consecutive ranks on each of `--nnodes` hosts. */
export function placeEvenly(flags: PlacementFlags): Placement {
  const { ranks: localSize, nnodes = 1, master } = flags;
  if (flags.local) throw new Error('--local rehearses a rank table. Add --rank-table FILE.');
  if (flags.topo !== undefined) throw new Error('--topo needs --rank-table FILE.');
  if (localSize === undefined) {
    throw new Error('Say how many ranks to start, as in "hccl run -n 4 script.js".');
  }
  const first = nodeRankOf(flags, nnodes) * localSize;
  if (nnodes === 1) {
    // One host needs no bootstrap server, but a script for any number of hosts may pass one.
    if (master !== undefined) parseMaster(master);
    return { size: localSize };
  }

  return placeAmongOthers(first, localSize, localSize * nnodes, master);
}

/** Consecutive ranks of a job whose other hosts have launchers of their own. */
export function placeAmongOthers(
  first: number,
  localSize: number,
  size: number,
  master?: string,
): Placement {
  const env = bootstrapVariables(master);
  if (!env.MASTER_ADDR) {
    throw new Error('A job on several hosts needs --master HOST[:PORT], the address of host 0.');
  }
  // launch() refuses so many ranks; the list of them need not be built first.
  const length = Math.min(localSize, 2 ** 16);
  const ranks = Array.from({ length }, (_, index) => first + index);
  return {
    size,
    ranks,
    env: { ...env, MASTER_PORT: env.MASTER_PORT ?? DEFAULT_PORT },
  };
}

export function nodeRankOf({ nodeRank }: PlacementFlags, nnodes: number): number {
  if (nodeRank === undefined && nnodes > 1) {
    throw new Error(
      `The job has ${nnodes} hosts. Say which this is: --node-rank 0 to ${nnodes - 1}.`,
    );
  }
  if (nodeRank !== undefined && nodeRank >= nnodes) {
    throw new Error(
      `--node-rank is ${nodeRank}, but must be below the number of hosts, ${nnodes}.`,
    );
  }
  return nodeRank ?? 0;
}

/** What the launchers of all hosts work out alike. `--master` beats the variables. */
export function bootstrapVariables(master: string | undefined): Record<string, string | undefined> {
  const given = master === undefined ? undefined : parseMaster(master);
  const port = given?.port ?? (process.env.MASTER_PORT || undefined);
  return {
    MASTER_ADDR: given?.host ?? (process.env.MASTER_ADDR || undefined),
    MASTER_PORT: port,
    // The host is no part of it, because hosts may spell it differently. By its prefix init() knows
    // that it is not the user's, and compares the launchers' commands.
    HCCL_JOB_ID: process.env.HCCL_JOB_ID || `hccl-run:${port ?? DEFAULT_PORT}`,
  };
}

export function parseMaster(text: string): { host: string; port?: string } {
  if (isIPv6(text)) return { host: text };
  const [, ipv6, name, port] = /^(?:\[(.+)\]|([\w.-]+))(?::(\d+))?$/.exec(text) ?? [];
  const hostIsGood = name !== undefined || (ipv6 !== undefined && isIPv6(ipv6));
  const portIsGood = port === undefined || (Number(port) >= 1 && Number(port) <= 65535);
  if (hostIsGood && portIsGood) return { host: name ?? ipv6, port: port && String(Number(port)) };
  throw new Error(
    `--master is ${JSON.stringify(text)}; expected HOST, HOST:PORT or [IPV6]:PORT, ` +
      'with a port from 1 to 65535.',
  );
}
