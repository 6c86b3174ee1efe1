import { localHost, runJob } from '@hccl/test-cluster';
import { builtScript } from '../contenders.js';
import { pinned } from '../cores.js';
import { ratioOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

export const graph: Suite = {
  name: 'graph',
  description: '100 AllReduces of distinct 256 B arrays on 2 ranks, replayed or awaited one by one',
  async run({ rounds, sampleMs, progress }) {
    const rows: Row[] = [];
    for (const name of ['shared memory', 'TCP']) {
      const samples: Record<string, number[]> = {};
      for (let round = 0; round < rounds; round++) {
        progress(`${name}, round ${round + 1} of ${rounds}`);
        const command = [
          process.execPath,
          builtScript('suites/graph-rank.js'),
          `${round}`,
          `${sampleMs}`,
        ];
        const [printed] = await runJob({
          hosts: [localHost],
          ranksPerHost: 2,
          command: (rank) => pinned(rank, command),
          env: (rank) => ({ HCCL_HOST_ID: name === 'TCP' ? `host${rank}` : undefined }),
        });
        const seconds = JSON.parse(printed) as Record<string, number>;
        for (const way in seconds) (samples[way] ??= []).push(seconds[way]);
      }
      rows.push({ name, samples });
    }
    const targets = rows.map((row) => ({
      what: `Replay's speed over awaiting one by one, on ${row.name}`,
      measured: ratioOf(row, 'one by one'),
      atLeast: 3,
    }));
    return { rows, targets };
  },
};
