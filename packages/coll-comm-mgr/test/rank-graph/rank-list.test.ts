import { describe, expect, it } from 'vitest';
import { expectConsistent, linkText, range } from './invariants.js';
import {
  cable,
  edited,
  eid,
  RANK_TABLE,
  read,
  refusal,
  TOPOLOGY,
  write,
  type Edits,
} from './tables.js';

const RANK = 'rank_list.1';
const MESH = `${RANK}.level_list.0`;
const CLOS = `${RANK}.level_list.1`;
const EID = `${MESH}.rank_addr_list.0`;
const IP = `${CLOS}.rank_addr_list.0`;
const SPARE = { [`${RANK}.local_id`]: 64, [`${RANK}.replaced_local_id`]: 1 };
const control = (addr: string, port: number) => ({ addr_type: 'IPV6', addr, listen_port: port });
const readWith = (edits: Edits, topoEdits: Edits = {}) =>
  read(edited(RANK_TABLE, edits), edited(TOPOLOGY, topoEdits));

describe('rank tables 2.0', () => {
  it('keep the numbers of their layers, and link each plane', () => {
    const { graph, format } = readWith({});
    expect([format, graph.layers]).toEqual(['2.0', [0, 3]]);
    expect(graph.links(0, 3, 2).map(linkText)).toEqual([`UB_CTP ${eid(3)} ${eid(2)} direct`]);
    expect(graph.links(3, 0, 3).map(linkText)).toEqual([
      'ROCE 127.1.0.0 127.1.0.3 a',
      'ROCE 127.2.0.0 127.2.0.3 b',
    ]);
    expect(graph.endpoints(3, 0).map(({ ports }) => ports.length)).toEqual([2, 1]);
    expectConsistent(graph);
  });

  it('assume a wiring, and say so, when no topology file is given', () => {
    const { graph, notes } = read(RANK_TABLE);
    expect([graph.topoType(0, 0), graph.topoType(3, 0)]).toEqual(['FULL_MESH', 'CLOS']);
    expect(graph.links(3, 0, 3).map(({ source }) => source.position)).toEqual(['DEVICE', 'HOST']);
    expect(notes.join()).toMatch(/No topology file/);
    expectConsistent(graph);

    const switched = read(edited(RANK_TABLE, { 'rank_list.*.level_list.0.net_type': undefined }));
    expect(switched.graph.links(0, 0, 1).map(linkText)).toEqual([`UB_CTP ${eid(0)} ${eid(1)} 0`]);
  });

  it('take the address of a rank from its control plane', () => {
    const { ranks } = readWith({
      'rank_list.*.host_port': 22000,
      'rank_list.0.control_plane': control('0:0::1', 23000),
      'rank_list.1.control_plane': control('::1', 65536),
    });
    expect(ranks.slice(0, 3)).toEqual([
      { serverId: 'board0', deviceId: 0, hostIp: '::1', hostPort: 23000 },
      { serverId: 'board0', deviceId: 1, hostIp: '::1', hostPort: 22000 },
      { serverId: 'board1', deviceId: 2, hostPort: 22000 },
    ]);
  });

  it('wire the spare by its own edges', () => {
    expect(readWith(SPARE).graph.links(0, 0, 1)).toHaveLength(1);
    expect(readWith(SPARE, { 'edge_list.1.local_b': 2 }).graph.links(0, 0, 1)).toEqual([]);
  });

  it('allow a layer with no addresses, and a rank that lacks a layer', () => {
    const { graph } = readWith({
      'rank_list.*.level_list.1.rank_addr_list': [],
      [`${RANK}.level_list`]: RANK_TABLE.rank_list[1].level_list.slice(0, 1),
    });
    expect([graph.instances(3), graph.layersOf(1), graph.links(3, 0, 2)]).toEqual([
      [[0, 2, 3]],
      [0],
      [],
    ]);
    expectConsistent(graph);
  });

  it.each<[Edits, string]>([
    [{ rank_count: 5 }, 'rank_count is 5; expected 4'],
    [{ rank_count: undefined }, 'rank_count is missing'],
    [
      { rank_list: Array(65537).fill(0) },
      'rank_list is a list of 65537; expected a list of 1 to 65536',
    ],
    [{ version: '1.0', status: 'completed' }, 'expected "2.0" on a table with a rank_list'],
    [{ detour: 'yes' }, 'detour is "yes"; expected one of true, false'],
    [{ [`${RANK}.rank_id`]: 0 }, 'rank_list[0].rank_id also has 0'],
    [{ [`${RANK}.rank_id`]: undefined }, 'rank_list[1].rank_id is missing'],
    [{ [`${RANK}.local_id`]: 65 }, 'local_id is 65; expected an integer from 0 to 64'],
    [{ [`${RANK}.local_id`]: 0 }, 'unique in its layer-0 instance'],
    [{ [`${RANK}.local_id`]: 9 }, "local_id is 9; expected a peer in the topology file's"],
    [
      { [`${RANK}.local_id`]: 64 },
      'replaced_local_id is missing; expected an integer from 0 to 63',
    ],
    [{ [`${RANK}.replaced_local_id`]: 5 }, 'only on the spare'],
    [{ ...SPARE, [`${RANK}.replaced_local_id`]: 0 }, 'a slot that no rank'],
    [{ ...SPARE, 'rank_list.3.local_id': 64, 'rank_list.3.replaced_local_id': 1 }, 'one spare'],
    [{ [`${RANK}.device_id`]: 65 }, 'device_id is 65'],
    [{ [`${RANK}.device_port`]: 0 }, 'device_port is 0'],
    [{ [`${RANK}.control_plane`]: control('::1', 65537) }, 'control_plane.listen_port is 65537'],
    [{ [`${RANK}.control_plane`]: control('127.0.0.1', 1) }, 'expected an IPv6 address'],
    [{ [`${RANK}.level_list`]: range(9) }, 'expected a list of 1 to 8'],
    [{ [MESH]: { level: 0, fabric_type: 'INNER', rank_addrs: [] } }, 'abandoned draft'],
    [{ [`${MESH}.net_layer`]: 1 }, 'each rank starts at layer 0'],
    [{ [`${CLOS}.net_layer`]: 0 }, 'layers must rise'],
    [{ [`${CLOS}.net_layer`]: 8 }, 'net_layer is 8; expected an integer from 0 to 7'],
    [{ [`${CLOS}.net_instance_id`]: 'x'.repeat(1025) }, '(1025 bytes); expected text of 1 to 1024'],
    [{ [`${CLOS}.net_type`]: 'TOPO_FILE_DESC' }, 'expected CLOS above layer 0'],
    [{ [`${MESH}.net_type`]: 'CLOS' }, 'expected TOPO_FILE_DESC, like rank_list[0].level_list[0]'],
    [{ [`${MESH}.net_type`]: '2DMESH' }, 'the shape given by a topology file'],
    [{ [`${MESH}.net_type`]: 'TORUS' }, 'net_type is "TORUS"; expected one of'],
    [{ [`${CLOS}.rank_addr_list`]: [] }, 'expected a list of 2, like rank_list[0].level_list[1]'],
    [{ [`${CLOS}.rank_addr_list`]: range(25) }, 'expected a list of 0 to 24'],
    [{ [`${IP}.addr_type`]: 'MAC' }, 'expected one of EID, IPV4, IPV6'],
    [{ [`${IP}.addr`]: '::1' }, 'addr is "::1"; expected an IPv4 address'],
    [{ [`${EID}.addr`]: `0x${'0'.repeat(30)}` }, 'exactly 32 hex digits'],
    [{ [`${IP}.ports`]: [] }, 'ports is an empty list; expected a list of 1 to 16'],
    [{ [`${IP}.ports`]: '1/0' }, 'ports is "1/0"'],
    [{ [`${IP}.ports`]: range(17).map(String) }, 'ports is a list of 17'],
    [{ [`${IP}.ports`]: ['1/0', 'x'.repeat(33)] }, 'ports[1] is'],
    [{ [`${IP}.plane_id`]: 'x'.repeat(1025) }, 'plane_id is'],
    [{ [`${IP}.backup_addr`]: ['::1'] }, 'backup_addr[0] is "::1"; expected an IPv4 address'],
    [{ [`${IP}.backup_addr`]: Array(17).fill('127.0.0.1') }, 'expected a list of 0 to 16'],
    [{ [`${EID}.backup_addr`]: [eid(9)] }, 'only IP addresses'],
  ])('refuse mistake %#', (edits, message) => {
    expect(refusal(() => readWith(edits)).message).toContain(message);
  });
});

