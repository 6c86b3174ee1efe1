import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Environment,
  grammars,
  isLoopback,
  readVariable,
  userKey,
} from '@hcomm/base-comm/internal';
import { type CommunicatorConfig, HcclError } from '@hcomm/plugin-api';
import { hashText, refuse } from '@hcomm/plugin-api/internal';
import type { Config } from '../config-mgr/config.js';
import type { Launcher } from '../config-mgr/launchers.js';
import { withoutOuterJob } from '../config-mgr/outer-job.js';
import { findPlacement, type Placement, signOfPeers } from '../config-mgr/placement.js';
import { loopbackAddress } from '../network/own-addresses.js';
import type { RankTable } from '../rank-graph/rank-table/table.js';
import { readRootInfo } from './root-info.js';
import type { BootstrapAddress } from './server.js';
import { readTuning } from './tuning.js';

/** Which rank this is, and where it finds the others. */
export interface JobSpec {
  readonly rank: number;
  readonly size: number;
  readonly table: RankTable | undefined;
  /** Missing for a job of one rank. */
  readonly bootstrap: BootstrapAddress | undefined;
  readonly servesBootstrap: boolean;
  /** How long to wait for the others, if that is not the usual time. */
  readonly timeoutMs?: number;
}

const DEFAULT_PORT = 29500;
/** A job with an identity can tell its own bootstrap server from others, so it may try several ports. */
const CANDIDATE_PORTS = 8;
/** Below the kernel's ephemeral range. */
const DERIVED_PORTS = { first: 20000, count: 9000 };
const TABLE_RETRY_MS = 200;

export async function findJob(
  inherited: Environment,
  options: CommunicatorConfig,
  config: Config,
): Promise<JobSpec> {
  const env = withoutOuterJob(inherited);
  const table = await findTable(env, options, config);
  const placement = needsLauncher(options)
    ? findPlacement({ ...env, RANK_TABLE_FILE: tablePathOf(env, options) }, table?.graph.size)
    : {};

  const job = { ...rankAndSize(env, options, placement, table), table };
  // One rank has nothing to tune, but a bad file should show before the job grows.
  if (job.size === 1 && config.tuningFile) await readTuning(config.tuningFile);
  if (options.rootInfo !== undefined) {
    return { ...job, bootstrap: readRootInfo(options.rootInfo, config), servesBootstrap: false };
  }
  if (job.size === 1) return { ...job, bootstrap: undefined, servesBootstrap: false };
  const bootstrap = bootstrapAddress(env, placement, table, config);
  // Slurm names its step's first node, but not the node of rank 0. So that node's first task opens.
  const node = placement.size === job.size && !placement.oneHost ? placement.firstNode : undefined;
  if (node?.isFirstTask === undefined || node.name !== namedHost(env, placement, table)) {
    return { ...job, bootstrap, servesBootstrap: job.rank === 0 };
  }
  const opener = node.mayLackRankZero ? `The first task of ${node.name}` : undefined;
  return { ...job, bootstrap: { ...bootstrap, opener }, servesBootstrap: node.isFirstTask };
}

/** Where ranks that join later look for the job. It is found only when it is needed. */
export function growthAddress(
  inherited: Environment,
  options: CommunicatorConfig,
  config: Config,
  table?: RankTable,
): () => BootstrapAddress {
  const env = withoutOuterJob(inherited);
  return () => {
    if (options.rootInfo !== undefined) return readRootInfo(options.rootInfo, config);
    const placement = findPlacement(
      { ...env, RANK_TABLE_FILE: tablePathOf(env, options) },
      table?.graph.size,
    );
    const oneHost = placement.oneHost || namedHost(env, placement, table) === undefined;
    return bootstrapAddress(env, { ...placement, oneHost }, table, config);
  };
}

const needsLauncher = ({ rank, size, rootInfo }: CommunicatorConfig): boolean =>
  size !== 1 && [rank, size, rootInfo].includes(undefined);

const howToExport = (launcher: Launcher | undefined, name: string, value: string): string =>
  launcher?.exporting ? ` (${launcher.exporting(name, value)})` : '';

