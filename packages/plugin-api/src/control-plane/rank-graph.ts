/** The shape of a topo instance. */
export type TopoType = 'FULL_MESH' | '1D_MESH' | 'RING' | 'CLOS';

/** The protocol that a link declares. Bytes move by shared memory or TCP whatever it says. */
export type Protocol =
  'HCCS' | 'PCIE' | 'ROCE' | 'TCP' | 'UB_CTP' | 'UB_MEM' | 'UB_RTP' | 'UB_TP' | 'UBOE';

/** A rank, or the switches of one plane. */
export type GraphNode = { readonly kind: 'rank'; readonly rank: number } | Fabric;

/** The switches of one plane within one net instance. */
export interface Fabric {
  /** Tells it from a rank in a `GraphNode`. */
  readonly kind: 'fabric';
  /** Its net layer. */
  readonly layer: number;
  /** The plane's label. */
  readonly plane: string;
  /** The ranks that are wired to it. */
  readonly ranks: readonly number[];
}

/** A rank's port: an address, a protocol and a position. */
export interface GraphEndpoint {
  /** The rank that it belongs to. */
  readonly rank: number;
  /** The kind of `address`: `NONE` if that is not known. */
  readonly addressType: 'EID' | 'IPV4' | 'IPV6' | 'NONE';
  /** An IP address or an EID. */
  readonly address: string;
  /** The protocol that it declares. */
  readonly protocol: Protocol;
  /** Whether it sits on the device or on its host. */
  readonly position: 'DEVICE' | 'HOST';
  /** Its plane's label. */
  readonly plane: string;
  /** Port labels. Their number is the endpoint's bandwidth weight. */
  readonly ports: readonly string[];
}

/** A cable: between two ranks, or from a rank to a fabric. */
export interface Edge {
  /** Its net layer. */
  readonly layer: number;
  /** One end. */
  readonly a: GraphNode;
  /** The other end. */
  readonly b: GraphNode;
  /** The protocols that it declares. */
  readonly protocols: readonly Protocol[];
}

/** A way from one rank to another: a direct edge, or two hops through a fabric. */
export interface Link {
  /** Its net layer. */
  readonly layer: number;
  /** The protocol that it declares. */
  readonly protocol: Protocol;
  /** Where it leaves the one rank. */
  readonly source: GraphEndpoint;
  /** Where it reaches the other. */
  readonly target: GraphEndpoint;
  /** The fabric that it crosses. A direct link has none. */
  readonly fabric?: Fabric;
}

/**
 * Ranks of one net instance that are wired together. In a `RING` only neighbours in `ranks` have a
 * link; in the other types every pair has one. A 2D mesh is one `1D_MESH` per row and per column.
 * A rank that is wired to no other is a `1D_MESH` by itself.
 */
export interface TopoInstance {
  /** Tells it from the others of its net instance. */
  readonly id: number;
  /** How its ranks are wired. */
  readonly type: TopoType;
  /** Its ranks. */
  readonly ranks: readonly number[];
}

/** Who is connected to whom, and how. It is immutable and the same on every rank. */
export interface RankGraph {
  /** The number of ranks. */
  readonly size: number;
  /** The net layers in use, innermost first. There may be gaps. */
  readonly layers: readonly number[];
  /** The layers that `rank` belongs to. */
  layersOf(rank: number): readonly number[];
  /** The ranks of each net instance, ascending, with instances ordered by their lowest rank. */
  instances(layer: number): readonly (readonly number[])[];
  /** The number of ranks in each of `instances(layer)`. */
  instanceSizes(layer: number): readonly number[];
  /** The ranks of `rank`'s net instance, itself included; empty if it is not in the layer. */
  ranksOf(layer: number, rank: number): readonly number[];
  /** The shape of `rank`'s net instance as a whole; `CUSTOM` if no one topo instance spans it. */
  topoType(layer: number, rank: number): TopoType | 'CUSTOM';
  /** The topo instances that `rank` belongs to. */
  topoInstances(layer: number, rank: number): readonly TopoInstance[];
  /** `rank`'s ports in the layer. */
  endpoints(layer: number, rank: number): readonly GraphEndpoint[];
  /** The fabrics of `rank`'s net instance. */
  fabrics(layer: number, rank: number): readonly Fabric[];
  /** The edges that end at `rank`. */
  edges(layer: number, rank: number): readonly Edge[];
  /** The ways from one rank to another within the layer; empty if there is none. */
  links(layer: number, from: number, to: number): readonly Link[];
  /** The graph of some ranks, renumbered in the order given. */
  subgraph(ranks: readonly number[]): RankGraph;
}
