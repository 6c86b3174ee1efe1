import { expect, it } from 'vitest';
import { runJob } from './jobs.js';

it.each([[[]], [['CCU']]])(
  'an HTTP server answers while an AllReduce is under way %j',
  async (engine) => {
    const [line] = await runJob('serving-rank.ts', 'aa', [16, ...engine]);
    expect(JSON.parse(line).whileWaiting).toBeGreaterThanOrEqual(20);
  },
);
