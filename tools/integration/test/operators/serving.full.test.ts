import { expect, it } from 'vitest';
import { runJob } from './jobs.js';

it.each([
  ['aa', []],
  ['aa', ['AICPU_TS']],
  ['aa', ['CCU']],
  ['ab', []],
  ['AA', []],
])(
  'an HTTP server answers while the 256 MiB of an AllReduce move: %s %j',
  async (layout, engine) => {
    const [line] = await runJob('serving-rank.ts', layout, [256, ...engine]);
    expect(JSON.parse(line).whileMoving).toBeGreaterThan(1);
  },
);
