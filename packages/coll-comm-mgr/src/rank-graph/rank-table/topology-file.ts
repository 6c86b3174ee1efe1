import type { Protocol } from '@hcomm/plugin-api';
import type { Interface } from '../model.js';
import { MAX_UINT32, type Fields } from './fields.js';
import { byText } from './table.js';
import { Unique } from './unique.js';

export const SPARE_LOCAL_ID = 64;
export const SERVER_SHAPES = ['1DMESH', '2DMESH', 'A3_SERVER', 'A2_AX_SERVER'] as const;

// prettier-ignore
const PROTOCOLS: readonly Protocol[] =
  ['UB_CTP', 'UB_TP', 'UB_MEM', 'UB_RTP', 'UBOE', 'ROCE', 'HCCS', 'PCIE', 'TCP'];
const PROTOCOL_ALIASES = { UBG: 'UB_RTP', RDMA: 'ROCE' } as const;

export interface EdgeEnd {
  readonly localId: number;
  readonly ports: readonly string[];
}

/** An edge of one machine or rack. */
export interface TopoEdge {
  readonly a: EdgeEnd;
  /** The end with the higher local id; none on an edge to a switch. */
  readonly b?: EdgeEnd;
  readonly protocols: readonly Protocol[];
  readonly topoType: 'CLOS' | (typeof SERVER_SHAPES)[number];
  readonly topoId: number;
  readonly position: Interface['position'];
}

export interface Topology {
  /** Local ids, ascending. */
  readonly peers: readonly number[];
  /** Without repeats, in an order that does not depend on the file's. */
  readonly edges: readonly TopoEdge[];
  /** Each edge's `net_layer`, where it has one. A rank table's addresses overrule it. */
  readonly layerHints: ReadonlyMap<TopoEdge, number>;
}

export function readTopology(top: Fields): Topology {
  const ids = new Unique<number>('local_id');
  const peers = top
    .objects('peer_list', 1, SPARE_LOCAL_ID + 1)
    .map((peer) => ids.claim(peer, peer.integer('local_id', 0, SPARE_LOCAL_ID)))
    .sort((a, b) => a - b);
  top.count('peer_count', peers.length, 'peers in peer_list');

  const entries = top.objects('edge_list', 0);
  top.count('edge_count', entries.length, 'edges in edge_list');
  const edges = new Map<string, TopoEdge>();
  const layerHints = new Map<TopoEdge, number>();
  for (const entry of entries) {
    const edge = readEdge(entry, peers);
    edges.set(JSON.stringify(edge), edge);
    const hint = entry.get('net_layer');
    const digit = typeof hint === 'number' || typeof hint === 'string' ? String(hint) : '';
    if (/^[0-7]$/.test(digit)) layerHints.set(edge, Number(digit));
  }
  return { peers, edges: [...edges.keys()].sort(byText).map((key) => edges.get(key)!), layerHints };
}

function readEdge(entry: Fields, peers: readonly number[]): TopoEdge {
  const readEnd = (key: string): EdgeEnd => {
    const localId = entry.integer(key, 0, MAX_UINT32);
    if (!peers.includes(localId)) entry.refuse(key, 'the local_id of a peer in peer_list');
    return { localId, ports: readPorts(entry, `${key}_ports`, 64) };
  };
  const isCable = entry.keyword('link_type', ['PEER2PEER', 'PEER2NET']) === 'PEER2PEER';
  const ends = (isCable ? ['local_a', 'local_b'] : ['local_a']).map(readEnd);
  if (ends[0].localId === ends[1]?.localId) entry.refuse('local_b', 'a peer other than local_a');
  const [a, b] = ends.sort((x, y) => x.localId - y.localId);

  const protocols = entry.list('protocols', 1, Infinity, (list, index) =>
    list.keyword(index, PROTOCOLS, PROTOCOL_ALIASES),
  );
  return {
    a,
    b,
    protocols: Object.freeze(PROTOCOLS.filter((protocol) => protocols.includes(protocol))),
    topoType: entry.isSet('topo_type')
      ? entry.keyword('topo_type', ['CLOS', ...SERVER_SHAPES])
      : 'CLOS',
    topoId: entry.has('topo_instance_id') ? entry.integer('topo_instance_id', 0, MAX_UINT32) : 0,
    position: entry.isSet('position') ? entry.keyword('position', ['DEVICE', 'HOST']) : 'DEVICE',
  };
}

/** A set of port labels, sorted. Labels match in any letter case, so they are kept in lower case. */
export function readPorts(owner: Fields, key: string, max: number): readonly string[] {
  const labels = owner.list(key, 1, max, readLabel);
  return Object.freeze(labels.length > 1 ? [...new Set(labels)].sort(byText) : labels);
}

const readLabel = (list: Fields, index: number): string =>
  list.text(index, 1, 32).trim().toLowerCase();
