/** The shape of a topo instance. */
export type TopoType = 'FULL_MESH' | '1D_MESH' | 'RING' | 'CLOS';

/** The protocol that a link declares. Bytes move by shared memory or TCP whatever it says. */
export type Protocol =
  'HCCS' | 'PCIE' | 'ROCE' | 'TCP' | 'UB_CTP' | 'UB_MEM' | 'UB_RTP' | 'UB_TP' | 'UBOE';

/** A rank, or the switches of one plane. */
export type GraphNode = { readonly kind: 'rank'; readonly rank: number } | Fabric;

/** The switches of one plane within one net instance. */
export interface Fabric {
  readonly kind: 'fabric';
  readonly layer: number;
  readonly plane: string;
  readonly ranks: readonly number[];
}

/** A rank's port: an address, a protocol and a position. */
export interface GraphEndpoint {
  readonly rank: number;
  readonly addressType: 'EID' | 'IPV4' | 'IPV6' | 'NONE';
  readonly address: string;
  readonly protocol: Protocol;
  readonly position: 'DEVICE' | 'HOST';
  readonly plane: string;
  /** Port labels. Their number is the endpoint's bandwidth weight. */
  readonly ports: readonly string[];
}

/** A cable: between two ranks, or from a rank to a fabric. */
export interface Edge {
  readonly layer: number;
  readonly a: GraphNode;
  readonly b: GraphNode;
  readonly protocols: readonly Protocol[];
}

/** A way from one rank to another: a direct edge, or two hops through a fabric. */
export interface Link {
  readonly layer: number;
  readonly protocol: Protocol;
  readonly source: GraphEndpoint;
  readonly target: GraphEndpoint;
  readonly fabric?: Fabric;
}

/**
 * Ranks of one net instance that are wired together. In a `RING` only neighbours in `ranks` have a
 * link; in the other types every pair has one. A 2D mesh is one `1D_MESH` per row and per column.
 * A rank that is wired to no other is a `1D_MESH` by itself.
 */
export interface TopoInstance {
  readonly id: number;
  readonly type: TopoType;
  readonly ranks: readonly number[];
}

/** Who is connected to whom, and how. It is immutable and the same on every rank. */
export interface RankGraph {
  readonly size: number;
  /** The net layers in use, innermost first. There may be gaps. */
  readonly layers: readonly number[];
  /** The layers that `rank` belongs to. */
  layersOf(rank: number): readonly number[];
  /** The ranks of each net instance, ascending, with instances ordered by their lowest rank. */
  instances(layer: number): readonly (readonly number[])[];
  instanceSizes(layer: number): readonly number[];
  /** The ranks of `rank`'s net instance, itself included; empty if it is not in the layer. */
  ranksOf(layer: number, rank: number): readonly number[];
  /** The shape of `rank`'s net instance as a whole; `CUSTOM` if no one topo instance spans it. */
  topoType(layer: number, rank: number): TopoType | 'CUSTOM';
  /** The topo instances that `rank` belongs to. */
  topoInstances(layer: number, rank: number): readonly TopoInstance[];
  endpoints(layer: number, rank: number): readonly GraphEndpoint[];
  /** The fabrics of `rank`'s net instance. */
  fabrics(layer: number, rank: number): readonly Fabric[];
  /** The edges that end at `rank`. */
  edges(layer: number, rank: number): readonly Edge[];
  links(layer: number, from: number, to: number): readonly Link[];
  /** The graph of some ranks, renumbered in the order given. */
  subgraph(ranks: readonly number[]): RankGraph;
}
