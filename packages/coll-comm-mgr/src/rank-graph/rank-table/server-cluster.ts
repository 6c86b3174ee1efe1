import { LayeredGraph } from '../graph.js';
import { closLayer, ipInterface, meshLayer, type MeshPorts } from '../layers.js';
import { groupRanks, type Uplink } from '../model.js';
import { DEFAULT_PORT, fingerprintOf, type Cluster, type TableRank } from './table.js';

/** A rank, as the formats before 2.0 describe it. */
export interface Device extends TableRank {
  /** One per plane; may be empty. */
  readonly ips: readonly string[];
  readonly podId?: string;
  readonly isOnHost?: boolean;
  readonly isTcp?: boolean;
  readonly port?: number;
  readonly vnicPort?: number;
  readonly superDeviceId?: number;
  readonly backupIp?: string;
  readonly backupPort?: number;
}

const HCCS_PORTS: MeshPorts = {
  protocol: 'HCCS',
  at: (_, port) => ({
    addressType: 'NONE',
    address: '',
    position: 'DEVICE',
    plane: '0',
    ports: [`0/${port}`],
  }),
};

/** A mesh per server, a CLOS per pod, and a CLOS over several pods. `devices` is by rank. */
export function serverCluster(devices: readonly Device[]): Cluster {
  const size = devices.length;
  const servers = groupRanks(size, (rank) => devices[rank].serverId);
  const pods = groupRanks(size, (rank) => devices[rank].podId ?? '');
  const uplinks = (rank: number): Uplink[] => uplinksOf(devices[rank]);

  const layers = [meshLayer(servers, HCCS_PORTS)];
  if (servers.length > 1) layers.push(closLayer(1, pods, uplinks));
  if (pods.length > 1) layers.push(closLayer(2, [[...devices.keys()]], uplinks));

  const podOf = new Map(pods.map((ranks, pod) => [devices[ranks[0]].podId, pod]));
  return {
    graph: new LayeredGraph(size, layers),
    ranks: devices.map(tableRank),
    fingerprint: fingerprintOf(devices, (device) =>
      JSON.stringify([
        [device.serverId, podOf.get(device.podId), device.hostIp, device.hostPort],
        [device.deviceId, device.superDeviceId, device.ips, !device.isOnHost, !device.isTcp],
        [device.port ?? DEFAULT_PORT, device.vnicPort ?? device.port ?? DEFAULT_PORT],
        [device.backupIp, device.backupPort],
      ]),
    ),
  };
}

function uplinksOf({ ips, hostIp = '', isOnHost, isTcp }: Device): Uplink[] {
  const addresses = ips.length > 0 ? ips : [isOnHost ? hostIp : ''];
  return addresses.map((ip, plane) => ({
    protocols: [isTcp ? 'TCP' : 'ROCE'],
    near: ipInterface(ip, plane, isOnHost ? 'HOST' : 'DEVICE'),
  }));
}

/** Only the public fields, and of those only the ones that are set. */
export function tableRank({ serverId, deviceId, hostIp, hostPort }: TableRank): TableRank {
  return { serverId, deviceId, ...(hostIp && { hostIp }), ...(hostPort && { hostPort }) };
}
