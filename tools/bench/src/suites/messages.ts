import { MiB } from '../cells.js';
import { probe } from '../probe.js';
import { mediansOf } from '../statistics.js';
import type { Suite, Target } from '../suite.js';

export const messages: Suite = {
  name: 'messages',
  description: 'sendObject beside send on 2 ranks of a host: a small round trip, and large arrays',
  async run({
    quick,
    rounds,
    sampleMs,
    progress,
    sizes = quick ? [4 * MiB] : [4 * MiB, 64 * MiB],
  }) {
    const names = ['small round trip', ...sizes.map((bytes) => `an array of ${bytes / MiB} MiB`)];
    const rows = names.map((name): { name: string; samples: Record<string, number[]> } => ({
      name,
      samples: {},
    }));
    for (let round = 0; round < rounds; round++) {
      progress(`round ${round + 1} of ${rounds}`);
      const args = [round, sampleMs, ...sizes];
      const [cases] = await probe<Record<string, number>[]>('messages', {
        ranks: 2,
        args,
        floats: true,
      });
      cases.forEach((seconds, row) => {
        for (const way in seconds) (rows[row].samples[way] ??= []).push(seconds[way]);
      });
    }
    const [small, ...large] = rows.map((row) => mediansOf(row));
    const speedBeside = (array: string): Target => ({
      what: `Large arrays, the worst size's speed over that of send to ${array}`,
      measured: Math.min(...large.map((each) => each[`send, to ${array}`] / each.sendObject)),
      atLeast: 0.8,
    });
    const what = "A small round trip's time over that of send and recv";
    const roundTrip = { what, measured: small.sendObject / small.send, atMost: 3 };
    return {
      rows,
      targets: [roundTrip, speedBeside('a new array'), speedBeside('the same array')],
    };
  },
};
