import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, grammars, readVariable, userKey } from '@hcomm/base-comm/internal';
import { type CommunicatorConfig, hashText, HcclError } from '@hcomm/plugin-api';
import type { Config } from '../config-mgr/config.js';
import { findPlacement, type Placement } from '../config-mgr/launchers.js';
import type { TableReaders } from '../rank-graph/rank-table/read-rank-table.js';
import type { RankTable } from '../rank-graph/rank-table/table.js';
import { type MeetingPoint, readRootInfo } from './root-info.js';
import { isLoopback, loopbackAddress } from './this-host.js';
import { readTuning } from './tuning.js';

/** Which rank this is, and where it finds the others. */
export interface Job {
  readonly rank: number;
  readonly size: number;
  readonly table: RankTable | undefined;
  /** Missing for a job of one rank. */
  readonly meeting: MeetingPoint | undefined;
  readonly hostsMeeting: boolean;
}

/** `@hccl/legacy` brings the reader of `group_list` tables. */
export type JobOptions = CommunicatorConfig & TableReaders;

const DEFAULT_PORT = 29500;
/** A job with an identity can tell its own meeting from others, so it may try several ports. */
const CANDIDATE_PORTS = 8;
/** Below the kernel's ephemeral range. */
const DERIVED_PORTS = { first: 20000, count: 9000 };
const TABLE_RETRY_MS = 200;

const refuse = (message: string): never => {
  throw new HcclError('HCCL_E_PARA', message);
};

export async function findJob(env: Environment, options: JobOptions, config: Config): Promise<Job> {
  const explicit = options.rootInfo !== undefined || options.size !== undefined;
  const tablePath = options.rankTable ?? (explicit ? undefined : env.RANK_TABLE_FILE || undefined);
  const placement = findPlacement({ ...env, RANK_TABLE_FILE: tablePath });
  const topoFile = options.topoFile ?? (env.HCCL_TOPO_FILE || undefined);
  const table = tablePath ? await awaitTable(tablePath, topoFile, config, options) : undefined;

  const size = options.size ?? placement.size ?? table?.graph.size;
  const rank = options.rank ?? placement.rank ?? ((size ?? 1) === 1 ? 0 : undefined);
  if (table && size !== table.graph.size) {
    refuse(
      `The rank table has ${table.graph.size} ranks, but the job has ${size}. Make them agree.`,
    );
  }
  if (size === undefined && (options.rank ?? placement.rank ?? options.rootInfo) !== undefined) {
    const given = options.rank ?? options.rootInfo;
    refuse(
      given === undefined
        ? 'RANK is set but WORLD_SIZE is not. Set both, or neither for a job of one rank.'
        : 'The option `size` (or WORLD_SIZE) is missing. Give the number of ranks.',
    );
  }
  if (rank === undefined) {
    const remedy = `Set ${table ? 'RANK_ID' : 'RANK'} on each process, or give the option \`rank\`.`;
    return refuse(
      `The job has ${size} ranks (${table ? 'its rank table' : 'WORLD_SIZE'}), but this one has no number. ${remedy}`,
    );
  }
  const job = { rank, size: size ?? 1, table };
  if (rank >= job.size) {
    refuse(
      `Rank ${rank} is out of range for a size of ${job.size}. RANK counts from 0 to WORLD_SIZE - 1.`,
    );
  }
  // One rank has nothing to tune, but a bad file should show before the job grows.
  if (job.size === 1 && config.tuningFile) await readTuning(config.tuningFile);
  if (options.rootInfo !== undefined) {
    return { ...job, meeting: readRootInfo(options.rootInfo), hostsMeeting: false };
  }
  const meeting = job.size > 1 ? meetingPoint(env, placement, table, config) : undefined;
  return { ...job, meeting, hostsMeeting: rank === 0 };
}

/** Schedulers start ranks before they have finished writing the table. */
async function awaitTable(
  path: string,
  topoFile: string | undefined,
  { connectTimeoutMs }: Config,
  { signal, readGroupList }: JobOptions,
): Promise<RankTable> {
  const { readRankTableWith } = await import('../rank-graph/rank-table/read-rank-table.js');
  for (const deadline = performance.now() + connectTimeoutMs; ; await sleep(TABLE_RETRY_MS)) {
    try {
      return readRankTableWith(path, { topoFile, readGroupList });
    } catch (error) {
      const early = error instanceof HcclError && error.code === 'HCCL_E_AGAIN';
      if (!early || signal?.aborted || performance.now() > deadline) throw error;
    }
  }
}

const hostName = {
  expected: 'a host name or an IP address, without a port',
  parse: (text: string): string | undefined => {
    const bare = text.replace(/^\[(.*)\]$/, '$1');
    return isIP(bare) || /^\w[\w.-]*$/.test(bare) ? bare : undefined;
  },
};

function meetingPoint(
  env: Environment,
  placement: Placement,
  table: RankTable | undefined,
  { sockets }: Config,
): MeetingPoint {
  const first = table?.ranks[0];
  const oneHost = placement.oneHost || table?.ranks.every((r) => r.serverId === first?.serverId);
  const named = readVariable(env, 'MASTER_ADDR', hostName) ?? first?.hostIp ?? placement.firstHost;
  // A job on one host needs no name lookup, and no port that others can reach.
  const local = named === undefined || !isIP(named) ? oneHost || isLoopback(named ?? '') : false;
  const host = local ? loopbackAddress(sockets) : named;
  if (host === undefined) {
    const source = table
      ? 'The rank table has no host_ip'
      : `There is no address from ${placement.launcher}`;
    const hint = placement.exportHint ? ` (${placement.exportHint})` : '';
    return refuse(
      `${source} at which the ranks can meet. Set MASTER_ADDR on every rank to the address of ` +
        `rank 0's host${hint}, or to 127.0.0.1 if all ranks are on this one.`,
    );
  }

  const jobId = placement.jobId ?? table?.fingerprint;
  const derived = jobId && DERIVED_PORTS.first + ((hashText(jobId) >>> 0) % DERIVED_PORTS.count);
  const port =
    readVariable(env, 'MASTER_PORT', grammars.port) ?? first?.hostPort ?? (derived || DEFAULT_PORT);
  const start = placement.holdsPort ? port + 1 : port;
  const count = placement.jobId ? CANDIDATE_PORTS : 1;
  const secret = readVariable(env, 'HCCL_SECRET', grammars.anyText) ?? userKey(env);
  return {
    // The table is left out, so that ranks with different tables meet and are told so.
    credentials: { job: `${placement.jobId ?? ''} port ${port}`, secret },
    hosts: [host],
    ports: Array.from({ length: count }, (_, i) => start + i).filter((each) => each <= 65535),
    loopback: isLoopback(host),
  };
}
