import { KiB, MiB, OPERATORS, SIZES } from '../cells.js';
import { gloo, hccl, type HcclOptions, peersOf, type Transport } from '../contenders.js';
import { type CellRow, columnsOf, race } from '../race.js';
import { standingOf } from '../statistics.js';
import { PEERS, type Settings, type Suite, type Target } from '../suite.js';

const COURSE = { operators: OPERATORS, sizes: SIZES };

async function racePeers(
  ours: HcclOptions[],
  over: Transport,
  settings: Settings,
): Promise<CellRow[]> {
  const peers = await peersOf(settings.peers, ours[0].ranks, over);
  return race([...ours.map(hccl), ...peers], COURSE, settings);
}

/** The floors are for the whole table against every peer, so a part of it cannot meet them. */
function floors(rows: CellRow[], settings: Settings, mean: number, worst: number): Target[] {
  const { quick, operators, sizes, peers } = settings;
  const whole = !quick && !operators && !sizes && peers.length === PEERS.length;
  const standing = whole ? standingOf(rows) : undefined;
  return [
    { what: 'geometric mean', measured: standing?.geometricMean, atLeast: mean },
    { what: 'worst cell', measured: standing?.worst, atLeast: worst },
  ];
}

const ON_SHARED_MEMORY: Record<string, HcclOptions> = {
  shm: { ranks: 2 },
  'shm-async': { ranks: 2, calls: 'async' },
  'shm-alloc': { ranks: 2, arrays: 'alloc' },
};

let sharedRace: Promise<CellRow[]> | undefined;

/** The settings of 2 ranks on shared memory have the same peers, so they run in one race. */
function raceOnSharedMemory(settings: Settings): Promise<CellRow[]> {
  const ours = Object.entries(ON_SHARED_MEMORY)
    .filter(([name]) => settings.suites.includes(name))
    .map(([name, options]) => ({ name, ...options }));
  return (sharedRace ??= racePeers(ours, 'shm', settings));
}

function besidePeers(rows: CellRow[], ours: string): CellRow[] {
  const peers = Object.keys(rows[0]?.samples ?? {}).filter((name) => !(name in ON_SHARED_MEMORY));
  return columnsOf(rows, { HCCL: ours, ...Object.fromEntries(peers.map((name) => [name, name])) });
}

export const shm: Suite = {
  name: 'shm',
  description: '2 ranks, ordinary arrays, Sync',
  againstPeers: true,
  async run(settings) {
    const rows = besidePeers(await raceOnSharedMemory(settings), 'shm');
    return { rows, targets: floors(rows, settings, 1.5, 0.5) };
  },
};

export const shmAsync: Suite = {
  name: 'shm-async',
  description: '2 ranks, ordinary arrays, await',
  againstPeers: true,
  async run(settings) {
    const rows = besidePeers(await raceOnSharedMemory(settings), 'shm-async');
    return { rows, targets: floors(rows, settings, 1.2, 0.3) };
  },
};

export const shmAlloc: Suite = {
  name: 'shm-alloc',
  description: '2 ranks, comm.alloc arrays, Sync',
  againstPeers: true,
  async run(settings) {
    const rows = besidePeers(await raceOnSharedMemory(settings), 'shm-alloc');
    return { rows, targets: floors(rows, settings, 2, 0.5) };
  },
};

export const tcp: Suite = {
  name: 'tcp',
  description: '2 ranks, loopback TCP, Sync',
  againstPeers: true,
  async run(settings) {
    const ours: HcclOptions = { ranks: 2, env: (rank) => ({ HCCL_HOST_ID: `host${rank}` }) };
    const rows = await racePeers([ours], 'tcp', settings);
    return { rows, targets: floors(rows, settings, 1.3, 0.8) };
  },
};

export const oversubscribed: Suite = {
  name: 'oversubscribed',
  description: '8 ranks on 2 cores, Sync',
  againstPeers: true,
  async run(settings) {
    const rows = await racePeers([{ ranks: 8 }], 'shm', settings);
    return { rows, targets: floors(rows, settings, 1.6, 0.6) };
  },
};

export const typescript: Suite = {
  name: 'typescript',
  description: '2 ranks without the addon, await, beside Gloo',
  async run(settings) {
    const ours = hccl({ ranks: 2, calls: 'async', env: () => ({ HCCL_NATIVE: '0' }) });
    const peers = settings.peers.includes('gloo') ? [await gloo(2)] : [];
    const rows = await race([ours, ...peers], COURSE, settings);
    const worstOf = (some: CellRow[]): number | undefined => standingOf(some)?.worst;
    const small = rows.filter(({ bytes }) => bytes <= 256 * KiB);
    const large = rows.filter(({ bytes }) => bytes === 64 * MiB);
    const targets = [
      { what: 'worst ratio up to 256 KiB', measured: worstOf(small), atLeast: 1 },
      { what: 'worst ratio at 64 MiB', measured: worstOf(large), atLeast: 0.5 },
    ];
    return { rows, targets };
  },
};