describe('topology files', () => {
  it.each<[Edits, string]>([
    [{ version: '1.0' }, 'topo.json: version is "1.0"; expected "2.0"'],
    [{ peer_count: 3 }, 'peer_count is 3; expected 4'],
    [{ peer_list: [] }, 'expected a list of 1 to 65'],
    [{ 'peer_list.2.local_id': 0 }, 'peer_list[0].local_id also has 0'],
    [{ 'peer_list.2.local_id': 65 }, 'from 0 to 64'],
    [{ 'edge_list.4': cable(1, 0) }, 'edge_count is 4; expected 5'],
    [{ 'edge_list.0.link_type': 'NET2NET' }, 'one of PEER2PEER, PEER2NET'],
    [{ 'edge_list.0.protocols': [] }, 'protocols is an empty list'],
    [{ 'edge_list.0.protocols': ['TCP', 'NVLINK'] }, 'edge_list[0].protocols[1] is "NVLINK"'],
    [{ 'edge_list.0.local_b': 0 }, 'a peer other than local_a'],
    [{ 'edge_list.0.local_b_ports': undefined }, 'local_b_ports is missing'],
    [{ 'edge_list.0.local_a_ports': range(65).map(String) }, 'a list of 1 to 64'],
    [{ 'edge_list.0.topo_type': 'RING' }, 'topo_type is "RING"'],
    [{ 'edge_list.0.topo_instance_id': 2 ** 32 }, 'topo_instance_id is 4294967296'],
    [{ 'edge_list.0.position': 'NIC' }, 'one of DEVICE, HOST'],
    [{ padding: 'x'.repeat(512 * 1024) }, 'the size limit for a topology file is 512 KiB'],
  ])('refuse mistake %#', (edits, message) => {
    expect(refusal(() => readWith({}, edits)).message).toContain(message);
  });

  it('are told from rank tables', () => {
    expect(() => read(TOPOLOGY, RANK_TABLE)).toThrow(/swapped/);
    expect(() => read(RANK_TABLE, RANK_TABLE)).toThrow(/this is a rank table/);
  });

  it('describe one machine when read alone', () => {
    const { graph, ranks } = read(edited(TOPOLOGY, { 'edge_list.*.net_layer': 2 }));
    expect(ranks.map(({ deviceId }) => deviceId)).toEqual([0, 1, 2, 64]);
    expect(range(4).filter((peer) => graph.links(0, 0, peer).length > 0)).toEqual([1, 3]);
    expect(graph.fabrics(2, 0)).toMatchObject([{ ranks: [0, 1] }]);
    expectConsistent(graph);
  });
});

