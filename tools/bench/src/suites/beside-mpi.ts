import { formatBytes, KiB, MiB, OPERATORS, SIZES } from '../cells.js';
import { hccl, type HcclOptions, mpiLibraries, OPEN_MPI, type Transport } from '../contenders.js';
import { allReduceAt, type CellRow, race } from '../race.js';
import { ratioOf } from '../statistics.js';
import type { Settings, Suite } from '../suite.js';

async function raceMpi(ours: HcclOptions, over: Transport, settings: Settings): Promise<CellRow[]> {
  const peers = settings.peers ? await mpiLibraries(ours.ranks, over) : [];
  return race([hccl(ours), ...peers], { operators: OPERATORS, sizes: SIZES }, settings);
}

export const shm: Suite = {
  name: 'shm',
  description: '2 ranks on shared memory, Sync calls',
  async run(settings) {
    const rows = await raceMpi({ ranks: 2 }, 'shm', settings);
    const targets = [8, 256 * KiB, 4 * MiB, 64 * MiB].map((bytes) => ({
      what: `allReduce ${formatBytes(bytes)}, speed over the faster MPI's`,
      measured: ratioOf(allReduceAt(rows, bytes)),
      atLeast: bytes === 8 ? 0.5 : 1,
    }));
    return { rows, targets };
  },
};

export const shmAsync: Suite = {
  name: 'shm-async',
  description: '2 ranks on shared memory, each call awaited',
  run: async (settings) => ({
    rows: await raceMpi({ ranks: 2, calls: 'async' }, 'shm', settings),
    targets: [],
  }),
};

export const tcp: Suite = {
  name: 'tcp',
  description: '2 ranks on loopback TCP, Sync calls',
  async run(settings) {
    const ours: HcclOptions = { ranks: 2, env: (rank) => ({ HCCL_HOST_ID: `host${rank}` }) };
    const rows = await raceMpi(ours, 'tcp', settings);
    const targets = SIZES.map((bytes) => ({
      what: `allReduce ${formatBytes(bytes)}, speed over Open MPI's`,
      measured: ratioOf(allReduceAt(rows, bytes), OPEN_MPI),
      atLeast: 1,
    }));
    return { rows, targets };
  },
};

export const oversubscribed: Suite = {
  name: 'oversubscribed',
  description: '8 ranks on 2 cores, shared memory, Sync calls',
  run: async (settings) => ({ rows: await raceMpi({ ranks: 8 }, 'shm', settings), targets: [] }),
};
