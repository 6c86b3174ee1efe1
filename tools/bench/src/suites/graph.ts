import { probe } from '../probe.js';
import { mediansOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

export const graph: Suite = {
  name: 'graph',
  description: '100 AllReduces of distinct 256 B arrays on 2 ranks, replayed or awaited one by one',
  async run({ rounds, sampleMs, progress }) {
    const rows: Row[] = [];
    for (const [name, hosts] of Object.entries({ 'shared memory': 1, TCP: 2 })) {
      const samples: Record<string, number[]> = {};
      for (let round = 0; round < rounds; round++) {
        progress(`${name}, round ${round + 1} of ${rounds}`);
        const args = [round, sampleMs, hosts];
        const [seconds] = await probe<Record<string, number>>('graph', { ranks: 2, args });
        for (const way in seconds) (samples[way] ??= []).push(seconds[way]);
      }
      rows.push({ name, samples });
    }
    const targets = rows.map((row) => {
      const medians = mediansOf(row);
      const what = `Replay's speed over awaiting one by one, on ${row.name}`;
      return { what, measured: medians['one by one'] / medians.replay, atLeast: 3 };
    });
    return { rows, targets };
  },
};
