import { availableParallelism, hostname } from 'node:os';
import { discoverRankGraph } from '@hcomm/coll-comm-mgr/internal';
import { planesOfJob } from '../variables.js';
import type { Described } from './report.js';

/** The graph that a job of `size` ranks would discover here. */
export function describeThisHost(size = availableParallelism()): Described {
  const hostId = process.env.HCCL_HOST_ID || hostname();
  const addresses = planesOfJob() ?? [];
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
