import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import type { RankGraph } from '@hcomm/plugin-api';
import type { LinkSpeed, SimulateOptions } from '@hcomm/virtual';
import { readCluster } from '../cluster/cluster-file.js';
import { imaginedPods } from '../cluster/imagined-pods.js';
import { formatRate, formatSeconds } from '../figures.js';
import { counted } from '../phrases.js';
import type { SimulateFlags } from './flags.js';

/** The cluster that the flags describe. */
export interface Model {
  readonly name: string;
  readonly options: SimulateOptions;
  /** The inputs in words, defaults included. */
  readonly facts: readonly [name: string, value: string][];
}

const WITHIN_HOSTS: LinkSpeed = { bytesPerSecond: 10e9, latencySeconds: 1e-6 };
const BETWEEN_HOSTS: LinkSpeed = { bytesPerSecond: 1.25e9, latencySeconds: 25e-6 };

export function modelOf(file: string | undefined, flags: SimulateFlags): Model {
  const { graph, hasCables } = clusterOf(file, flags);
  const { link = {}, oversubscribe = {}, reduceRate, latencyPerWindow } = flags;
  for (const layer of Object.keys({ ...link, ...oversubscribe }).map(Number)) {
    if (graph.layers.includes(layer)) continue;
    const present = graph.layers.join(', ');
    console.error(`hccl: layer ${layer} is ignored, as the cluster has only layer ${present}.`);
  }
  if (oversubscribe[0] && graph.fabrics(0, 0).length === 0) {
    throw new Error(
      'Layer 0 has no fabric to oversubscribe. Try --link 0=BANDWIDTH,LATENCY,per-host.',
    );
  }

  const links: Record<number, LinkSpeed> = {};
  const facts: [string, string][] = [];
  let inner = BETWEEN_HOSTS;
  for (const layer of graph.layers) {
    const speed = link[layer] ?? (layer === 0 ? WITHIN_HOSTS : inner);
    if (layer > 0) inner = speed;
    if (graph.instanceSizes(layer).every((size) => size === 1)) continue;
    const ports = speed.ports ?? (layer === 0 && hasCables ? 'per-peer' : 'per-rank');
    links[layer] = { ...speed, ports, oversubscription: oversubscribe[layer] ?? 1 };
    facts.push([`Layer ${layer}`, describeLink(links[layer]) + (link[layer] ? '' : ' (assumed)')]);
  }
  facts.push(['Reducing', reduceRate === undefined ? 'free' : formatRate(reduceRate)]);
  if (latencyPerWindow) facts.push(['Latency', 'paid by every window']);
  return {
    name: `${counted(graph.size, 'rank')} on ${counted(graph.instances(0).length, 'host')}`,
    options: { rankGraph: graph, links, reduceBytesPerSecond: reduceRate, latencyPerWindow },
    facts,
  };
}

/** `hasCables` if a topology file says which port each cable is plugged into. */
export function clusterOf(
  file: string | undefined,
  flags: SimulateFlags,
): { graph: RankGraph; hasCables: boolean } {
  const { topo, planes } = flags;
  const pods = imaginedPods(file, flags);
  if (pods) return { graph: syntheticRankGraph(pods, { planes }), hasCables: false };
  const table = readCluster(file, topo);
  if (!table) throw new Error('Give one cluster: a rank table, or --hosts H --ranks-per-host R.');
  const { graph, format } = table;
  const hasTopology = topo !== undefined || format === 'root-info' || format === 'topology';
  return { graph, hasCables: hasTopology && graph.fabrics(0, 0).length === 0 };
}

function describeLink(speed: LinkSpeed): string {
  const { bytesPerSecond, latencySeconds, ports, oversubscription } = speed;
  const text = `${formatRate(bytesPerSecond)} ${ports}, ${formatSeconds(latencySeconds)}`;
  return oversubscription === 1 ? text : `${text}, oversubscribed ${oversubscription}:1`;
}
