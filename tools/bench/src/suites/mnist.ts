import { fileURLToPath } from 'node:url';
import { localHost, runJob } from '@hccl/test-cluster';
import { pinned } from '../cores.js';
import { inTurn, ratioOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

const STEPS = 200;
const QUICK_STEPS = 20;
const BATCHES = [128, 1024];

/** The mean time of a step in the second half of a run, as the trainer reports it. */
async function secondsPerStep(ranks: number, batch: number, steps: number): Promise<number> {
  // From the built file, in dist.
  const trainer = new URL('../../../apps/examples/src/mnist/train.ts', import.meta.url);
  const typeScript = new URL('typescript-register.js', import.meta.resolve('@hccl/ops'));
  const script = ['--import', typeScript.href, fileURLToPath(trainer)];
  const command = [process.execPath, ...script, '--steps', `${steps}`, '--batch', `${batch}`];
  const [printed] = await runJob({
    hosts: [localHost],
    ranksPerHost: ranks,
    command: (rank) => pinned(rank, command),
  });
  const milliseconds = /a step took ([\d.]+) ms/.exec(printed)?.[1];
  if (milliseconds === undefined) throw new Error(`The trainer reported no time:\n${printed}`);
  return Number(milliseconds) / 1000;
}

export const mnist: Suite = {
  name: 'mnist',
  description: 'A step of the MNIST trainer on 2 ranks with a core each, beside 1 rank',
  async run({ rounds, quick, progress }) {
    const rows: Row[] = [];
    for (const batch of quick ? BATCHES.slice(0, 1) : BATCHES) {
      const [one, two]: number[][] = [[], []];
      for (let round = 0; round < rounds; round++) {
        progress(`batch of ${batch}, round ${round + 1} of ${rounds}`);
        for (const ranks of inTurn([2, 1], round)) {
          const seconds = await secondsPerStep(ranks, batch, quick ? QUICK_STEPS : STEPS);
          (ranks === 1 ? one : two).push(seconds);
        }
      }
      rows.push({ name: `batch of ${batch}`, samples: { '2 ranks': two, '1 rank': one } });
    }
    const targets = rows.map((row) => ({
      what: `Speed-up on 2 cores, ${row.name}`,
      measured: quick ? undefined : ratioOf(row),
      atLeast: 1,
    }));
    return { rows, targets };
  },
};
