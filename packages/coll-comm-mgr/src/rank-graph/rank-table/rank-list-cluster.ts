import { LayeredGraph } from '../graph.js';
import { closLayer, meshLayer } from '../layers.js';
import { groupBy, groupRanks, type Layer, type Uplink } from '../model.js';
import { generatedInterface, GENERATED_MESH_PORTS } from '../topo-addr-info/generated-eid.js';
import { FileWiring, type LayerMembers } from './file-wiring.js';
import type { Address, Level, RankEntry } from './rank-list.js';
import { tableRank } from './server-cluster.js';
import { DEFAULT_PORT, fingerprintOf, type Cluster, type TableRank } from './table.js';
import type { Topology } from './topology-file.js';

const NO_BACKUPS: readonly string[] = [];

/** The cluster of a 2.0 table. `entries` is by rank. */
export function rankListCluster(
  entries: readonly RankEntry[],
  topology: Topology | undefined,
  isDetourOn = false,
): Cluster {
  const wiring = topology && new FileWiring(topology);
  const layers: Layer[] = [];
  // Above layer 0 an instance's name says nothing; its lowest rank stands for it.
  const lowestRanks: Map<string, number>[] = [];
  for (let id = 0; id < 8; id++) {
    const levels = entries.map((entry) => entry.levels.find(({ layer }) => layer === id));
    const instances = groupRanks(entries.length, (rank) => levels[rank]?.instanceId);
    lowestRanks.push(new Map(instances.map(([rank]) => [levels[rank]!.instanceId, rank])));
    if (instances.length === 0) continue;
    const members: LayerMembers = {
      id,
      instances,
      localIdOf: (rank) => entries[rank].localId,
      addressesOf: (rank) => levels[rank]!.addresses,
    };
    layers.push(wiring?.layer(members) ?? assumedLayer(members, (rank) => levels[rank]!.isClos));
  }

  const quote = memoized(JSON.stringify);
  const levelFacts = ({ layer, instanceId, isClos, addresses }: Level): string => {
    const instance = layer === 0 ? quote(instanceId) : lowestRanks[layer].get(instanceId);
    let facts = `;${layer} ${instance} ${isClos}`;
    for (const { address, plane, ports, backups = NO_BACKUPS } of addresses) {
      facts += ` ${address}${quote(plane)}${quote(ports)}${backups.join()}`;
    }
    return facts;
  };
  return {
    graph: new LayeredGraph(entries.length, layers),
    ranks: entries.map(rankOf),
    fingerprint: fingerprintOf(
      entries,
      ({ localId, replacedLocalId, deviceId, devicePort, hostPort, control, levels }) =>
        JSON.stringify([localId, replacedLocalId, deviceId, devicePort, hostPort, control]) +
        levels.map(levelFacts).join(''),
      [isDetourOn, topology?.edges.filter((edge) => wiring!.used.has(edge))],
    ),
  };
}

function memoized(compute: (value: unknown) => string): (value: unknown) => string {
  const known = new Map<unknown, string>();
  return (value) => known.get(value) ?? known.set(value, compute(value)).get(value)!;
}

function rankOf({ levels, deviceId, hostPort, control }: RankEntry): TableRank {
  const reachable = control?.addressType === 'EID' ? undefined : control;
  return tableRank({
    serverId: levels[0].instanceId,
    deviceId,
    hostIp: reachable?.address,
    // The format allows 65536, which is no port.
    hostPort: reachable && reachable.port <= 65535 ? reachable.port : hostPort,
  });
}

/** With no topology file: each address of a CLOS joins its plane, and the rest are full meshes. */
function assumedLayer(members: LayerMembers, isClos: (rank: number) => boolean): Layer {
  const uplinks = (rank: number): Uplink[] =>
    isClos(rank) ? members.addressesOf(rank).map(assumedUplink) : [];
  const switched = closLayer(members.id, members.instances, uplinks);
  if (members.id > 0) return switched;
  const mesh = meshLayer(members.instances, GENERATED_MESH_PORTS);
  return {
    id: 0,
    instances: members.instances.map(([rank], i) => (isClos(rank) ? switched : mesh).instances[i]),
    wiring: { uplinks, cables: (from, to) => (isClos(from) ? [] : mesh.wiring.cables(from, to)) },
  };
}

function assumedUplink({ addressType, address, plane, ports }: Address): Uplink {
  const position = ports.includes('d2h') ? 'HOST' : 'DEVICE';
  return {
    protocols: [addressType === 'EID' ? 'UB_CTP' : 'ROCE'],
    near: { addressType, address, position, plane, ports },
  };
}

/** The machine that a topology file describes, with a rank on every peer and generated EIDs. */
export function wholeMachine({ peers, edges, layerHints }: Topology): RankEntry[] {
  return peers.map((localId) => {
    const ends = edges.flatMap((edge) => {
      const end = [edge.a, edge.b].find((candidate) => candidate?.localId === localId);
      return end ? [{ ports: end.ports, layer: edge.b ? 0 : (layerHints.get(edge) ?? 1) }] : [];
    });
    const byLayer = groupBy(ends, ({ layer }) => layer);
    const layers = [...new Set([0, ...byLayer.keys()])].sort((a, b) => a - b);
    const levels = layers.map((layer): Level => {
      const portSets = groupBy(byLayer.get(layer) ?? [], ({ ports }) => JSON.stringify(ports));
      const addresses = [...portSets.values()].map(([{ ports }], index): Address => {
        const { address, plane } = generatedInterface(layer, localId, index);
        return { addressType: 'EID', address, plane, ports };
      });
      return { layer, instanceId: 'machine', isClos: layer > 0, addresses };
    });
    return { localId, deviceId: localId, devicePort: DEFAULT_PORT, levels };
  });
}
