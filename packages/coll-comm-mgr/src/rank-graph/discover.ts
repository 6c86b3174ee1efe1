import { HcclError, type RankGraph } from '@hcomm/plugin-api';
import { withoutLost } from '../common/planes.js';
import { LayeredGraph } from './graph.js';
import { closLayer, ipInterface, meshLayer } from './layers.js';
import { groupRanks } from './model.js';
import { GENERATED_MESH_PORTS } from './topo-addr-info/generated-eid.js';

/** What a rank says about itself when it joins. */
export interface DiscoveredMember {
  readonly hostId: string;
  /** One IP per plane. */
  readonly addresses: readonly string[];
}

/** The graph of a live job: a full mesh per host and, over several hosts, a fabric per plane. */
export function discoverRankGraph(
  members: readonly DiscoveredMember[],
  lostPlanes: readonly number[] = [],
): RankGraph {
  const size = members.length;
  if (size === 0) throw new HcclError('HCCL_E_PARA', 'A rank graph needs at least one member.');
  const hosts = groupRanks(size, (rank) => members[rank].hostId);
  const layers = [meshLayer(hosts, GENERATED_MESH_PORTS)];
  if (hosts.length > 1) {
    const ips = members.map(({ addresses }) => (addresses.length > 0 ? [...addresses] : ['']));
    layers.push(
      closLayer(1, [[...members.keys()]], (rank) =>
        withoutLost([...ips[rank].keys()], Number, lostPlanes).map((plane) => ({
          protocols: ['TCP'],
          near: ipInterface(ips[rank][plane], plane, 'HOST'),
        })),
      ),
    );
  }
  return new LayeredGraph(size, layers);
}
