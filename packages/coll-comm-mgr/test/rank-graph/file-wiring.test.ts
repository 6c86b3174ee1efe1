import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectConsistent, linkText, range } from './invariants.js';
import { cable, eid, read, topology } from './tables.js';

interface Address {
  addr_type: string;
  addr: string;
  ports: string[];
  plane_id?: string;
}

/** One machine whose rank `r` has the local id `localIds[r]` and the same addresses in 2 layers. */
function machine(localIds: number[], addresses: (rank: number) => Address[]): object {
  const rank_list = localIds.map((local_id, rank_id) => ({
    rank_id,
    local_id,
    device_id: rank_id,
    level_list: range(2).map((net_layer) => ({
      net_layer,
      net_instance_id: 'all',
      rank_addr_list: addresses(rank_id),
    })),
  }));
  return { version: '2.0', rank_count: localIds.length, rank_list };
}

const onePort = (rank: number): Address[] => [
  { addr_type: 'EID', addr: eid(rank), ports: ['0/0'] },
];

function shapes(size: number, edges: object[]): string[] {
  const { graph } = read(machine(range(size), onePort), topology(range(size), edges));
  expectConsistent(graph);
  const topos = new Set(range(size).flatMap((rank) => graph.topoInstances(0, rank)));
  return [...topos].map(({ type, ranks }) => `${type} ${ranks.join('')}`).sort();
}

describe('the shape of a topo instance', () => {
  const pairs = (text: string, more?: object) =>
    text.split(' ').map(([a, b]) => cable(Number(a), Number(b), more));

  it.each([
    ['a mesh', 3, pairs('01 02 12'), ['1D_MESH 012']],
    ['cables with no topo_type', 2, pairs('01', { topo_type: '' }), ['CLOS 01']],
    ['a ring', 5, pairs('02 24 41 13 30'), ['RING 02413']],
    ['two triangles', 6, pairs('01 12 20 34 45 53'), ['1D_MESH 012', '1D_MESH 345']],
    ['a chain and a lone rank', 4, pairs('01 12'), ['1D_MESH 01', '1D_MESH 12', '1D_MESH 3']],
    [
      'a 2D mesh under one id',
      6,
      pairs('01 02 12 34 35 45 03 14 25', { topo_type: '2DMESH' }),
      ['1D_MESH 012', '1D_MESH 03', '1D_MESH 14', '1D_MESH 25', '1D_MESH 345'],
    ],
    ['no edges', 2, [], ['1D_MESH 0', '1D_MESH 1']],
  ])('follows from %s', (_, size, edges, expected) => {
    expect(shapes(size, edges)).toEqual(expected);
  });
});

it('tells machines apart that differ only in a port or in the order of their ranks', () => {
  const localIds = [
    [0, 1, 2],
    [0, 1, 2],
    [2, 1, 0],
    [2, 1, 0],
  ];
  const rank_list = localIds.flat().map((local_id, rank_id) => {
    const rank_addr_list = [{ ...onePort(rank_id)[0], ports: [rank_id === 11 ? '0/9' : '0/0'] }];
    const level = { net_layer: 0, net_instance_id: Math.floor(rank_id / 3), rank_addr_list };
    return { rank_id, local_id, device_id: 0, level_list: [level] };
  });
  const { graph } = read(
    { version: '2.0', rank_count: 12, rank_list },
    topology(range(3), [cable(0, 1)]),
  );
  const meshes = [1, 4, 7, 10].map((rank) => graph.topoInstances(0, rank)[0].ranks);
  expect(meshes).toEqual([[0, 1], [3, 4], [7, 8], [10]]);
});

