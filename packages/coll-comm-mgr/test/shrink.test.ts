// The agreement alone, on a simulated network, to reach races that real jobs rarely do.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Answer, Question, Witness } from '../src/dfx/report.js';
import { Shrinker } from '../src/dfx/shrink.js';

const SILENCE_MS = 300;
const NEVER_MS = 1e9;

const partitions = fc.record({
  ranks: fc.array(fc.record({ side: fc.boolean(), startMs: fc.nat(40), blamed: fc.boolean() }), {
    minLength: 2,
    maxLength: 6,
  }),
  latencies: fc.array(fc.nat(25), { minLength: 7, maxLength: 7 }),
});

type Partition = typeof partitions extends fc.Arbitrary<infer T> ? T : never;

/** Each rank's new group, or the message of its error. */
function simulate({ ranks, latencies }: Partition, giveUp: AbortSignal): Promise<unknown[]> {
  const all = [...ranks.keys()];
  let hops = 0;
  const travel = (): Promise<void> => sleep(latencies[hops++ % latencies.length]);
  const answerOf = (rank: number, { shrink }: Question): Answer => {
    if (shrink) shrinkers[rank].hear(shrink);
    const calls = { started: 3, finished: 3, chain: 0, waitsFor: -1, unchangedMs: 0 };
    return { state: 'live', ...calls, transfers: [], shrink: { ...shrinkers[rank].state } };
  };
  const shrinkers = ranks.map(({ side }, rank): Shrinker => {
    const ask = async (to: number, question: Question = {}): Promise<Answer> => {
      if (to === rank) return answerOf(to, question);
      if (ranks[to].side !== side) return sleep(SILENCE_MS, 'silent' as const);
      await travel();
      const answer = answerOf(to, question);
      return travel().then(() => answer);
    };
    const survey = async (question?: Question, asked = all) =>
      new Map(await Promise.all(asked.map(async (to) => [to, await ask(to, question)] as const)));
    return new Shrinker({
      directory: { size: all.length, spec: { rank, worldRanks: all, lostPlanes: [] } },
      failure: { worldRanks: all.filter((each) => ranks[each].blamed) },
      heartbeatTimeoutMs: SILENCE_MS,
      ask,
      survey,
    } as unknown as Witness);
  });
  const outcomes = shrinkers.map(async (shrinker, rank) => {
    await sleep(ranks[rank].startMs);
    return shrinker.run(NEVER_MS, giveUp).then(
      (decision) => decision.ranks,
      (error: Error) => error.message,
    );
  });
  return Promise.all(outcomes);
}

test('in any partition one side forms a group, and the other is told that it cannot', async () => {
  const giveUp = AbortSignal.timeout(40_000);
  const check = async (partition: Partition): Promise<void> => {
    const { ranks } = partition;
    const all = [...ranks.keys()];
    const withFirst = all.filter((rank) => ranks[rank].side === ranks[0].side);
    const rest = all.filter((rank) => !withFirst.includes(rank));
    const group = withFirst.length >= rest.length ? withFirst : rest;
    expect(await simulate(partition, giveUp), JSON.stringify(partition)).toEqual(
      all.map((rank) => (group.includes(rank) ? group : expect.stringContaining('no majority'))),
    );
  };
  await Promise.all(fc.sample(partitions, { numRuns: 200, seed: 1 }).map(check));
});
