import type { RankTable, TableFormat, TableRank } from '@hcomm/coll-comm-mgr/rank-table';
import type { GraphEndpoint, Protocol, RankGraph, TopoInstance, TopoType } from '@hcomm/plugin-api';

/** A cluster, from a file or from live discovery. */
export interface Described extends Pick<RankTable, 'graph' | 'ranks' | 'notes'> {
  /** The file, or this host's id. */
  readonly source: string;
  readonly format: TableFormat | 'live';
  readonly fingerprint?: string;
  readonly planeAddresses?: readonly string[];
}

export interface InstanceReport {
  readonly type: TopoType | 'CUSTOM';
  readonly meshEdges: number;
  readonly protocols: readonly Protocol[];
  readonly topoInstances: readonly TopoInstance[];
  readonly fabrics: readonly { readonly plane: string; readonly ranks: readonly number[] }[];
  readonly endpoints?: readonly GraphEndpoint[];
}

export interface LayerReport {
  readonly id: number;
  readonly instances: readonly (readonly number[])[];
  readonly meshEdges: number;
  /** One for each of `instances`. */
  readonly details: readonly InstanceReport[];
}

/** What `hccl topo --json` prints. */
export interface TopoReport extends Omit<Described, 'graph' | 'ranks'> {
  readonly ranks: number;
  readonly layers: readonly LayerReport[];
  /** By rank. */
  readonly members: readonly TableRank[];
}

export function topoReport(
  { graph, ranks, ...rest }: Described,
  withEndpoints = false,
): TopoReport {
  const layers = graph.layers.map((id): LayerReport => {
    const instances = graph.instances(id);
    const details = instances.map((members) => ({
      ...instanceReport(graph, id, members),
      ...(withEndpoints && { endpoints: members.flatMap((rank) => graph.endpoints(id, rank)) }),
    }));
    const meshEdges = details.reduce((sum, detail) => sum + detail.meshEdges, 0);
    return { id, instances, meshEdges, details };
  });
  return { ranks: graph.size, layers, members: ranks, ...rest };
}

function instanceReport(graph: RankGraph, layer: number, ranks: readonly number[]): InstanceReport {
  const type = graph.topoType(layer, ranks[0]);
  // All ranks of a full mesh are wired alike, and a large one has too many edges to visit.
  const visited = type === 'FULL_MESH' ? ranks.slice(0, 1) : ranks;
  const protocols = new Set<Protocol>();
  let cableEnds = 0;
  for (const rank of visited) {
    for (const edge of graph.edges(layer, rank)) {
      if (edge.b.kind === 'rank') cableEnds++;
      for (const protocol of edge.protocols) protocols.add(protocol);
    }
  }
  const topos = new Set(ranks.flatMap((rank) => graph.topoInstances(layer, rank)));
  return {
    type,
    meshEdges: (cableEnds * (ranks.length / visited.length)) / 2,
    protocols: [...protocols].sort(),
    topoInstances: [...topos].sort((a, b) => a.id - b.id),
    fabrics: graph.fabrics(layer, ranks[0]).map(({ plane, ranks }) => ({ plane, ranks })),
  };
}
