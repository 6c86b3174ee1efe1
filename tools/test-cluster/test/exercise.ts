import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { node } from './support.js';

const SHORT = 1001;

/** A rank's command. Its arrays hold `length` 32-bit integers. */
export const exercise = (length = SHORT) => node('exercise.js', String(length));

/** Checks all that the ranks of a job printed, given how many of them each host has. */
export function expectSoundJob(outputs: string[], ranksByHost: number[], length = SHORT) {
  const localSizes = ranksByHost.flatMap((count) => Array(count).fill(count));
  const size = localSizes.length;
  const digest = (factor: number) =>
    createHash('sha1')
      .update(new Int32Array(length).map((_, index) => factor * (index + 7)))
      .digest('hex');

  // A launcher may put a label before each line.
  const reports = (outputs.join('\n').match(/\{"rank".*?\}/g) ?? []).map((json) =>
    JSON.parse(json),
  );
  expect(reports.sort((a, b) => a.rank - b.rank)).toEqual(
    localSizes.map((localSize, rank) => ({
      rank,
      size,
      localSize,
      sum: digest((size * (size + 1)) / 2),
      heads: localSizes.flatMap((_, each) => [7, 8, 9].map((value) => (each + 1) * value)),
      previous: digest(rank === 0 ? size : rank),
    })),
  );
}
