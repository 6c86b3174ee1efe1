import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HcclError } from '@hcomm/plugin-api';
import { afterAll } from 'vitest';
import { readRankTable, type RankTable } from '../../src/rank-graph/rank-table/index.js';
import { range } from './invariants.js';

export const folder = mkdtempSync(join(tmpdir(), 'hccl-tables-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function write(name: string, content: unknown): string {
  const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
  writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  return join(folder, name);
}

export function read(table: unknown, topo?: unknown): RankTable {
  return readRankTable(
    write('table.json', table),
    topo ? { topoFile: write('topo.json', topo) } : {},
  );
}

export function refusal(action: () => unknown): HcclError {
  try {
    action();
  } catch (error) {
    return error as HcclError;
  }
  throw new Error('The file was accepted.');
}

/** Values by dotted path. `undefined` removes a key, and `*` stands for every item of a list. */
export type Edits = Record<string, unknown>;

export function edited<Data extends object>(data: Data, edits: Edits): Data {
  const copy = structuredClone(data);
  const set = (target: Edits, [key, ...rest]: string[], value: unknown): void => {
    for (const each of key === '*' ? Object.keys(target) : [key]) {
      if (rest.length > 0) set(target[each] as Edits, rest, value);
      else target[each] = structuredClone(value);
    }
  };
  for (const [path, value] of Object.entries(edits)) set(copy as Edits, path.split('.'), value);
  return copy;
}

/** Four servers of two devices, in two pods. */
export const SERVER_TABLE = {
  status: 'completed',
  version: '1.2',
  server_count: '4',
  server_list: range(4).map((server) => ({
    server_id: `n${server}`,
    host_ip: `127.0.${server}.1`,
    device: range(2).map((slot) => ({
      rank_id: `${2 * server + slot}`,
      device_id: `${slot}`,
      device_ip: `127.1.${server}.${slot}`,
      super_device_id: `${(2 * server + slot) % 4}`,
    })),
  })),
  super_pod_list: range(2).map((pod) => ({
    super_pod_id: `p${pod}`,
    server_list: range(2).map((server) => ({ server_id: `n${2 * pod + server}` })),
  })),
};

export const eid = (number: number): string => `ab${number.toString(16).padStart(30, '0')}`;

/** Two boards of two ranks, and two planes at layer 3. */
export const RANK_TABLE = {
  version: '2.0',
  rank_count: 4,
  rank_list: range(4).map((rank) => ({
    rank_id: rank,
    local_id: rank % 2,
    device_id: rank,
    level_list: [
      {
        net_layer: 0,
        net_instance_id: `board${rank >> 1}`,
        net_type: 'TOPO_FILE_DESC',
        rank_addr_list: [{ addr_type: 'EID', addr: eid(rank), ports: ['0/0'] }],
      },
      {
        net_layer: 3,
        net_instance_id: 'hall',
        rank_addr_list: [
          { addr_type: 'IPV4', addr: `127.1.0.${rank}`, ports: ['1/0', '1/1'], plane_id: 'a' },
          { addr_type: 'IPV4', addr: `127.2.0.${rank}`, ports: ['d2h'], plane_id: 'b' },
        ],
      },
    ],
  })),
};

export const cable = (a: number, b: number, more: object = {}) => ({
  link_type: 'PEER2PEER',
  topo_type: '1DMESH',
  protocols: ['UB_CTP'],
  local_a: a,
  local_a_ports: ['0/0'],
  local_b: b,
  local_b_ports: ['0/0'],
  ...more,
});

export const topology = (peers: number[], edges: object[]) => ({
  version: '2.0',
  peer_count: peers.length,
  peer_list: peers.map((id) => ({ local_id: id })),
  edge_count: edges.length,
  edge_list: edges,
});

/** For `RANK_TABLE`, which leaves peers 2 and 64 unused. */
export const TOPOLOGY = topology(
  [0, 1, 2, 64],
  [
    cable(0, 1),
    cable(0, 64),
    ...range(2).map((id) => ({
      link_type: 'PEER2NET',
      protocols: ['ROCE'],
      local_a: id,
      local_a_ports: ['1/0', '1/1', 'd2h'],
    })),
  ],
);
