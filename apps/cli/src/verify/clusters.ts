import { syntheticRankGraph, type SyntheticOptions } from '@hcomm/coll-comm-mgr';
import type { RankGraph } from '@hcomm/plugin-api';
import { counted } from '../phrases.js';

export interface Cluster {
  readonly name: string;
  readonly graph: RankGraph;
  /** Its calls take long, so a sweep of many clusters makes only a few of them there. */
  readonly large?: boolean;
}

const MAX_RANKS_ON_ONE_HOST = 17;
const hostsOf8 = (hosts: number): number[] => new Array<number>(hosts).fill(8);
const LARGE = [[[32]], [[16, 12, 9]], [hostsOf8(8)], [hostsOf8(8), hostsOf8(8)]];

/** `pods` lists the ranks per host of each pod. */
export function imagine(
  pods: readonly (readonly number[])[],
  wiring?: SyntheticOptions['wiring'],
  planes?: number,
): Cluster {
  const graph = syntheticRankGraph(pods, { wiring, planes });
  const ranks = counted(graph.size, 'rank');
  const hosts = pods.flat().length > 1 ? ` on hosts ${pods.join('/')}` : '';
  const shape = typeof wiring === 'object' ? `${wiring.rows}x${wiring.columns} mesh` : wiring;
  return { name: `${ranks}${hosts}${shape ? `, wired as a ${shape}` : ''}`, graph };
}

/** What `hccl verify` checks when it is given no cluster. */
export function standardClusters(): Cluster[] {
  const dealt = syntheticRankGraph([3, 3]).subgraph([0, 3, 1, 4, 2, 5]);
  // prettier-ignore
  return [
    ...Array.from({ length: MAX_RANKS_ON_ONE_HOST }, (_, index) => imagine([[index + 1]])),
    imagine([[1, 1, 1]]),
    imagine([[4, 4]]),
    imagine([[2, 2, 2]]),
    imagine([[3, 1]]),
    imagine([[4, 3, 2]]),
    imagine([[2, 2], [2, 2], [2, 2]]),
    imagine([[2, 2], [2]]),
    imagine([[3, 2], [1, 2]]),
    imagine([[5]], 'ring'),
    imagine([[4, 4]], 'ring'),
    imagine([[6]], { rows: 2, columns: 3 }),
    imagine([[4, 4]], { rows: 2, columns: 2 }),
    { name: '6 ranks dealt in turn to 2 hosts', graph: dealt },
    ...LARGE.map((pods) => ({ ...imagine(pods), large: true })),
  ];
}
