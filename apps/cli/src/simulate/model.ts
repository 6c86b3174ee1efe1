import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import type { TableLink } from '@hcomm/coll-comm-mgr/rank-table';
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
  const { graph, hasCables, saved } = clusterOf(file, flags);
  const { link = {}, oversubscribe = {}, torus, slow = [], reduceRate, latencyPerWindow } = flags;
  if (torus && !graph.layers.includes(1)) throw new Error('--torus needs several hosts.');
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
    const usual = layer === 0 ? WITHIN_HOSTS : inner;
    const found = saved?.find((each) => each.layer === layer);
    const { bytesPerSecond = usual.bytesPerSecond, latencySeconds = usual.latencySeconds } =
      found ?? {};
    const speed = link[layer] ?? { ...usual, bytesPerSecond, latencySeconds };
    const origin = link[layer] ? '' : found?.bytesPerSecond ? ' (measured)' : ' (assumed)';
    if (layer > 0) inner = speed;
    if (graph.instanceSizes(layer).every((size) => size === 1)) continue;
    const ports =
      link[layer]?.ports ??
      found?.ports ??
      speed.ports ??
      (layer === 0 && hasCables ? 'per-peer' : 'per-rank');
    links[layer] = { ...speed, ports, oversubscription: oversubscribe[layer] ?? 1 };
    if (layer === 1 && torus) links[layer] = { ...links[layer], torus };
    facts.push([`Layer ${layer}`, describeLink(links[layer]) + origin]);
  }
  for (const { ranks, factor } of slow) {
    facts.push([
      `${ranks.length > 1 ? 'Link' : 'Rank'} ${ranks.join('-')}`,
      `${factor} times as slow`,
    ]);
  }
  if (flags.skew !== undefined) facts.push(['Skew', flags.skew]);
  facts.push(['Reducing', reduceRate === undefined ? 'free' : formatRate(reduceRate)]);
  if (latencyPerWindow) facts.push(['Latency', 'paid by every window']);
  return {
    name: `${counted(graph.size, 'rank')} on ${counted(graph.instances(0).length, 'host')}`,
    options: { rankGraph: graph, links, slow, reduceBytesPerSecond: reduceRate, latencyPerWindow },
    facts,
  };
}

/** `hasCables` if a topology file says which port each cable is plugged into. */
export function clusterOf(
  file: string | undefined,
  flags: SimulateFlags,
): { graph: RankGraph; hasCables: boolean; saved?: readonly TableLink[] } {
  const { topo, planes, torus, ranksPerHost = [] } = flags;
  const isCounted = (file ?? topo ?? flags.ranks) !== undefined || ranksPerHost.flat().length > 1;
  const onTorus = isCounted ? undefined : torus?.reduce((all, each) => all * each);
  const pods = imaginedPods(file, { ...flags, hosts: flags.hosts ?? onTorus });
  if (pods) return { graph: syntheticRankGraph(pods, { planes }), hasCables: false };
  const table = readCluster(file, topo);
  if (!table) throw new Error('Give one cluster: a rank table, or --hosts H --ranks-per-host R.');
  const { graph, format } = table;
  const hasTopology = topo !== undefined || format === 'root-info' || format === 'topology';
  return { graph, hasCables: hasTopology && graph.fabrics(0, 0).length === 0, saved: table.links };
}

function describeLink(speed: LinkSpeed): string {
  const { bytesPerSecond, latencySeconds, ports, oversubscription, torus } = speed;
  const owner = torus ? `per cable of a ${torus.join('x')} torus` : ports;
  const text = `${formatRate(bytesPerSecond)} ${owner}, ${formatSeconds(latencySeconds)}`;
  return oversubscription === 1 ? text : `${text}, oversubscribed ${oversubscription}:1`;
}
