import type { RankGraph, TopoInstance } from '@hcomm/plugin-api';

/** A host's ranks in the order of their wiring. */
export interface Host {
  /** Round the ring, or row by row in a 2D mesh. */
  readonly ranks: readonly number[];
  /** How its ranks are linked. */
  readonly wiring: 'mesh' | '2d-mesh' | 'ring' | 'other';
  /** Ranks per row. Only a 2D mesh has several rows. */
  readonly columns: number;
}

/** The hosts of a graph, by lowest rank. A rank outside layer 0 is a host of its own. */
export function hostsOf(graph: RankGraph): Host[] {
  const hosts: Host[] = [];
  for (let rank = 0; rank < graph.size; rank++) {
    const ranks = graph.ranksOf(0, rank);
    if (ranks.length === 0) hosts.push(describeHost(graph, [rank]));
    else if (ranks[0] === rank) hosts.push(describeHost(graph, ranks));
  }
  return hosts;
}

function describeHost(graph: RankGraph, ranks: readonly number[]): Host {
  const columns = ranks.length;
  if (areMeshed(graph, ranks, [0])) return { ranks, wiring: 'mesh', columns };

  const topos = graph.topoInstances(0, ranks[0]);
  const ring = topos.find((topo) => topo.ranks.length === ranks.length);
  if (ring) return { ranks: ring.ranks, wiring: 'ring', columns };

  const rows = rowsOf(graph, ranks);
  if (rows) return { ranks: rows.flat(), wiring: '2d-mesh', columns: rows[0].length };
  return { ranks, wiring: areMeshed(graph, ranks) ? 'mesh' : 'other', columns };
}

/** The rows of a complete 2D mesh, with the ranks of one column at one index. */
function rowsOf(graph: RankGraph, ranks: readonly number[]): number[][] | undefined {
  const linesAt = (rank: number): readonly TopoInstance[] => graph.topoInstances(0, rank);
  if (!ranks.every((rank) => linesAt(rank).length === 2 && linesAt(rank).every(isMesh))) {
    return undefined;
  }
  const crossing = (line: TopoInstance, rank: number): readonly number[] =>
    linesAt(rank).find(({ id }) => id !== line.id)?.ranks ?? [];

  const [firstRow, firstColumn] = linesAt(ranks[0]);
  const columns = firstRow.ranks.map((top) => crossing(firstRow, top));
  const rows = firstColumn.ranks.map((left) => {
    const row = crossing(firstColumn, left);
    return columns.flatMap((column) => column.filter((rank) => row.includes(rank)));
  });
  const complete =
    rows.every((row) => row.length === columns.length) &&
    rows.length * columns.length === ranks.length &&
    new Set(rows.flat()).size === ranks.length;
  return complete ? rows : undefined;
}

/** Whether every pair of `ranks` has a link, because one topo instance holds them all. */
export function areMeshed(
  graph: RankGraph,
  ranks: readonly number[],
  layers = graph.layers,
): boolean {
  const spans = (layer: number, topo: TopoInstance): boolean =>
    ranks.every(
      (rank) =>
        graph.ranksOf(layer, rank)[0] === graph.ranksOf(layer, ranks[0])[0] &&
        graph.topoInstances(layer, rank).some(({ id }) => id === topo.id),
    );
  return (
    ranks.length === 1 ||
    layers.some((layer) =>
      graph.topoInstances(layer, ranks[0]).some((topo) => isMesh(topo) && spans(layer, topo)),
    )
  );
}

function isMesh({ type, ranks }: TopoInstance): boolean {
  return type !== 'RING' || ranks.length <= 3;
}
