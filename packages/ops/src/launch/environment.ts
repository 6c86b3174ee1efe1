import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { basename } from 'node:path';
import type { LaunchEnv, LaunchOptions } from './options.js';

const LOOPBACK = '127.0.0.1';

export type Environment = Record<string, string>;

/** In this variable `init()` finds the values that describe a job around its own. */
const OUTER_JOB = 'HCCL_OUTER_JOB';
/** The rank and size of any other launcher. */
const OUTER_PLACE = /^(?!LOCAL_|WORLD_)\w+_(RANK|RANKID|PROCID|APP_PE|SIZE|NUM_TASKS)$|^PMI_ID$/;
/** What a launcher that is itself a rank, or a rank's child, must not hand on. */
const OF_ONE_JOB = ['RANK_TABLE_FILE', 'HCCL_TOPO_FILE', 'HCCL_JOB_ID'];
const LONGEST_COMMAND = 300;

/** The whole environment of each of `ranks`, in their order. */
export async function rankEnvironments(
  ranks: readonly number[],
  program: string,
  { size, env, args = [] }: LaunchOptions,
): Promise<Environment[]> {
  const outer = new URLSearchParams(process.env[OUTER_JOB]);
  const inherited = { ...process.env };
  for (const name of OF_ONE_JOB) if (inherited[name] === outer.get(name)) delete inherited[name];
  const bootstrap =
    ranks.length === size ? await privateBootstrap() : { HCCL_COMMAND: commandOf(program, args) };
  return ranks.map((rank, localRank) => {
    const variables: LaunchEnv = {
      ...inherited,
      ...bootstrap,
      RANK: String(rank),
      WORLD_SIZE: String(size),
      LOCAL_RANK: String(localRank),
      LOCAL_WORLD_SIZE: String(ranks.length),
      ...(typeof env === 'function' ? env(rank) : env),
    };
    const tableRank = variables.RANK_TABLE_FILE ? String(rank) : undefined;
    return withoutUnset({ ...variables, RANK_ID: tableRank, [OUTER_JOB]: outerPlaces(variables) });
  });
}

/** With these noted, a job of one rank stays one inside a larger job of Slurm or MPI. */
function outerPlaces(variables: LaunchEnv): string | undefined {
  const places = Object.entries(withoutUnset(variables)).filter(
    ([name, value]) => OUTER_PLACE.test(name) && /^\d+$/.test(value),
  );
  return new URLSearchParams(places).toString() || undefined;
}

/** What the launchers of one job have in common. Its hosts may keep the program in different places. */
function commandOf(program: string, args: readonly string[]): string {
  const name = basename(program);
  const script = name === 'node' ? args.findIndex((word) => /^[^-].*\.[cm]?[jt]s$/.test(word)) : -1;
  const text = [name, ...args.map((word, index) => (index === script ? basename(word) : word))]
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word)))
    .join(' ');
  if (text.length <= LONGEST_COMMAND) return text;
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return `${text.slice(0, LONGEST_COMMAND)}... (${digest})`;
}

/** A bootstrap address, identity and secret that only this job has. */
async function privateBootstrap(): Promise<LaunchEnv> {
  return {
    MASTER_ADDR: LOOPBACK,
    // Another program may take the port first. Ranks that have a job id then try the next ones.
    MASTER_PORT: String(await freePort()),
    HCCL_JOB_ID: randomBytes(8).toString('hex'),
    HCCL_COMMAND: undefined,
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
