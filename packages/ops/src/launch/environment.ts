import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { LaunchEnv, LaunchOptions } from './launch.js';

const LOOPBACK = '127.0.0.1';

export type Environment = Record<string, string>;

/** The whole environment of each of `ranks`, in their order. */
export async function rankEnvironments(
  ranks: readonly number[],
  { size, env }: LaunchOptions,
): Promise<Environment[]> {
  const meeting = ranks.length === size ? await privateMeeting() : {};
  return ranks.map((rank, localRank) => {
    const variables: LaunchEnv = {
      ...process.env,
      ...meeting,
      RANK: String(rank),
      WORLD_SIZE: String(size),
      LOCAL_RANK: String(localRank),
      LOCAL_WORLD_SIZE: String(ranks.length),
      ...(typeof env === 'function' ? env(rank) : env),
    };
    const tableRank = variables.RANK_TABLE_FILE ? String(rank) : undefined;
    return withoutUnset({ ...variables, RANK_ID: tableRank });
  });
}

/** A meeting point, identity and secret that only this job has. */
async function privateMeeting(): Promise<LaunchEnv> {
  return {
    MASTER_ADDR: LOOPBACK,
    // Another program may take the port first. Ranks that have a job id then try the next ones.
    MASTER_PORT: String(await freePort()),
    HCCL_JOB_ID: randomBytes(8).toString('hex'),
    HCCL_SECRET: process.env.HCCL_SECRET || randomBytes(32).toString('hex'),
    // Inherited from torchrun, this would claim that its store holds our port.
    TORCHELASTIC_USE_AGENT_STORE: undefined,
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen({ host: LOOPBACK, port: 0, exclusive: true });
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

function withoutUnset(variables: LaunchEnv): Environment {
  return Object.fromEntries(
    Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
}
