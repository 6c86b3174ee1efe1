import { fileURLToPath } from 'node:url';
import { outputsOf, run, Running } from '@hccl/test-cluster';
import { builtScript } from '../contenders.js';
import { inTurn, median } from '../statistics.js';
import type { Suite } from '../suite.js';

const RANKS = 64;

/** Reading extra certificates would slow every process, and flatter the ratio. */
const options = { env: { NODE_EXTRA_CA_CERTS: undefined } };

function runJob(ranks: number): Promise<unknown> {
  const hccl = fileURLToPath(import.meta.resolve('@hccl/cli/bin/hccl.js'));
  return run([process.execPath, hccl, 'run', '-n', `${ranks}`, builtScript('join.js')], options);
}

function runBare(count: number): Promise<unknown> {
  const command = [process.execPath, '--eval', ''];
  return outputsOf(Array.from({ length: count }, () => new Running(command, options)));
}

export const startup: Suite = {
  name: 'startup',
  description: 'hccl run of a job that makes one call and ends, beside as many empty processes',
  async run({ rounds, quick, progress }) {
    const ranks = quick ? 8 : RANKS;
    const ours = { start: runJob, seconds: [] as number[] };
    const bare = { start: runBare, seconds: [] as number[] };
    for (let round = 0; round < rounds; round++) {
      progress(`round ${round + 1} of ${rounds}`);
      for (const { start, seconds } of inTurn([ours, bare], round)) {
        const began = performance.now();
        await start(ranks);
        seconds.push((performance.now() - began) / 1000);
      }
    }
    const samples = { HCCL: ours.seconds, 'bare Node.js': bare.seconds };
    const measured = quick ? undefined : median(ours.seconds) / median(bare.seconds);
    return {
      rows: [{ name: `${ranks} ranks`, samples }],
      targets: [{ what: `${RANKS} ranks, time over bare processes'`, measured, atMost: 5 }],
    };
  },
};
