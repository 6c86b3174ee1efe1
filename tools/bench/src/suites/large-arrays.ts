import { MiB } from '../cells.js';
import { hccl } from '../contenders.js';
import { allReduceAt, race } from '../race.js';
import { mediansOf, usualDistance } from '../statistics.js';
import type { Suite } from '../suite.js';

export const copyLimit: Suite = {
  name: 'copy-limit',
  description: '2 ranks, AllReduce of comm.alloc arrays beside both ranks copying as much',
  async run(settings) {
    const rows = await race(
      [hccl({ ranks: 2, arrays: 'alloc' }), hccl({ name: 'copy', ranks: 2, calls: 'copy' })],
      { operators: ['allReduce'], sizes: [4 * MiB, 64 * MiB] },
      { ...settings, operators: undefined },
    );
    const row = allReduceAt(rows, 64 * MiB);
    const measured = row && mediansOf(row).HCCL / mediansOf(row).copy;
    return { rows, targets: [{ what: "64 MiB, time over the copy's", measured, atMost: 1.3 }] };
  },
};

export const linear: Suite = {
  name: 'linear',
  description: '2 ranks, AllReduce of 64 and 640 MiB, Sync',
  async run(settings) {
    const kinds = ['ordinary', 'alloc'] as const;
    const rows = await race(
      kinds.map((arrays) => hccl({ name: arrays, ranks: 2, arrays })),
      { operators: ['allReduce'], sizes: settings.quick ? [4 * MiB] : [64 * MiB, 640 * MiB] },
      settings,
    );
    const [small, large] = [allReduceAt(rows, 64 * MiB), allReduceAt(rows, 640 * MiB)];
    const alike =
      small &&
      large &&
      [usualDistance(large), usualDistance(small)].find(
        (state) => state && small.cores?.includes(state) && large.cores?.includes(state),
      );
    const targets = kinds.map((kind) => ({
      what: `${kind} arrays, time per byte at 640 MiB over that at 64 MiB`,
      measured: alike && mediansOf(large, alike)[kind] / mediansOf(small, alike)[kind] / 10,
      atMost: 1.2,
    }));
    return { rows, targets };
  },
};