describe('edges and links', () => {
  it('merge an edge that is repeated in either direction', () => {
    const edges = [cable(0, 1), cable(1, 0), cable(0, 1, { protocols: ['UBG'] })];
    const { graph } = read(machine([0, 1], onePort), topology([0, 1], edges));
    expect(graph.edges(0, 0).map(({ protocols }) => protocols)).toEqual([['UB_CTP'], ['UB_RTP']]);
  });

  it('keep an edge with an address at one end only, but make no link of it', () => {
    const edges = [cable(0, 1, { local_b_ports: ['0/9'] })];
    const { graph } = read(machine([0, 1], onePort), topology([0, 1], edges));
    expect([graph.edges(0, 1).length, graph.links(0, 0, 1).length]).toEqual([1, 0]);
  });

  const PORTS = ['0/0', '0/1', '0/2', '0/3'];
  const ports = fc.subarray(PORTS, { minLength: 1, maxLength: 3 });
  const edge = fc.record({
    link_type: fc.constantFrom('PEER2PEER', 'PEER2NET'),
    protocols: fc.subarray(['UB_CTP', 'ROCE', 'PCIE'], { minLength: 1 }),
    ends: fc.shuffledSubarray(range(5), { minLength: 2, maxLength: 2 }),
    local_a_ports: ports,
    local_b_ports: ports,
    topo_instance_id: fc.nat(1),
  });
  const address = fc.record({ ports, plane_id: fc.constantFrom('a', 'b') });
  const fixed = (length: number) => ({ minLength: length, maxLength: length });

  it('follow the rules of the format on random machines', () => {
    fc.assert(
      fc.property(
        fc.shuffledSubarray(range(5), { minLength: 2 }),
        fc.array(fc.array(address, fixed(2)), fixed(5)),
        fc.array(edge, { maxLength: 24, size: 'max' }),
        (localIds, drawn, drawnEdges) => {
          const edges = drawnEdges.map((e) => ({ ...e, local_a: e.ends[0], local_b: e.ends[1] }));
          const addresses = (rank: number) =>
            drawn[rank].map((a, i) => ({ ...a, addr_type: 'EID', addr: eid(2 * rank + i) }));
          const { graph } = read(machine(localIds, addresses), topology(range(5), edges));

          // The rules as the format states them, pair by pair, with no index or cache.
          const on = (rank: number, labels: string[], protocol: string): string[] => {
            const found = addresses(rank).filter((a) => a.ports.some((p) => labels.includes(p)));
            return found.length === 0 && protocol === 'PCIE' ? [''] : found.map((a) => a.addr);
          };
          const direct = (from: number, to: number): string[] =>
            edges.flatMap(({ link_type, protocols, ends, local_a_ports: a, local_b_ports: b }) => {
              const side = ends.indexOf(localIds[from]);
              if (link_type !== 'PEER2PEER' || side < 0 || ends[1 - side] !== localIds[to])
                return [];
              return protocols.flatMap((protocol) =>
                on(from, [a, b][side], protocol).flatMap((near) =>
                  on(to, [b, a][side], protocol).map((far) => `${protocol} ${near} ${far} direct`),
                ),
              );
            });
          const width = (rank: number, { ports }: Address, protocol: string): number =>
            ports.filter((port) =>
              edges.some(
                (e) =>
                  e.link_type === 'PEER2NET' &&
                  e.local_a === localIds[rank] &&
                  e.protocols.includes(protocol) &&
                  e.local_a_ports.includes(port),
              ),
            ).length;
          const switched = (from: number, to: number): string[] =>
            ['UB_CTP', 'ROCE', 'PCIE'].flatMap((protocol) =>
              addresses(from).flatMap((near) =>
                addresses(to)
                  .filter((far) => far.plane_id === near.plane_id)
                  .filter((far) => width(to, far, protocol) > 0)
                  .filter((far) => width(to, far, protocol) === width(from, near, protocol))
                  .map((far) => `${protocol} ${near.addr} ${far.addr} ${near.plane_id}`),
              ),
            );

          for (const from of range(graph.size)) {
            for (const to of range(from)) {
              const found = (layer: number) => new Set(graph.links(layer, from, to).map(linkText));
              expect(found(0)).toEqual(new Set([...direct(from, to), ...switched(from, to)]));
              expect(found(1)).toEqual(new Set(switched(from, to)));
            }
          }
          expectConsistent(graph);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });
});
