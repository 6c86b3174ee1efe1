import { availableParallelism, hostname } from 'node:os';
import { discoverRankGraph, planeAddresses } from '@hcomm/coll-comm-mgr/internal';
import { printable } from '@hcomm/plugin-api';
import type { Described } from './report.js';

/** The graph that a job of `size` ranks would discover here. */
export function describeThisHost(size = availableParallelism()): Described {
  const { env } = process;
  const hostId = env.HCCL_HOST_ID || hostname();
  const addresses =
    planeAddresses({
      ifIp: env.HCCL_IF_IP,
      socketIfname: env.HCCL_SOCKET_IFNAME,
      socketFamily: socketFamily(env.HCCL_SOCKET_FAMILY),
    }) ?? [];
  return {
    source: hostId,
    format: 'live',
    graph: discoverRankGraph(Array.from({ length: size }, () => ({ hostId, addresses }))),
    ranks: Array.from({ length: size }, (_, deviceId) => ({ serverId: hostId, deviceId })),
    planeAddresses: addresses,
    notes:
      addresses.length > 0
        ? []
        : [
            'Across hosts, a rank uses one plane: the address that reaches the root. ' +
              'Set HCCL_SOCKET_IFNAME to pick interfaces, one plane each.',
          ],
  };
}

function socketFamily(value = ''): 'AF_INET' | 'AF_INET6' | undefined {
  const family = value.trim().toUpperCase();
  if (family === '') return undefined;
  if (family === 'AF_INET' || family === 'AF_INET6') return family;
  throw new Error(`HCCL_SOCKET_FAMILY is "${printable(value)}"; expected AF_INET or AF_INET6.`);
}
