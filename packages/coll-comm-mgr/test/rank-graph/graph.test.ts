import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { discoverRankGraph } from '../../src/rank-graph/discover.js';
import { syntheticRankGraph } from '../../src/rank-graph/synthetic.js';
import { expectConsistent, linkText, range } from './invariants.js';

const member = (hostId: string, ...addresses: string[]) => ({ hostId, addresses });

describe('live discovery', () => {
  it('gives a host of 8 its 28 cables, with an address at each end', () => {
    const graph = discoverRankGraph(range(8).map(() => member('a', '127.0.0.1')));
    const addresses = range(8).flatMap((rank) => graph.endpoints(0, rank).map((e) => e.address));
    expect(graph.layers).toEqual([0]);
    expect(graph.topoType(0, 3)).toBe('FULL_MESH');
    expect(range(8).flatMap((rank) => graph.edges(0, rank))).toHaveLength(2 * 28);
    expect(new Set(addresses).size).toBe(2 * 28);
    for (const address of addresses) expect(address).toMatch(/^[0-9a-f]{32}$/);
    expectConsistent(graph);
  });

  it('groups interleaved ranks by host and links them on the planes that both have', () => {
    const graph = discoverRankGraph([
      member('b', '127.0.1.1', '::1'),
      member('a', '127.0.2.1'),
      member('b', '127.0.1.1', '::1'),
      member('c', '127.0.3.1', '127.1.3.1'),
    ]);
    expect(graph.instances(0)).toEqual([[0, 2], [1], [3]]);
    expect(graph.links(0, 0, 1)).toEqual([]);
    expect(graph.links(1, 0, 1).map(linkText)).toEqual(['TCP 127.0.1.1 127.0.2.1 0']);
    expect(graph.links(1, 0, 3).map(linkText)).toEqual([
      'TCP 127.0.1.1 127.0.3.1 0',
      'TCP ::1 127.1.3.1 1',
    ]);
    expect(graph.endpoints(1, 0).map((end) => end.addressType)).toEqual(['IPV4', 'IPV6']);
    expect(graph.fabrics(1, 1).map(({ ranks }) => ranks)).toEqual([range(4), [0, 2, 3]]);
    expectConsistent(graph);
  });

  it('answers for 65,536 ranks on one host, which have two billion edges', () => {
    const graph = discoverRankGraph(range(65536).map(() => member('a')));
    expect(graph.links(0, 65535, 1)).toHaveLength(1);
    expect(graph.subgraph([65535, 7]).instances(0)).toEqual([[0, 1]]);
  });
});

describe('synthetic clusters', () => {
  it('nests layers and leaves out one that joins nothing', () => {
    const graph = syntheticRankGraph([[2, 1], [3]], { planes: 2 });
    expect(graph.layers.map((layer) => graph.instanceSizes(layer))).toEqual([
      [2, 1, 3],
      [3, 3],
      [6],
    ]);
    expect(graph.links(2, 0, 5).map((link) => link.fabric?.plane)).toEqual(['0', '1']);
    expect(syntheticRankGraph([[2], [2]]).layers).toEqual([0, 1]);
    expectConsistent(graph);
  });

  it.each([
    ['ring', [1, 5], 'RING'],
    [{ rows: 2, columns: 3 }, [1, 2, 3], 'CUSTOM'],
  ] as const)('cables a host as %j', (wiring, neighbours, type) => {
    const graph = syntheticRankGraph([6], { wiring });
    expect(range(6).filter((peer) => graph.links(0, 0, peer).length > 0)).toEqual(neighbours);
    expect(graph.topoType(0, 0)).toBe(type);
    expectConsistent(graph);
  });

  it.each([
    [[], {}, /shape is \[\]/],
    [[2, 0], {}, /lists of host sizes/],
    [[2, [2]], {}, /equally deep/],
    [[2 ** 30], {}, /at most 1048576 ranks/],
    [[2], { planes: 0 }, /planes is 0/],
    [[5], { wiring: { rows: 2, columns: 2 } }, /a host's 5 ranks/],
  ])('refuses %j with %j', (shape, options, message) => {
    expect(() => syntheticRankGraph(shape, options)).toThrow(message);
  });
});

describe('queries', () => {
  const graph = syntheticRankGraph([2, 2]);

  it('refuse a rank that does not exist, and find nothing in a layer that does not', () => {
    for (const rank of [-1, 4, 0.5, NaN]) {
      expect(() => graph.links(0, 0, rank)).toThrow(/expected 0 to 3/);
      expect(() => graph.ranksOf(0, rank)).toThrow(/expected 0 to 3/);
    }
    expect([graph.instances(5), graph.ranksOf(5, 0), graph.links(5, 0, 1)]).toEqual([[], [], []]);
  });

  it('give out nothing that could change the graph', () => {
    const [topo] = graph.topoInstances(0, 0);
    const [fabric] = graph.fabrics(1, 0);
    const shared = [graph.layers, graph.instances(0), graph.ranksOf(0, 0), topo, topo.ranks];
    for (const value of [...shared, fabric, fabric.ranks]) expect(value).toSatisfy(Object.isFrozen);
  });
});

describe('subgraph', () => {
  it('keeps exactly the links of the chosen ranks, at any depth', () => {
    const wiring = fc.constantFrom('full-mesh', 'ring', { rows: 2, columns: 3 });
    const chosen = fc.shuffledSubarray(range(18), { minLength: 1 });
    fc.assert(
      fc.property(wiring, chosen, (wiring, ranks) => {
        const whole = syntheticRankGraph([[6, 6], [6]], { wiring, planes: 2 });
        const once = whole.subgraph(ranks);
        const twice = once.subgraph(range(ranks.length).reverse());
        const allLinks = (graph: typeof whole, of: number[]): string[][] =>
          whole.layers.flatMap((layer) =>
            of.flatMap((a) => of.map((b) => graph.links(layer, a, b).map(linkText))),
          );
        expect(allLinks(once, range(ranks.length))).toEqual(allLinks(whole, ranks));
        expect(allLinks(twice, range(ranks.length).reverse())).toEqual(allLinks(whole, ranks));
        expectConsistent(once);
        expectConsistent(twice);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('follows the cables of a renumbered ring, and splits a broken one', () => {
    const ring = syntheticRankGraph([4], { wiring: 'ring' });
    expect(ring.subgraph([0, 2, 1, 3]).topoInstances(0, 0)).toMatchObject([
      { type: 'RING', ranks: [0, 2, 1, 3] },
    ]);
    expect(
      ring
        .subgraph([0, 1, 2])
        .topoInstances(0, 1)
        .map(({ ranks }) => ranks),
    ).toEqual([
      [0, 1],
      [1, 2],
    ]);
  });

  it('refuses no ranks, and a rank twice', () => {
    expect(() => syntheticRankGraph([4]).subgraph([])).toThrow(/at least one/);
    expect(() => syntheticRankGraph([4]).subgraph([1, 1])).toThrow(/rank 1 twice/);
  });
});
