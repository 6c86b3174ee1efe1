import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Command, Environment, Running } from './process.js';
import type { Host } from './test-host.js';

export interface JobOptions {
  /** Ranks are numbered host by host, and meet at the first host's first address. */
  readonly hosts: readonly Host[];
  /** The default is 1. */
  readonly ranksPerHost?: number;
  readonly command: Command | ((rank: number) => Command);
  /** Beats the variables that describe the job. */
  readonly env?: Environment | ((rank: number) => Environment);
  readonly timeoutMs?: number;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts one process for each rank. Nothing watches them: one's death leaves the rest running. */
export async function startJob(options: JobOptions): Promise<Running[]> {
  const { hosts, ranksPerHost = 1, command, env, timeoutMs } = options;
  const size = hosts.length * ranksPerHost;
  const job = {
    WORLD_SIZE: String(size),
    MASTER_ADDR: hosts[0].addresses[0],
    MASTER_PORT: String(await freePort()),
    HCCL_SECRET: randomBytes(16).toString('hex'),
  };
  return Array.from({ length: size }, (_, rank) =>
    hosts[Math.floor(rank / ranksPerHost)].start(
      typeof command === 'function' ? command(rank) : command,
      {
        env: { ...job, RANK: String(rank), ...(typeof env === 'function' ? env(rank) : env) },
        timeoutMs,
      },
    ),
  );
}

/** Every process's standard output. If one fails, stops the rest and rejects with what it said. */
export async function outputsOf(processes: readonly Running[]): Promise<string[]> {
  try {
    return await Promise.all(processes.map((each) => each.output()));
  } finally {
    await Promise.all(processes.map((each) => each.stop()));
  }
}

export async function runJob(options: JobOptions): Promise<string[]> {
  return outputsOf(await startJob(options));
}
