import { createCluster, type Host, interfaceOf, whyNoCluster } from '@hccl/test-cluster';
import { formatBytes, MiB } from '../cells.js';
import { type Contender, hccl } from '../contenders.js';
import { probe } from '../probe.js';
import { allReduceAt, type CellRow, race } from '../race.js';
import { mediansOf, ratioOf } from '../statistics.js';
import type { Row, Settings, Suite } from '../suite.js';

const LINK_MEGABITS = 1000;
const SIZES = [4 * MiB, 64 * MiB];

async function raceOnTwoHosts(
  planes: number,
  contendersOn: (hosts: readonly Host[]) => Contender[],
  settings: Settings,
): Promise<CellRow[]> {
  const cluster = await createCluster({ hosts: 2, planes, megabitsPerSecond: LINK_MEGABITS });
  try {
    const course = { operators: ['allReduce'], sizes: SIZES } as const;
    return await race(contendersOn(cluster.hosts), course, settings);
  } finally {
    await cluster.destroy();
  }
}

const ONE_PLANE = 'one plane';

function onPlanes(name: string, planes: number[], hosts: readonly Host[]): Contender {
  const HCCL_SOCKET_IFNAME = `=${planes.map(interfaceOf).join(',')}`;
  return hccl({ name, ranks: 2, hosts, env: () => ({ HCCL_SOCKET_IFNAME }) });
}

/** In an AllReduce of two ranks, each must send as many bytes as the array has. */
function percentOfLink(row: CellRow): number {
  return (100 * (row.bytes * 8)) / mediansOf(row)[ONE_PLANE] / (LINK_MEGABITS * 1e6);
}

export const shaped: Suite = {
  name: 'shaped',
  description: '2 hosts of 1 rank, planes shaped to 1 Gbit/s, encrypted Sync calls',
  whyNot: whyNoCluster,
  async run(settings) {
    const rows = await raceOnTwoHosts(
      2,
      (hosts) => [onPlanes('two planes', [0, 1], hosts), onPlanes(ONE_PLANE, [0], hosts)],
      settings,
    );
    const targets = SIZES.flatMap((bytes) => {
      const row = allReduceAt(rows, bytes);
      const call = `allReduce ${formatBytes(bytes)}`;
      return [
        { what: `${call}, percent of one link`, measured: row && percentOfLink(row), atLeast: 90 },
        { what: `${call}, speed of two planes over one`, measured: ratioOf(row), atLeast: 1.8 },
      ];
    });
    return { rows, targets };
  },
};

export const wire: Suite = {
  name: 'wire',
  description: 'AllReduce with the wire option, on 2 hosts of 1 rank at 1 Gbit/s, encrypted',
  whyNot: whyNoCluster,
  async run({ rounds, quick, progress, sizes = quick ? [16 * MiB] : [16 * MiB, 64 * MiB] }) {
    const cluster = await createCluster({ hosts: 2, megabitsPerSecond: LINK_MEGABITS });
    const rows: Row[] = [];
    try {
      for (const bytes of sizes) {
        const name = `allReduce ${formatBytes(bytes)}`;
        progress(name);
        const options = { ranks: 2, hosts: cluster.hosts, args: [rounds, bytes] };
        const [samples] = await probe<Row['samples']>('wire', options);
        rows.push({ name, samples });
      }
    } finally {
      await cluster.destroy();
    }
    const targets = rows.flatMap((row) =>
      Object.entries({ bf16: 1.8, int8: 3.2 }).map(([type, atLeast]) => ({
        what: `${row.name}, speed of ${type} over fp32`,
        measured: mediansOf(row).fp32 / mediansOf(row)[type],
        atLeast,
      })),
    );
    return { rows, targets };
  },
};

export const hierarchical: Suite = {
  name: 'hierarchical',
  description: '2 hosts of 4 ranks, a link shaped to 1 Gbit/s, Sync calls',
  whyNot: whyNoCluster,
  async run(settings) {
    const rows = await raceOnTwoHosts(
      1,
      (hosts) => [
        hccl({ name: 'default', ranks: 8, hosts }),
        hccl({ name: 'flat ring', ranks: 8, hosts, algo: 'ring' }),
      ],
      settings,
    );
    const targets = SIZES.map((bytes) => ({
      what: `allReduce ${formatBytes(bytes)}, speed over a flat ring's`,
      measured: ratioOf(allReduceAt(rows, bytes)),
      atLeast: 1.4,
    }));
    return { rows, targets };
  },
};
