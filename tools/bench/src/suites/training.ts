import { fileURLToPath } from 'node:url';
import { localHost, runJob } from '@hccl/test-cluster';
import { pinned } from '../cores.js';
import { probe } from '../probe.js';
import { inTurn, median, ratioOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

interface Trainer {
  /** Its folder among the examples, and the name of its suite and of its probe. */
  readonly name: string;
  readonly what: string;
  /** Its default batch, and a large one, each with the steps that are timed. */
  readonly runs: readonly (readonly [batch: number, steps: number])[];
}

/** The median time of a step, as the trainer reports it. */
async function secondsPerStep(name: string, ranks: number, args: string[]): Promise<number> {
  // From the built file, in dist.
  const trainer = new URL(`../../../apps/examples/src/${name}/train.ts`, import.meta.url);
  const typeScript = new URL('typescript-register.js', import.meta.resolve('@hccl/ops'));
  const command = [process.execPath, '--import', typeScript.href, fileURLToPath(trainer), ...args];
  const [printed] = await runJob({
    hosts: [localHost],
    ranksPerHost: ranks,
    command: (rank) => pinned(rank, command),
  });
  const milliseconds = /a step took ([\d.]+) ms/.exec(printed)?.[1];
  if (milliseconds === undefined) throw new Error(`The trainer reported no time:\n${printed}`);
  return Number(milliseconds) / 1000;
}

function suiteOf({ name, what, runs }: Trainer): Suite {
  return {
    name,
    description: `A step of ${what} on 2 ranks beside 1, and on 1 beside no adapter`,
    async run({ rounds, quick, progress }) {
      const rows: Row[] = [];
      for (const [batch, steps] of quick ? runs.slice(0, 1) : runs) {
        const args = ['--batch', `${batch}`, '--steps', `${quick ? 10 : steps}`];
        const [one, two]: number[][] = [[], []];
        for (let round = 0; round < rounds; round++) {
          progress(`batch of ${batch}, round ${round + 1} of ${rounds}`);
          for (const ranks of inTurn([2, 1], round)) {
            (ranks === 1 ? one : two).push(await secondsPerStep(name, ranks, args));
          }
        }
        rows.push({ name: `batch of ${batch}`, samples: { '2 ranks': two, '1 rank': one } });
      }
      const speedUp = ratioOf(rows.at(1));

      progress("the adapter's cost");
      const [batch] = runs[0];
      const args = [quick ? 2 : 10 * rounds, batch];
      const [samples] = await probe<Record<'adapter' | 'plain', number[]>>(name, {
        ranks: 1,
        args,
      });
      rows.push({ name: `1 rank, batch of ${batch}`, samples });
      const cost = median(samples.adapter.map((seconds, i) => seconds / samples.plain[i])) - 1;
      const targets = [
        { what: `Speed-up on 2 cores, batch of ${runs[1][0]}`, measured: speedUp, atLeast: 1.7 },
        {
          what: "The adapter's cost on 1 rank, in % of a step",
          measured: quick ? undefined : 100 * cost,
          atMost: 5,
        },
      ];
      return { rows, targets };
    },
  };
}

export const mnist = suiteOf({
  name: 'mnist',
  what: 'the MNIST trainer',
  runs: [
    [120, 100],
    [2000, 12],
  ],
});

export const languageModel = suiteOf({
  name: 'language-model',
  what: 'the language model',
  runs: [
    [16, 30],
    [128, 10],
  ],
});
