import type { Channel, Launch } from '@hcomm/base-comm/internal';
import { expect, it } from 'vitest';
import { type Part, randomJob } from '../../base-comm/test/support/random-job.js';
import { Random } from '../../base-comm/test/support/random.js';
import { Ccu, lower } from '../src/internal.js';
import { channelPair, newEngine } from './support.js';

const RANKS = [0, 1, 2];
const BRIEFLY = { stalledMicros: 0, totalMicros: 100 };

/** Three ranks in this process. It gives the output of each. */
async function executor(engine: 'CPU_TS' | 'AIV' | 'AICPU_TS' | 'CCU') {
  const executor = engine === 'CPU_TS' ? 'typescript' : 'native';
  const channels = RANKS.map((): Channel[] => []);
  for (const high of RANKS) {
    for (let low = 0; low < high; low++) {
      [channels[low][high], channels[high][low]] = await channelPair(executor);
    }
  }
  const threads = RANKS.map(() => newEngine(executor).createThread());
  const missions = engine === 'CCU' ? threads.map((each) => new Ccu().openMission(each)) : [];

  const start = ({ program, input }: Part, rank: number, output: Buffer): Launch | undefined => {
    const channelOf = (peer: number) => channels[rank][peer];
    const budget = engine === 'AICPU_TS' ? undefined : BRIEFLY;
    return engine === 'CCU'
      ? missions[rank].load(lower(program), channelOf).launch([], 1, 2, input, output, budget)
      : threads[rank].load(program, channelOf).launch(1, 2, input, output, budget);
  };
  return (parts: Part[]) =>
    Promise.all(
      parts.map(async (part, rank) => {
        const output = Buffer.from(part.blank);
        const launch = start(part, rank, output);
        if (launch?.settled === false) await new Promise<void>((end) => (launch.onSettled = end));
        expect(launch?.fault).toBeUndefined();
        return output;
      }),
    );
}

it('the same random programs leave the same bits on the TypeScript and the native executor', async () => {
  const reference = await executor('CPU_TS');
  const others = [];
  for (const engine of ['AIV', 'AICPU_TS', 'CCU'] as const) {
    others.push({ engine, run: await executor(engine) });
  }
  const random = new Random(2);
  for (let round = 0; round < 80; round++) {
    const parts = randomJob(random, RANKS.length, round % 16 === 15 ? 100_000 : 3000);
    const expected = Buffer.concat(await reference(parts));
    expect(expected.equals(Buffer.concat(parts.map((part) => part.expected)))).toBe(true);
    for (const { engine, run } of others) {
      const actual = Buffer.concat(await run(parts));
      expect(actual.equals(expected), `round ${round} on ${engine}`).toBe(true);
    }
  }
});