/** Rank 0 of 1 only if nothing suggests a larger job: ranks that each ran alone would not notice. */
function rankAndSize(
  env: Environment,
  options: CommunicatorConfig,
  placement: Placement,
  table: RankTable | undefined,
): Pick<JobSpec, 'rank' | 'size'> {
  const { launcher } = placement;
  const { rank: rankName = table ? 'RANK_ID' : 'RANK', size: sizeName = 'WORLD_SIZE' } =
    launcher ?? {};
  const givenSize = options.size ?? placement.size;
  if (givenSize === undefined && (options.rank ?? options.rootInfo) !== undefined) {
    refuse('The option `size` (or WORLD_SIZE) is missing. Give the number of ranks.');
  }
  if (givenSize === undefined && launcher) {
    const [problem, remedy] = env.WORLD_SIZE
      ? ['RANK=0 and WORLD_SIZE=1 may be left over from elsewhere', 'Unset RANK, and set']
      : [`${sizeName} is not`, 'Set'];
    refuse(
      `${rankName} is set but ${problem}. ${remedy} ${sizeName} on every rank to the number of ` +
        `ranks${howToExport(launcher, sizeName, '<ranks>')}, or unset ${rankName} for a job of one rank.`,
    );
  }
  const size = givenSize ?? 1;
  if (table && size !== table.graph.size) {
    refuse(
      `The rank table has ${table.graph.size} ranks, but the job has ${size}. Make them agree.`,
    );
  }
  const rank = options.rank ?? placement.rank ?? (size === 1 ? 0 : undefined);
  if (rank === undefined) {
    const source = table ? 'its rank table' : options.size ? 'the option `size`' : sizeName;
    return refuse(
      `The job has ${size} ranks (${source}), but this one has no number. ` +
        `Set ${table ? 'RANK_ID' : rankName} on each process, or give the option \`rank\`.`,
    );
  }
  if (rank >= size) {
    refuse(
      `Rank ${rank} is out of range for a size of ${size}. ${rankName} counts from 0 to ${sizeName} - 1.`,
    );
  }
  const sign = size === 1 && options.size === undefined && signOfPeers(env, placement);
  if (sign) {
    refuse(
      `${sign}=${Number(env[sign])} says that there are other ranks, but this process would run ` +
        `alone. Set RANK and WORLD_SIZE on each process, or unset ${sign} for a job of one rank.`,
    );
  }
  return { rank, size };
}

function tablePathOf(env: Environment, options: CommunicatorConfig): string | undefined {
  const explicit = options.rootInfo !== undefined || options.size !== undefined;
  return options.rankTable ?? (explicit ? undefined : env.RANK_TABLE_FILE || undefined);
}

/** Schedulers start ranks before they have finished writing the table. */
export async function findTable(
  env: Environment,
  options: CommunicatorConfig,
  { connectTimeoutMs }: Config,
): Promise<RankTable | undefined> {
  const path = tablePathOf(env, options);
  if (!path) return undefined;
  const { signal, topoFile = env.HCCL_TOPO_FILE || undefined } = options;
  const { readRankTable } = await import('../rank-graph/rank-table/read-rank-table.js');
  // It counts tries, so that time in which this process was stopped does not count.
  for (let leftMs = connectTimeoutMs; ; leftMs -= await sleep(TABLE_RETRY_MS, TABLE_RETRY_MS)) {
    try {
      return readRankTable(path, { topoFile });
    } catch (error) {
      const early = error instanceof HcclError && error.code === 'HCCL_E_AGAIN';
      if (!early || signal?.aborted || leftMs <= 0) throw error;
    }
  }
}

const namedHost = (env: Environment, placement: Placement, table?: RankTable): string | undefined =>
  readVariable(env, 'MASTER_ADDR', grammars.hostName) ??
  table?.ranks[0].hostIp ??
  placement.firstNode?.name;

function bootstrapAddress(
  env: Environment,
  placement: Placement,
  table: RankTable | undefined,
  { sockets, encrypt }: Config,
): BootstrapAddress {
  const first = table?.ranks[0];
  const oneHost = placement.oneHost || table?.ranks.every((r) => r.serverId === first?.serverId);
  const named = namedHost(env, placement, table);
  // A job on one host needs no name lookup, and no port that others can reach.
  const local = named === undefined || !isIP(named) ? oneHost || isLoopback(named ?? '') : false;
  const host = local ? loopbackAddress(sockets) : named;
  if (host === undefined) {
    const { launcher } = placement;
    const by = launcher ? `${launcher.name}, which set ${launcher.rank},` : 'the environment';
    const source = table ? 'The rank table has no host_ip' : `There is no address from ${by}`;
    const hint = howToExport(launcher, 'MASTER_ADDR', '<host>');
    return refuse(
      `${source} at which the ranks can meet. Set MASTER_ADDR on every rank to the address of ` +
        `rank 0's host${hint}, or to 127.0.0.1 if all ranks are on this one.`,
    );
  }

  const jobId = env.HCCL_JOB_ID || placement.jobId;
  const seed = jobId ?? table?.fingerprint;
  const derived = seed && DERIVED_PORTS.first + ((hashText(seed) >>> 0) % DERIVED_PORTS.count);
  const port =
    readVariable(env, 'MASTER_PORT', grammars.port) ?? first?.hostPort ?? (derived || DEFAULT_PORT);
  const start = placement.holdsPort ? port + 1 : port;
  const count = jobId ? CANDIDATE_PORTS : 1;
  const secret = readVariable(env, 'HCCL_SECRET', grammars.anyText) ?? userKey(env);
  return {
    // The table is left out, so that ranks with different tables meet and are told so.
    credentials: { job: `${jobId ?? ''} port ${port}`, secret, encrypt },
    hosts: [host],
    ports: Array.from({ length: count }, (_, i) => start + i).filter((each) => each <= 65535),
    loopback: isLoopback(host),
    origin: originOf(env, placement),
  };
}

/** An id of the user's says which ranks belong together. The one that `hccl run` makes up does not. */
function originOf(env: Environment, placement: Placement): string | undefined {
  const { HCCL_JOB_ID: id, HCCL_COMMAND: command } = env;
  return id && !id.startsWith('hccl-run:') ? undefined : (command ?? placement.origin?.());
}
