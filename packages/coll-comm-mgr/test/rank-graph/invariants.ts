import type { Link, RankGraph } from '@hcomm/plugin-api';
import { expect } from 'vitest';

export const range = (count: number): number[] => [...Array(count).keys()];

export const linkText = ({ protocol, source, target, fabric }: Link): string =>
  `${protocol} ${source.address} ${target.address} ${fabric?.plane ?? 'direct'}`;

/** Checks what `RankGraph` promises of every graph, by asking every query about every rank. */
export function expectConsistent(graph: RankGraph): void {
  const faults: string[] = [];
  for (const layer of graph.layers) {
    const instances = graph.instances(layer);
    expect(graph.instanceSizes(layer)).toEqual(instances.map(({ length }) => length));
    const sorted = instances.map((ranks) => ranks.toSorted((a, b) => a - b));
    expect(instances).toEqual(sorted.sort((a, b) => a[0] - b[0]));
    for (const rank of range(graph.size)) {
      const found = rankFaults(graph, layer, rank);
      faults.push(...found.map((fault) => `layer ${layer}, rank ${rank}: ${fault}`));
    }
  }
  expect(faults).toEqual([]);
}

function rankFaults(graph: RankGraph, layer: number, rank: number): string[] {
  const faults: string[] = [];
  const check = (holds: boolean, what: string): void => void (holds || faults.push(what));
  const own = graph.instances(layer).find((ranks) => ranks.includes(rank)) ?? [];
  const topos = graph.topoInstances(layer, rank);
  const isLinked = (peer: number): boolean => graph.links(layer, rank, peer).length > 0;
  check(graph.ranksOf(layer, rank).join() === own.join(), 'ranksOf');
  check(graph.layersOf(rank).includes(layer) === own.length > 0, 'layersOf');
  check(topos.length > 0 === own.length > 0, 'a member has a topo instance');
  check(new Set(topos.map(({ id }) => id)).size === topos.length, 'topo ids differ');

  const spanning = topos.filter(({ ranks }) => ranks.length === own.length).map(({ type }) => type);
  check(graph.topoType(layer, rank) === (spanning[0] ?? 'CUSTOM'), 'topoType');
  for (const { type, ranks } of topos) {
    const next = ranks[(ranks.indexOf(rank) + 1) % ranks.length];
    const peers = type === 'RING' ? [next] : ranks.filter((peer) => peer !== rank);
    check(ranks.includes(rank) && peers.every(isLinked), `${type} ${ranks.join()} lacks a link`);
    check(ranks.length > 1 || type === '1D_MESH', 'a lone rank is a 1D mesh');
  }

  const endpoints = graph.endpoints(layer, rank).map((end) => `${end.protocol} ${end.address}`);
  const edges = graph.edges(layer, rank);
  for (const peer of range(graph.size)) {
    const links = graph.links(layer, rank, peer);
    const back = graph
      .links(layer, peer, rank)
      .map((link) => linkText({ ...link, source: link.target, target: link.source }));
    check(links.map(linkText).sort().join() === back.sort().join(), `links to ${peer} are one-way`);
    check(links.length === 0 || (peer !== rank && own.includes(peer)), `stray link to ${peer}`);
    for (const { protocol, source, target, fabric } of links) {
      check(source.rank === rank && target.rank === peer, 'ends of a link');
      check(endpoints.includes(`${protocol} ${source.address}`), 'a link starts at an endpoint');
      const onEdge = edges.some(({ b }) => (b.kind === 'rank' ? b.rank === peer : b === fabric));
      check(onEdge, 'a link runs on an edge');
      check(!fabric || (fabric.ranks.includes(rank) && fabric.ranks.includes(peer)), 'fabric');
    }
  }
  return faults;
}