describe('root info', () => {
  const rootInfo = (edits: Edits = {}) =>
    edited(
      { ...RANK_TABLE, rank_list: RANK_TABLE.rank_list.toReversed() },
      {
        topo_file_path: 'named.json',
        'rank_list.*.rank_id': undefined,
        ...edits,
      },
    );

  it('numbers its entries in file order, and finds its topology file', () => {
    const absolute = write('named.json', TOPOLOGY);
    for (const table of [rootInfo(), rootInfo({ topo_file_path: absolute })]) {
      const { format, ranks, graph } = read(table);
      expect([format, ranks.map(({ deviceId }) => deviceId)]).toEqual(['root-info', [3, 2, 1, 0]]);
      expect(graph.links(0, 0, 1).map(linkText)).toEqual([`UB_CTP ${eid(3)} ${eid(2)} direct`]);
    }
  });

  it('notes that it ignores rank_id', () => {
    const { notes } = read(rootInfo({ 'rank_list.0.rank_id': 3 }), TOPOLOGY);
    expect(notes.join()).toMatch(/rank_id is ignored/);
  });

  it('needs that file, unless another is given', () => {
    const table = rootInfo({ topo_file_path: 'absent.json' });
    expect(() => read(table)).toThrow(/topo_file_path is "absent.json".*no such file/);
    expect(read(table, TOPOLOGY).graph.size).toBe(4);
  });

  it('needs a device_id of its own on each entry', () => {
    expect(() => read(rootInfo({ 'rank_list.*.device_id': 0 }), TOPOLOGY)).toThrow(
      /unique in root info/,
    );
  });
});
