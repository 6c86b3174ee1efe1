import { createHash } from 'node:crypto';
import type { RankGraph } from '@hcomm/plugin-api';

/** The kind of a cluster file: a rank table's version, or what else it is. */
export type TableFormat = '1.0' | '1.2' | '2.0' | 'root-info' | 'topology' | 'group-list';

/** What a cluster file says of one rank. */
export interface TableRank {
  /** A label, never a name to resolve. In 2.0 it is the id of the rank's layer-0 instance. */
  readonly serverId: string;
  /** The rank's device on its server. */
  readonly deviceId: number;
  /** `host_ip`, or in 2.0 the IP of `control_plane`. */
  readonly hostIp?: string;
  /** `host_port`, or in 2.0 the `listen_port` that goes with `hostIp`. */
  readonly hostPort?: number;
}

/** What `hccl topo --save` has found out about one layer. */
export interface TableLink {
  /** The net layer. */
  readonly layer: number;
  /** Who has a port on each plane: each rank, each host, or each pair of ranks. */
  readonly ports: 'per-rank' | 'per-host' | 'per-peer';
  /** Of one port, if it was measured. */
  readonly bytesPerSecond?: number;
  /** One way, if it was measured. */
  readonly latencySeconds?: number;
}

/** What a cluster file says. */
export interface RankTable {
  /** The kind of file. */
  readonly format: TableFormat;
  /** How its ranks are connected. */
  readonly graph: RankGraph;
  /** Where each rank is, by rank. */
  readonly ranks: readonly TableRank[];
  /** Equal exactly when two files describe the same cluster, however they spell or order it. */
  readonly fingerprint: string;
  /** The layers' ports and speeds, if `hccl topo --save` wrote the file. */
  readonly links?: readonly TableLink[];
  /** What was assumed or ignored, and what is allowed but probably not meant. */
  readonly notes: readonly string[];
}

export type Cluster = Pick<RankTable, 'graph' | 'ranks' | 'fingerprint'>;

export const DEFAULT_PORT = 16666;

/** A digest of the facts about each rank, and of those that all share. */
export function fingerprintOf<Rank>(
  ranks: readonly Rank[],
  factsOf: (rank: Rank) => string,
  shared: unknown = null,
): string {
  const hash = createHash('sha256').update(JSON.stringify(shared));
  for (const rank of ranks) hash.update(`\n${factsOf(rank)}`);
  return hash.digest('hex');
}

/** Compares by code unit, whatever the locale. */
export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
