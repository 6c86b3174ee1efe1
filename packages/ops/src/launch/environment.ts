import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { basename } from 'node:path';
import type { LaunchEnv, LaunchOptions } from './options.js';
import { printsToTerminal } from './printer.js';

const LOOPBACK = '127.0.0.1';

export type Environment = Record<string, string>;

/** In this variable `init()` finds the values that describe a job around its own. */
const OUTER_JOB = 'HCCL_OUTER_JOB';
/** The rank and size of any other launcher. */
const OUTER_PLACE = /^(?!LOCAL_|WORLD_)\w+_(RANK|RANKID|PROCID|APP_PE|SIZE|NUM_TASKS)$|^PMI_ID$/;
/** What a launcher that is itself a rank, or a rank's child, must not hand on. */
const OF_ONE_JOB = [
  'RANK_TABLE_FILE',
  'HCCL_TOPO_FILE',
  'HCCL_JOB_ID',
  'HCCL_JOIN',
  'HCCL_RESTART',
];
const OF_ONE_HOST = /^HCCL_(HOST_ID|IF_IP|ADVERTISE_ADDR|TOPO_FILE|OUTER_JOB)$/;
const LONGEST_COMMAND = 300;
const DEFAULT_PORT = '29500';
/** The values of `FORCE_COLOR`, by bits of colour. */
const COLOUR_LEVELS: Record<number, string> = { 4: '1', 8: '2', 24: '3' };

/** The whole environment of each of `ranks`, in their order. */
export async function rankEnvironments(
  ranks: readonly number[],
  program: string,
  options: LaunchOptions,
): Promise<Environment[]> {
  const { size, args = [] } = options;
  const outer = new URLSearchParams(process.env[OUTER_JOB]);
  const inherited = { ...process.env };
  for (const name of OF_ONE_JOB) if (inherited[name] === outer.get(name)) delete inherited[name];
  const bootstrap =
    ranks.length === size ? await privateBootstrap() : { HCCL_COMMAND: commandOf(program, args) };
  return ranks.map((rank, localRank) =>
    environmentOf(rank, localRank, ranks.length, { ...inherited, ...bootstrap }, options),
  );
}

/** What each rank adds to the variables of its own host. */
export function remoteEnvironments(
  hosts: readonly string[],
  master: string,
  options: LaunchOptions,
): Environment[] {
  const settings = Object.entries(process.env).filter(
    ([name]) => name.startsWith('HCCL_') && !OF_ONE_HOST.test(name),
  );
  const shared = {
    ...Object.fromEntries(settings),
    ...newIdentity(),
    MASTER_ADDR: master,
    MASTER_PORT: process.env.MASTER_PORT || DEFAULT_PORT,
  };
  const sizes = new Map<string, number>();
  const localRanks = hosts.map(
    (host) => sizes.set(host, (sizes.get(host) ?? 0) + 1).get(host)! - 1,
  );
  return hosts.map((host, rank) =>
    environmentOf(rank, localRanks[rank], sizes.get(host)!, shared, options),
  );
}

function environmentOf(
  rank: number,
  localRank: number,
  localSize: number,
  shared: LaunchEnv,
  options: LaunchOptions,
): Environment {
  const { size, env } = options;
  const variables: LaunchEnv = {
    FORCE_COLOR: colourLevel(options),
    ...shared,
    RANK: String(rank),
    WORLD_SIZE: String(size),
    LOCAL_RANK: String(localRank),
    LOCAL_WORLD_SIZE: String(localSize),
    ...(typeof env === 'function' ? env(rank) : env),
  };
  const tableRank = variables.RANK_TABLE_FILE ? String(rank) : undefined;
  return withoutUnset({ ...variables, RANK_ID: tableRank, [OUTER_JOB]: outerPlaces(variables) });
}

/** A rank writes to a pipe, and would leave out the colours that the terminal behind it shows. */
function colourLevel(options: LaunchOptions): string | undefined {
  return printsToTerminal(options) ? COLOUR_LEVELS[process.stdout.getColorDepth()] : undefined;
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
    ...newIdentity(),
  };
}

function newIdentity(): LaunchEnv {
  return {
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
