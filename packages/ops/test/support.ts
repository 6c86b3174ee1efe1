// Stand-ins for hcomm, so that these tests need no implementation of it.
import {
  ABI_VERSION,
  type HcommPlugin,
  type Program,
  type RankGraph,
  type SharedSettings,
  type Signature,
  type TypedArray,
} from '@hcomm/plugin-api';
import { init } from '../src/index.js';

export const SETTINGS: SharedSettings = {
  scratchBytes: 16 * 2 ** 20,
  strict: false,
  oversubscribed: false,
  sharedMemory: true,
};

export const range = (length: number) => [...Array(length).keys()];

/** Hosts of these sizes behind one switch. A number as `wiring` makes a 2D mesh of so many columns. */
export function graphOf(sizes: number[], wiring: 'mesh' | 'ring' | number = 'mesh'): RankGraph {
  let size = 0;
  const hosts = sizes.map((count) => range(count).map(() => size++));
  const ranksOf = (layer: number, rank: number) =>
    layer === 0 ? hosts.find((host) => host.includes(rank))! : range(size);
  const topoInstances = (layer: number, rank: number) => {
    const ranks = ranksOf(layer, rank);
    if (layer > 0) return [{ id: 0, type: 'CLOS', ranks }];
    if (typeof wiring === 'string')
      return [{ id: 0, type: wiring === 'ring' ? 'RING' : 'FULL_MESH', ranks }];
    const rowOf = (each: number) => Math.floor(each / wiring);
    return [
      {
        id: rowOf(rank),
        type: 'FULL_MESH',
        ranks: ranks.filter((each) => rowOf(each) === rowOf(rank)),
      },
      {
        id: size + (rank % wiring),
        type: 'FULL_MESH',
        ranks: ranks.filter((each) => (each - rank) % wiring === 0),
      },
    ];
  };
  return { size, layers: hosts.length > 1 ? [0, 1] : [0], ranksOf, topoInstances } as never;
}

interface Launch {
  readonly signature: Signature;
  readonly program: Program | undefined;
  readonly input: TypedArray;
  readonly output: TypedArray;
  readonly blocking: boolean;
}

/** Rank `rank` of 2, on a plugin that notes what it is asked and moves no data. */
export async function recorded(rank = 0, symbols: Partial<HcommPlugin> = {}) {
  const log = { loads: 0, live: 0, calls: [] as Launch[], refusals: [] as string[], phases: [] };
  const load = (program: Program) => {
    log.loads++;
    log.live++;
    return { program, release: () => log.live-- };
  };
  const launcher = {
    load,
    loadTransfer: load,
    collective: (signature, { program }, input, output, _options, blocking) =>
      void log.calls.push({ signature, program, input, output, blocking }),
    transfer: (signature, { program }, data, _options, blocking) =>
      void log.calls.push({ signature, program, input: data, output: data, blocking }),
    collectiveInPhases: (_signature, phases) => void log.phases.push(...phases),
    refuse: (reason: string) => log.refusals.push(reason),
    checkAlive() {},
    checkBlocking() {},
  };
  const handle = { rank, size: 2, rankGraph: graphOf([2]), settings: SETTINGS, launcher };
  const plugin = {
    abiVersion: ABI_VERSION,
    createCommunicator: async () => handle as never,
    ...symbols,
  };
  return { comm: await init({ plugin, rank, size: 2 }), log, plugin };
}
