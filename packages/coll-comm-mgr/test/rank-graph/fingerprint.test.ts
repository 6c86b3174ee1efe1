import { describe, expect, it } from 'vitest';
import {
  cable,
  edited,
  eid,
  RANK_TABLE,
  read,
  SERVER_TABLE,
  TOPOLOGY,
  type Edits,
} from './tables.js';

/** The same data with every list, and the keys of every object, the other way round. */
function reversed(data: unknown, key = ''): unknown {
  if (typeof data !== 'object' || data === null) return data;
  if (!Array.isArray(data)) {
    return Object.fromEntries(
      Object.entries(data)
        .map(([k, v]) => [k, reversed(v, k)])
        .reverse(),
    );
  }
  const items = data.map((item) => reversed(item));
  return key === 'level_list' ? items : items.reverse();
}

describe('the fingerprint of a server_list', () => {
  const DEVICE = 'server_list.1.device.0';
  const of = (edits: Edits): string => read(edited(SERVER_TABLE, edits)).fingerprint;

  it('ignores order, spelling, defaults, unknown keys and the names of pods', () => {
    expect(read(reversed(SERVER_TABLE)).fingerprint).toBe(of({}));
    expect(
      of({
        server_count: undefined,
        'server_list.*.container_ip': '127.9.9.9',
        'super_pod_list.0.super_pod_id': 'other',
        [`${DEVICE}.rank_id`]: 2,
        [`${DEVICE}.device_port`]: 16666,
        [`${DEVICE}.net_protocol`]: 'RDMA',
      }),
    ).toBe(of({}));
    expect(of({ version: '1.0' })).toBe(of({ super_pod_list: undefined }));
  });

  it('changes with every fact', () => {
    const changes: Edits[] = [
      {},
      { super_pod_list: undefined },
      {
        'super_pod_list.0.server_list.1.server_id': 'n3',
        'super_pod_list.1.server_list.1.server_id': 'n1',
      },
      { 'server_list.0.server_id': 'x', 'super_pod_list.0.server_list.0.server_id': 'x' },
      { 'server_list.0.host_ip': '127.0.9.9' },
      { [`${DEVICE}.rank_id`]: 3, 'server_list.1.device.1.rank_id': 2 },
      ...['device_ip', 'backup_device_ip'].map((key) => ({ [`${DEVICE}.${key}`]: '127.9.9.9' })),
      ...['device_id', 'super_device_id', 'host_port', 'device_port', 'device_vnic_port'].map(
        (key) => ({ [`${DEVICE}.${key}`]: 9 }),
      ),
      { [`${DEVICE}.net_protocol`]: 'tcp' },
      { [`${DEVICE}.net_position`]: 'host' },
    ];
    expect(new Set(changes.map(of)).size).toBe(changes.length);
  });
});

describe('the fingerprint of a rank_list', () => {
  const IP = 'rank_list.1.level_list.1.rank_addr_list.0';
  const of = (edits: Edits, topoEdits: Edits = {}): string =>
    read(edited(RANK_TABLE, edits), edited(TOPOLOGY, topoEdits)).fingerprint;

  it('ignores order, and so does the graph', () => {
    const [plain, other] = [
      read(RANK_TABLE, TOPOLOGY),
      read(reversed(RANK_TABLE), reversed(TOPOLOGY)),
    ];
    expect(other.fingerprint).toBe(plain.fingerprint);
    expect(other.graph.links(3, 0, 3)).toEqual(plain.graph.links(3, 0, 3));
  });

  it('ignores aliases, defaults and the edges that no rank uses', () => {
    const edits = {
      status: 'completed',
      detour: false,
      'rank_list.*.device_port': '16666',
      'rank_list.*.level_list.0.net_type': 'MESH',
      'rank_list.*.level_list.1.net_instance_id': 'renamed',
      'rank_list.1.level_list.0.rank_addr_list.0.addr': eid(1).toUpperCase(),
      [`${IP}.addr_type`]: 'IPv4',
    };
    const topoEdits = {
      'edge_list.0': cable(1, 0, { position: '', net_layer: 5 }),
      'edge_list.1': cable(2, 64),
      'edge_list.2.protocols': ['RDMA'],
      'edge_list.2.local_b': 'unread',
    };
    expect(of(edits, topoEdits)).toBe(of({}));
  });

  it('changes with every fact', () => {
    const all = [
      of({}),
      read(RANK_TABLE).fingerprint,
      of({ detour: 'true' }),
      of({ 'rank_list.0.rank_id': 1, 'rank_list.1.rank_id': 0 }),
      of({ 'rank_list.1.local_id': 2 }),
      of({ 'rank_list.1.device_id': 9 }),
      of({ 'rank_list.1.host_port': 9 }),
      of({ 'rank_list.1.control_plane': { addr_type: 'IPV6', addr: '::1', listen_port: 9 } }),
      of({ 'rank_list.1.level_list.0.net_instance_id': 'other' }),
      of({ 'rank_list.1.level_list.1.net_instance_id': 'other' }),
      of({ 'rank_list.*.level_list.1.net_layer': 2 }),
      of({ [`${IP}.addr`]: '127.9.9.9' }),
      of({ [`${IP}.plane_id`]: 'c' }),
      of({ [`${IP}.ports`]: ['1/0'] }),
      of({ [`${IP}.backup_addr`]: ['127.9.9.9'] }),
      of({}, { 'edge_list.0.protocols': ['UB_MEM'] }),
      of({}, { 'edge_list.2.position': 'HOST' }),
    ];
    expect(new Set(all).size).toBe(all.length);
  });
});
