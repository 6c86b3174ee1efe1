import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { readAnyRankTable } from '@hccl/legacy';
import type { RankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { printable } from '@hcomm/plugin-api/internal';
import {
  bootstrapVariables,
  nodeRankOf,
  type Placement,
  type PlacementFlags,
} from './placement.js';

/** These would pick the real cluster's interfaces. */
const NO_SOCKET_SETTINGS = {
  HCCL_IF_IP: undefined,
  HCCL_SOCKET_IFNAME: undefined,
  HCCL_SOCKET_FAMILY: undefined,
};

/** The ranks of one host of the table, or with `--local` those of all. */
export function placeByTable(path: string, flags: PlacementFlags): Placement {
  const table = readAnyRankTable(path, { topoFile: flags.topo });
  const hosts = hostsOf(table);
  const size = table.ranks.length;
  const files = {
    RANK_TABLE_FILE: table.format === 'group-list' ? writeServerList(table, hosts) : resolve(path),
    HCCL_TOPO_FILE: flags.topo === undefined ? undefined : resolve(flags.topo),
  };
  if (flags.local) {
    checkRehearsal(flags, size);
    return { size, env: (rank) => ({ ...files, ...rehearsedHost(table, hosts, rank) }) };
  }

  const lists = [...hosts.values()];
  checkAgrees('--nnodes', flags.nnodes, lists.length, 'hosts');
  if (flags.nodeRank === undefined && lists.length > 1) {
    throw new Error(
      `The rank table has ${lists.length} hosts. Say which this is with --node-rank, ` +
        'or rehearse them all on this machine with --local.',
    );
  }
  const ranks = lists[nodeRankOf(flags, lists.length)];
  checkAgrees('-n', flags.ranks, ranks.length, 'ranks on this host');
  const bootstrap = bootstrapVariables(flags.master);
  if (lists.length === 1) return { size, env: files };
  if (!bootstrap.MASTER_ADDR && !table.ranks[0].hostIp) {
    throw new Error('The rank table gives no host_ip for rank 0. Add --master HOST[:PORT].');
  }
  return { size, ranks, env: { ...files, ...bootstrap } };
}

/** Each host's ranks by its id, with hosts ordered by their lowest rank. */
function hostsOf({ ranks }: RankTable): Map<string, number[]> {
  const hosts = new Map<string, number[]>();
  ranks.forEach(({ serverId }, rank) => {
    if (!hosts.get(serverId)?.push(rank)) hosts.set(serverId, [rank]);
  });
  return hosts;
}

function checkRehearsal(flags: PlacementFlags, size: number): void {
  if ((flags.nnodes ?? flags.nodeRank ?? flags.master) !== undefined) {
    throw new Error('--local runs every host here. Leave out --nnodes, --node-rank and --master.');
  }
  checkAgrees('-n', flags.ranks, size, 'ranks');
}

function checkAgrees(flag: string, given: number | undefined, actual: number, what: string): void {
  if (given === undefined || given === actual) return;
  throw new Error(`${flag} is ${given}, but the rank table has ${actual} ${what}. Leave it out.`);
}

function rehearsedHost(
  table: RankTable,
  hosts: Map<string, number[]>,
  rank: number,
): Record<string, string | undefined> {
  const { serverId } = table.ranks[rank];
  const neighbours = hosts.get(serverId)!;
  return {
    ...NO_SOCKET_SETTINGS,
    HCCL_HOST_ID: printable(serverId),
    LOCAL_RANK: String(neighbours.indexOf(rank)),
    LOCAL_WORLD_SIZE: String(neighbours.length),
  };
}

/** `init()` does not read `group_list` tables, so ranks get the same cluster in version 1.0. */
function writeServerList({ ranks }: RankTable, hosts: Map<string, number[]>): string {
  const servers = [...hosts].map(([serverId, members]) => ({
    server_id: serverId,
    device: members.map((rank) => ({ rank_id: rank, device_id: ranks[rank].deviceId })),
  }));
  const folder = mkdtempSync(join(tmpdir(), 'hccl-table-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'rank-table.json');
  writeFileSync(
    path,
    JSON.stringify({ version: '1.0', status: 'completed', server_list: servers }),
  );
  return path;
}
