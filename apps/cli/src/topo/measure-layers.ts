import { allGatherObject, broadcast, broadcastSync, type Communicator } from '@hccl/ops';
import type { RankGraph } from '@hcomm/plugin-api';
import { race } from '../tune/race.js';

/** Of one port, in one direction. */
export interface Speed {
  readonly bytesPerSecond: number;
  readonly latencySeconds: number;
}

const LARGE_BYTES = 16 * 2 ** 20;
const SAMPLES = { rounds: 5, sampleMs: 40 };

/** Times one pair of ranks in each layer, while all other ranks sleep. */
export async function measureLayers(comm: Communicator): Promise<Map<number, Speed>> {
  const speeds = new Map<number, Speed>();
  for (const layer of comm.rankGraph.layers) {
    const ranks = pairIn(comm.rankGraph, layer);
    if (!ranks) continue;
    const pair = await comm.split({ color: ranks.includes(comm.rank) ? 0 : null });
    const links = comm.rankGraph.links(layer, ...ranks);
    const ports = layer === 0 ? 1 : links.flatMap(({ source }) => source.ports).length;
    const speed = pair ? await pingPong(pair, ports).finally(() => pair.destroy()) : undefined;
    speeds.set(layer, (await allGatherObject(comm, speed, { timeoutMs: Infinity }))[ranks[0]]!);
  }
  return speeds;
}

/** Two ranks whose innermost link is in this layer. */
function pairIn(graph: RankGraph, layer: number): [number, number] | undefined {
  for (const [first, ...others] of graph.instances(layer)) {
    const second = others.find(
      (rank) => graph.layers.find((each) => graph.links(each, first, rank).length > 0) === layer,
    );
    if (second !== undefined) return [first, second];
  }
  return undefined;
}

async function pingPong(pair: Communicator, ports: number): Promise<Speed> {
  const sync = pair.engine !== 'CPU_TS';
  const [there, back] = [0, 1].map((root) => ({ root, algo: 'Star' }));
  const roundTrip = (data: Uint8Array) => (): unknown =>
    sync
      ? [broadcastSync(pair, data, there), broadcastSync(pair, data, back)]
      : broadcast(pair, data, there).then(() => broadcast(pair, data, back));
  const runners = [8, LARGE_BYTES].map((bytes) => roundTrip(new Uint8Array(bytes).fill(1)));
  const seconds: number[] = [];
  for (const runner of runners) seconds.push(...(await race(pair, [runner], { ...SAMPLES, sync })));
  const [small, large] = seconds.map((each) => each / 2);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  return { latencySeconds: rounded(small), bytesPerSecond: rounded(LARGE_BYTES / large / ports) };
}
