import { describe, expect, it } from 'vitest';
import { expectConsistent, linkText, range } from './invariants.js';
import { edited, read, refusal, SERVER_TABLE, TOPOLOGY, type Edits } from './tables.js';

const SERVER = 'server_list.1';
const DEVICE = 'server_list.1.device.0';
const ALL = 'server_list.*.device.*';
const readWith = (edits: Edits) => read(edited(SERVER_TABLE, edits));

describe('rank tables 1.0 and 1.2', () => {
  it('make a mesh per server, a CLOS per pod and one over all pods', () => {
    const { graph, ranks, notes } = readWith({ [`${DEVICE}.host_port`]: '22000' });
    expect(graph.layers.map((layer) => graph.ranksOf(layer, 5))).toEqual([
      [4, 5],
      [4, 5, 6, 7],
      range(8),
    ]);
    expect(graph.layers.map((layer) => graph.topoType(layer, 5))).toEqual([
      'FULL_MESH',
      'CLOS',
      'CLOS',
    ]);
    expect(graph.links(1, 0, 7)).toEqual([]);
    expect(graph.links(2, 0, 7).map(linkText)).toEqual(['ROCE 127.1.0.0 127.1.3.1 0']);
    expect(ranks[2]).toEqual({ serverId: 'n1', deviceId: 0, hostIp: '127.0.1.1', hostPort: 22000 });
    expect(notes).toEqual([]);
    expectConsistent(graph);
  });

  it('have two layers with one pod or none', () => {
    const servers = range(4).map((server) => ({ server_id: `n${server}` }));
    const onePod = {
      super_pod_list: [{ super_pod_id: 0, server_list: servers }],
      ...Object.fromEntries(
        range(8).map((r) => [`server_list.${r >> 1}.device.${r % 2}.super_device_id`, r]),
      ),
    };
    for (const edits of [
      onePod,
      { super_pod_list: undefined },
      { super_pod_list: [] },
      { version: '1.0' },
    ]) {
      const { graph } = readWith(edits);
      expect(graph.layers.map((layer) => graph.instanceSizes(layer))).toEqual([[2, 2, 2, 2], [8]]);
    }
  });

  it('make a plane of each address in device_ip', () => {
    const lists = range(8).map((r) => [
      `server_list.${r >> 1}.device.${r % 2}.device_ip`,
      `::A:${r}, 0::b:${r}`,
    ]);
    const { graph } = readWith({ ...Object.fromEntries(lists), [`${ALL}.net_protocol`]: 'tcp' });
    expect(graph.links(1, 0, 2).map(({ protocol, fabric }) => protocol + fabric?.plane)).toEqual([
      'TCP0',
      'TCP1',
    ]);
  });

  it('link servers that have no device addresses, on the host if the table says so', () => {
    const bare = { [`${ALL}.device_ip`]: undefined };
    const { graph } = readWith({ ...bare, [`${DEVICE}.net_position`]: 'host' });
    expect(graph.links(1, 2, 0)).toMatchObject([
      {
        source: { address: '127.0.1.1', position: 'HOST' },
        target: { addressType: 'NONE', position: 'DEVICE' },
      },
    ]);
  });

  it('allow two IP families inside a lone server', () => {
    const server = edited(SERVER_TABLE.server_list[0], { 'device.0.device_ip': '::1' });
    expect(
      read({ status: 'completed', version: '1.0', server_list: [server] }).graph.layers,
    ).toEqual([0]);
  });

  it.each<[Edits, string]>([
    [{ [`${DEVICE}.device_id`]: '1' }, 'device_id 1 is repeated in server "n1".'],
    [{ [`${SERVER}.device.*.host_port`]: '9' }, 'host_port 9 is repeated in server "n1".'],
    [
      { [`${DEVICE}.rank_id`]: '1', 'server_list.0.device.1.rank_id': '2' },
      'The ranks of server "n0" are not consecutive.',
    ],
    [{ version: '1.0' }, 'super_pod_list is ignored, because it needs version 1.2.'],
  ])('accept %j with a note', (edits, note) => {
    expect(readWith(edits).notes).toEqual([note]);
  });

  it('note a topology file, which they cannot use', () => {
    expect(read(SERVER_TABLE, TOPOLOGY).notes.join()).toMatch(/topology file is ignored/);
  });

  it.each<[Edits, string]>([
    [{ status: undefined }, 'status is missing; expected "completed"'],
    [{ version: undefined }, 'version is missing'],
    [{ version: '1.1' }, 'version is "1.1"; expected "1.0" or "1.2"'],
    [{ version: '2.0' }, 'version is "2.0"; expected "1.0" or "1.2"'],
    [{ server_list: [] }, 'server_list is an empty list; expected a list that is not empty'],
    [{ server_list: undefined, prefill_device_list: [] }, 'serving file of vllm-ascend'],
    [{ server_list: undefined, server_group_list: [] }, 'serving file of MindIE'],
    [{ [SERVER]: 'n1' }, 'server_list[1] is "n1"; expected an object'],
    [{ [`${SERVER}.server_id`]: 'n0' }, 'but server_list[0].server_id also has "n0"'],
    [{ [`${SERVER}.server_id`]: '' }, 'server_id is ""; expected text of 1 to 64 bytes'],
    [{ [`${SERVER}.server_id`]: 'é'.repeat(33) }, 'expected text of 1 to 64 bytes'],
    [{ [`${SERVER}.host_ip`]: '' }, 'host_ip is ""; expected an IPv4 or IPv6 address'],
    [{ [`${SERVER}.host_ip`]: '::1' }, 'the same IP family as server_list[0].host_ip'],
    [{ [`${SERVER}.device`]: [] }, 'server_list[1].device is an empty list'],
    [
      { [`${DEVICE}.rank_id`]: undefined },
      'device[0].rank_id is missing; expected an integer from 0 to 7',
    ],
    ...['-1', '2.5', '0x2', '2e0', '', true, [2]].map((id): [Edits, string] => [
      { [`${DEVICE}.rank_id`]: id },
      'expected an integer from 0 to 7',
    ]),
    [{ [`${DEVICE}.device_id`]: undefined }, 'device_id is missing'],
    [{ [`${DEVICE}.device_ip`]: '127.*.*.1' }, 'device_ip is "127.*.*.1"; expected an IPv4'],
    [
      { [`${DEVICE}.device_ip`]: '::1' },
      'the same IP family as server_list[0].device[0].device_ip',
    ],
    [{ [`${DEVICE}.device_ip`]: '127.9.0.1,127.9.0.2' }, 'as many addresses as'],
    [
      { 'server_list.0.device.0.device_ip': 'A::1', 'server_list.0.device.1.device_ip': 'a:0::1' },
      'also has "a::1"',
    ],
    [{ [`${DEVICE}.device_port`]: '0' }, 'device_port is "0"; expected an integer from 1 to 65535'],
    [{ [`${DEVICE}.host_port`]: 65536 }, 'host_port is 65536'],
    [{ [`${DEVICE}.device_vnic_port`]: 'x' }, 'device_vnic_port is "x"'],
    [{ [`${DEVICE}.net_protocol`]: 'udp' }, 'expected one of rdma, tcp'],
    [{ [`${DEVICE}.backup_device_ip`]: 'none' }, 'backup_device_ip is "none"'],
    [
      { [`${DEVICE}.backup_device_ip`]: '127.1.1.1', [`${DEVICE}.backup_device_port`]: '16666' },
      'a port that the device at 127.1.1.1 does not use',
    ],
    [{ [`${DEVICE}.super_device_id`]: undefined }, 'super_device_id is missing'],
    [{ [`${DEVICE}.super_device_id`]: '4294967296' }, 'from 0 to 4294967295'],
    [{ [`${DEVICE}.super_device_id`]: '0' }, 'unique in its super pod'],
    [{ 'super_pod_list.1.super_pod_id': 'p0' }, 'also has "p0"'],
    [{ 'super_pod_list.1.server_list.0.server_id': 'n0' }, 'unique among all super pods'],
    [{ 'super_pod_list.1.server_list': [{ server_id: 'n2' }] }, 'server_list[3].server_id is "n3"'],
  ])('refuse %j', (edits, message) => {
    const error = refusal(() => readWith(edits));
    expect(error.message).toContain(message);
    expect(error.code).toBe('HCCL_E_PARA');
  });

  it.each([
    [{ status: 'initializing' }, 'HCCL_E_AGAIN', 'not ready'],
    [{ status: 'initializing', version: '2.0' }, 'HCCL_E_AGAIN', 'not ready'],
    [{ status: 'completed', version: '1.1', node_list: [] }, 'HCCL_E_NOT_SUPPORT', 'CPU and NPU'],
    [{ status: 'completed', group_list: [] }, 'HCCL_E_NOT_SUPPORT', '@hccl/legacy'],
  ])('answer %j with %s', (table, code, message) => {
    expect(refusal(() => read(table))).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });
});
