// AHC for one block per rank. Each block has a proxy on every host, which on its own host is its
// owner. Only proxies and owners use the network, so a block crosses it once per host.
import { type Block, fold, recv, send, type Slice } from '@hcomm/plugin-api';
import type { Algorithm, AlgorithmArgs } from './algorithm.js';
import { dividing } from './average.js';
import { onInputs } from './layered.js';
import { roundResult } from './narrowing.js';
import { refuseOneHost, withinHost } from './schemes.js';

export const reduceScatterByProxy: Algorithm = {
  name: 'AHC',
  refuses: refuseOneHost,
  scratch: () => 1,
  run(schedule, args, blocks) {
    const { pattern, group } = withinHost(args);
    const { bundles, clients, proxies } = proxiesOf(args, blocks);
    const mine = blocks[args.rank];

    if (group.members.length > 1) onInputs(pattern).reduceScatter(schedule, group, bundles);
    dividing(schedule, mine, args.divisor, () => {
      const sends = clients.map((client) => send(client, blocks[client]));
      schedule.step(...sends, fold(mine, [mine, ...proxies]));
    });
  },
};

export const allGatherByProxy: Algorithm = {
  name: 'AHC',
  refuses: refuseOneHost,
  run(schedule, args, blocks) {
    const { pattern, group } = withinHost(args);
    const { bundles, clients, proxies } = proxiesOf(args, blocks);

    roundResult(schedule, args, blocks[args.rank]);
    schedule.step(
      ...proxies.map((proxy) => send(proxy, blocks[args.rank])),
      ...clients.map((client) => recv(client, blocks[client])),
    );
    pattern.allGather(schedule, group, bundles);
  },
};

interface Proxies {
  /** For each rank of this host, the blocks whose proxy it is. */
  readonly bundles: readonly Block[];
  /** The ranks of other hosts whose proxy this rank is. */
  readonly clients: readonly number[];
  /** This rank's proxies on the other hosts. */
  readonly proxies: readonly number[];
}

/** A host takes turns over all ranks in their order, so its own ranks fall on themselves. */
function proxiesOf({ topology, rank }: AlgorithmArgs, blocks: readonly Block[]): Proxies {
  const { hosts, hostIndices, order, positions } = topology;
  const turnOf = (owner: number, ranks: readonly number[]): number => {
    const n = ranks.length;
    return (positions[owner] + n - (positions[ranks[0]] % n)) % n;
  };
  const home = hosts[hostIndices[rank]];
  const bundles = home.ranks.map((): Slice[] => []);
  const clients = [];
  for (const owner of order) {
    const turn = turnOf(owner, home.ranks);
    bundles[turn].push(...blocks[owner]);
    if (home.ranks[turn] === rank && owner !== rank) clients.push(owner);
  }
  const proxies = hosts
    .filter((host) => host !== home)
    .map(({ ranks }) => ranks[turnOf(rank, ranks)]);
  return { bundles, clients, proxies };
}
