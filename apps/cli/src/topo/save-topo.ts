import { hostname, networkInterfaces } from 'node:os';
import { broadcastObject, type Communicator, gatherObject, init } from '@hccl/ops';
import { rdmaPortsOf } from '@hcomm/base-comm/internal';
import { readConfig } from '@hcomm/coll-comm-mgr/internal';
import type { GraphEndpoint, RankGraph } from '@hcomm/plugin-api';
import { formatRate, formatSeconds } from '../figures.js';
import { checkOutput, writeOutput } from '../output-file.js';
import { counted } from '../phrases.js';
import { startRanks } from '../start-ranks.js';
import { printableLines } from '../terminal.js';
import { measureLayers, type Speed } from './measure-layers.js';
import type { TopoFlags } from './show-topo.js';

/** What only a rank itself knows. */
interface Whereabouts {
  readonly host: string;
  /** The RDMA port, or else the interface, of each of its addresses. */
  readonly ports: Readonly<Record<string, string>>;
}

/** The format has this many values of `local_id`, and one for a spare. */
const MOST_RANKS_PER_HOST = 64;
/** Where the ranks of the saved table meet, unless MASTER_PORT says otherwise. */
const LISTEN_PORT = 29500;

/** Every rank of a job runs this, and rank 0 writes the table. */
export async function saveTopo(path: string, flags: TopoFlags): Promise<void> {
  if (flags.ranks !== undefined && !flags.asRank) {
    checkOutput(path);
    return startRanks(flags.ranks);
  }
  const comm = await init();
  try {
    const problem = await broadcastObject(comm, comm.rank === 0 ? problemWith(path, comm) : '');
    if (problem) throw new Error(problem);
    const ranks = await gatherObject(comm, whereaboutsOf(comm), { root: 0 });
    const speeds = flags.measure ? await measureLayers(comm) : new Map<number, Speed>();
    if (!ranks) return;
    writeOutput(path, [`${JSON.stringify(tableOf(comm.rankGraph, ranks, speeds), null, 2)}\n`]);
    for (const [layer, { bytesPerSecond, latencySeconds }] of speeds) {
      console.log(
        `Layer ${layer}: ${formatRate(bytesPerSecond)}, ${formatSeconds(latencySeconds)}`,
      );
    }
    const hosts = counted(comm.rankGraph.instances(0).length, 'host');
    console.log(printableLines(`Saved ${counted(comm.size, 'rank')} on ${hosts} in ${path}.`));
  } finally {
    await comm.destroy();
  }
}

function problemWith(path: string, { rankGraph }: Communicator): string {
  try {
    checkOutput(path);
  } catch (error) {
    return (error as Error).message;
  }
  if (rankGraph.instanceSizes(0).every((size) => size <= MOST_RANKS_PER_HOST)) return '';
  return `A rank table 2.0 holds up to ${MOST_RANKS_PER_HOST} ranks on a host. Start fewer on each.`;
}

/** One for each address and plane, whatever protocols it has. */
function addressesOf(graph: RankGraph, layer: number, rank: number): GraphEndpoint[] {
  const known = layer > 0 ? graph.endpoints(layer, rank) : [];
  const byKey = new Map(known.map((each) => [`${each.address} ${each.plane}`, each]));
  return [...byKey.values()].filter(({ addressType }) => addressType !== 'NONE');
}

function whereaboutsOf({ rankGraph, rank }: Communicator): Whereabouts {
  const interfaces = Object.entries(networkInterfaces()).flatMap(([name, entries = []]) =>
    entries.map(({ address }) => [address, name] as const),
  );
  const names = new Map(interfaces);
  const own = rankGraph
    .layersOf(rank)
    .flatMap((layer) => addressesOf(rankGraph, layer, rank).map(({ address }) => address))
    .filter((address) => names.has(address));
  const { channels } = readConfig(process.env);
  const rdma = channels.transports.includes('rdma') ? rdmaPortsOf(own, channels.rdma) : [];
  return {
    host: process.env.HCCL_HOST_ID || hostname(),
    ports: Object.fromEntries(own.map((address, i) => [address, rdma[i] ?? names.get(address)!])),
  };
}

function tableOf(
  graph: RankGraph,
  ranks: readonly Whereabouts[],
  speeds: ReadonlyMap<number, Speed>,
): object {
  const hostNames = graph.instances(0).map(([first]) => ranks[first].host);
  const nameOf = (layer: number, rank: number): string => {
    const [first] = graph.ranksOf(layer, rank);
    if (layer > 0) return `layer${layer}-${first}`;
    const { host } = ranks[first];
    return hostNames.indexOf(host) === hostNames.lastIndexOf(host) ? host : `${host}-${first}`;
  };
  const entryOf = ({ ports }: Whereabouts, rank: number): object => {
    const levels = graph.layersOf(rank).map((layer) => ({
      net_layer: layer,
      net_instance_id: nameOf(layer, rank),
      net_type: layer === 0 ? 'TOPO_FILE_DESC' : 'CLOS',
      rank_addr_list: addressesOf(graph, layer, rank).map((each) => ({
        addr_type: each.addressType,
        addr: each.address,
        plane_id: each.plane,
        ports:
          each.address in ports && each.ports.length === 1 ? [ports[each.address]] : each.ports,
      })),
    }));
    const reachable = levels
      .flatMap((each) => each.rank_addr_list)
      .find(({ addr }) => addr in ports);
    const slot = graph.ranksOf(0, rank).indexOf(rank);
    return {
      ...{ rank_id: rank, local_id: slot, device_id: slot },
      control_plane: reachable && {
        ...{ addr_type: reachable.addr_type, addr: reachable.addr },
        listen_port: LISTEN_PORT,
      },
      level_list: levels,
    };
  };
  const entries = ranks.map(entryOf);
  const links = graph.layers.map((layer) => ({
    net_layer: layer,
    ports: sharesPorts(graph, layer) ? 'per-host' : 'per-rank',
    bytes_per_second: speeds.get(layer)?.bytesPerSecond,
    latency_seconds: speeds.get(layer)?.latencySeconds,
  }));
  return {
    ...{ version: '2.0', status: 'completed', rank_count: entries.length },
    hccl_links: { version: 1, layers: links },
    rank_list: entries,
  };
}

/** Whether the ranks of each host have the same addresses in a layer. */
function sharesPorts(graph: RankGraph, layer: number): boolean {
  const keyOf = (rank: number): string =>
    addressesOf(graph, layer, rank)
      .map(({ address }) => address)
      .join();
  return layer > 0 && graph.instances(0).every((host) => new Set(host.map(keyOf)).size === 1);
}
