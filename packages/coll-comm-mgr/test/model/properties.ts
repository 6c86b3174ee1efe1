import { simulate, type Fault, type History, LIMIT_MS, type Schedule } from './job.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';

/** Within an agreement, about the heartbeat limit, and after a whole job. */
const pause = fc.oneof(fc.nat(150), fc.nat(4 * LIMIT_MS), fc.nat(12 * LIMIT_MS));
const latencies = fc.array(fc.nat(20), { minLength: 7, maxLength: 7 });
const everybody = (size: number) => [...Array(size).keys()];
const some = (size: number) =>
  fc.shuffledSubarray(everybody(size), { minLength: 1, maxLength: size - 1 });

function schedules(
  most: number,
  faults: (size: number) => fc.Arbitrary<Fault[]>,
  workMs = pause,
): fc.Arbitrary<Schedule> {
  const habits = fc.record({ reactMs: fc.oneof(fc.nat(50), fc.nat(2500)), workMs });
  return fc.integer({ min: 2, max: most }).chain((size) =>
    fc.record({
      ranks: fc.array(habits, { minLength: size, maxLength: size }),
      faults: faults(size),
      latencies,
    }),
  );
}

/** The n-th `shrink` gives the same group on every rank where it gives one. */
function expectOneGroup({ groups }: History) {
  const longest = groups.reduce((a, b) => (b.length > a.length ? b : a));
  expect(groups).toEqual(groups.map(({ length }) => longest.slice(0, length)));
}

export function testShrinking(runs: number) {
  const check = (schedule: fc.Arbitrary<Schedule>, judge: (s: Schedule, h: History) => void) =>
    fc.assert(
      fc.asyncProperty(schedule, async (each) => judge(each, await simulate(each))),
      { numRuns: runs, seed: 1, endOnFailure: true },
    );

  test('no schedule of kills, stops, cuts, heals and exits gives two groups', async () => {
    const kind = fc.constantFrom(
      ...(['kill', 'stop', 'continue', 'cut', 'pair', 'heal', 'abort'] as const),
    );
    const faults = (size: number) =>
      fc.array(fc.record({ kind, ranks: some(size), afterMs: pause }), {
        minLength: 1,
        maxLength: 6,
      });
    const thenMend = (size: number) =>
      fc
        .tuple(faults(size), pause)
        .map(([first, afterMs]): Fault[] => [
          ...first,
          { kind: 'heal', ranks: [], afterMs },
          { kind: 'continue', ranks: everybody(size), afterMs: 0 },
        ]);
    await check(schedules(6, thenMend), (_, history) => expectOneGroup(history));
  });

  test('nor do ranks that come back when the others have gone on, or died doing so', async () => {
    const faults = (size: number) =>
      fc
        .tuple(fc.boolean(), some(size), some(size), pause, pause)
        .map(([cut, ranks, victims, untilKill, away]): Fault[] => [
          { kind: cut ? 'cut' : 'stop', ranks, afterMs: 0 },
          { kind: 'kill', ranks: victims.slice(1), afterMs: untilKill },
          { kind: cut ? 'heal' : 'continue', ranks, afterMs: away },
        ]);
    await check(schedules(5, faults, fc.nat(300)), (_, history) => expectOneGroup(history));
  });

  test.for([1300, 1500, 1700, 1900, 2200, 2600])(
    'nor does a cut of %i ms, in which the majority may go on and exit',
    async (afterMs) => {
      const faults: Fault[] = [
        { kind: 'abort', ranks: [2], afterMs: 0 },
        { kind: 'cut', ranks: [2], afterMs: 5 },
        { kind: 'kill', ranks: [0, 1], afterMs },
        { kind: 'heal', ranks: [], afterMs: 0 },
      ];
      const ranks = [0, 0, 3000].map((reactMs) => ({ reactMs, workMs: 9000 }));
      expectOneGroup(await simulate({ ranks, faults, latencies: [1] }));
    },
  );

  test.for([3000, 4000, 5000, 6000])(
    'nor do voters that are seen to die after %i ms',
    async (afterMs) => {
      const faults: Fault[] = [
        { kind: 'pair', ranks: [0, 3, 4], afterMs: 0 },
        { kind: 'kill', ranks: [1, 2], afterMs },
      ];
      const ranks = [0, 0, 0, 9000, 9000].map((reactMs) => ({ reactMs, workMs: 9000 }));
      expectOneGroup(await simulate({ ranks, faults, latencies: [1] }));
    },
  );

  test('whoever is killed, and whenever, the others go on together', async () => {
    const faults = (size: number) =>
      fc
        .tuple(some(size), fc.array(fc.oneof(fc.nat(5), fc.nat(400)), { minLength: size }))
        .map(([ranks, pauses]) =>
          ranks.map((rank, i): Fault => ({ kind: 'kill', ranks: [rank], afterMs: pauses[i] })),
        );
    await check(schedules(8, faults, fc.constant(4000)), ({ ranks, faults }, history) => {
      const survivors = everybody(ranks.length).filter(
        (r) => !faults.some((f) => f.ranks[0] === r),
      );
      expectOneGroup(history);
      expect(
        survivors.map((rank) => history.refusals[rank] ?? history.groups[rank].at(-1)),
      ).toEqual(survivors.map(() => survivors));
    });
  });

  test('in a lasting partition the larger side goes on, and the other is refused', async () => {
    const faults = (size: number) =>
      some(size).map((ranks): Fault[] => [{ kind: 'cut', ranks, afterMs: 0 }]);
    await check(schedules(6, faults, fc.constant(4000)), ({ ranks, faults }, history) => {
      const all = everybody(ranks.length);
      const side = (rank: number) => faults[0].ranks.includes(rank) === faults[0].ranks.includes(0);
      const [withFirst, rest] = [all.filter(side), all.filter((rank) => !side(rank))];
      const group = withFirst.length >= rest.length ? withFirst : rest;
      expect(all.map((rank) => history.refusals[rank] ?? history.groups[rank])).toEqual(
        all.map((rank) =>
          group.includes(rank) ? [group] : expect.stringContaining('no majority'),
        ),
      );
    });
  });
}
