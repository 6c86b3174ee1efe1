import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestHost } from '@hccl/test-cluster';
import { temporaryFolder } from './support.js';

export const PORTS = { HCCL_HOST_SOCKET_PORT_RANGE: '60000-60001' };

/** Rewires a host. */
export const sh = (host: TestHost, script: string) => host.start(['sh', '-ec', script]).output();

/** A rank table of one rank per host, which meet on plane 0. */
export function tableWith(hosts: readonly TestHost[], planesOf: (rank: number) => string[]) {
  const rank_list = hosts.map(({ addresses }, rank) => ({
    rank_id: rank,
    local_id: 0,
    device_id: 0,
    control_plane: { addr_type: 'IPV4', addr: addresses[0], listen_port: 23456 },
    level_list: [
      { net_layer: 0, net_instance_id: `h${rank}`, net_type: 'TOPO_FILE_DESC', rank_addr_list: [] },
      {
        net_layer: 1,
        net_instance_id: 'all',
        net_type: 'CLOS',
        rank_addr_list: planesOf(rank).map((addr, i) => {
          return { addr_type: 'IPV4', addr, ports: [`0/${i}`], plane_id: `p${i}` };
        }),
      },
    ],
  }));
  const file = join(temporaryFolder(), 'table.json');
  writeFileSync(file, JSON.stringify({ version: '2.0', rank_count: hosts.length, rank_list }));
  return { RANK_TABLE_FILE: file };
}
