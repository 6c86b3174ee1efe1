import { ThreadTrace } from '@hcomm/base-comm/internal';
import { expect, test } from 'vitest';
import { writeChromeTrace } from '../../src/trace/chrome-trace.js';
import { alignClocks, type Crossing } from '../../src/trace/clocks.js';
import { summarise } from '../../src/trace/summary.js';
import { ThreadHistory } from '../../src/trace/thread-history.js';
import type { Timeline } from '../../src/trace/timeline.js';
import { useFolder } from '../html/support.js';
import { importTrace } from './support.js';

const fresh = useFolder();

/** Each rank has one call of one step, with waits of `[peer, start, end]` in seconds. */
function timelineOf(waitsByRank: number[][][]): Timeline {
  const whole = { start: 0, end: 100e6 };
  const ranks = waitsByRank.map((own, rank) => {
    const waits = own.map(([peer, start, end]) => ({ peer, start: start * 1e6, end: end * 1e6 }));
    const thread = {
      name: 'world',
      calls: [{ ...whole, name: 'call' }],
      steps: [{ ...whole, step: 0 }],
      waits,
    };
    return { rank, threads: [thread] };
  });
  return { title: '', ranks, messages: [], notes: [] };
}

const awaited = (waits: number[][][]) =>
  summarise(timelineOf(waits)).ranks.map((row) => row.secondsAwaited);

test('a wait is charged to the end of its chain, instant by instant', () => {
  // 0 waits 10 s for 1, which spends 6 s of them waiting for 2.
  expect(awaited([[[1, 0, 10]], [[2, 2, 8]], []])).toEqual([0, 4, 12]);
  expect(summarise(timelineOf([[], []])).slowestRank).toBeNull();
});

test('a wait that ends later is not the cause of one that ends sooner', () => {
  expect(awaited([[[1, 0, 10]], [[2, 0, 30]], []])).toEqual([0, 10, 30]);
});

test('edges that coincide or round badly still nest', () => {
  const edges = Array.from({ length: 3000 }, (_, i) => 1 + Math.floor(i / 2) * 0.057);
  const spans = edges.slice(1).map((end, i) => ({ start: edges[i], end }));
  const [calls, steps] = [
    spans.map((s) => ({ ...s, name: 'c' })),
    spans.map((s) => ({ ...s, step: 0 })),
  ];
  const path = fresh('trace.json');
  writeChromeTrace(path, {
    ...timelineOf([]),
    ranks: [{ rank: 0, threads: [{ name: 't', calls, steps, waits: spans }] }],
  });
  expect(importTrace(path).slices).toHaveLength(3 * spans.length);
});

const CLOCKS = {
  a: (t: number) => t,
  b: (t: number) => 5e9 + t * (1 + 80e-6),
  c: (t: number) => t - 7e8,
};
/** The times of day are an hour wrong. */
const ORIGINS = new Map([
  ['a', 0],
  ['b', -5e9 + 3.6e9],
  ['c', 7e8 - 3.6e9],
]);

/** Messages over `seconds` that take 20 us at best, and some a long time. */
const traffic = (from: string, to: string, seconds: number): Crossing[] =>
  Array.from({ length: 200 }, (_, i) => {
    const at = (i * seconds * 1e6) / 200;
    const delay = 20 + (i % 7) * (from === 'a' ? 3000 : 5);
    return { from, to, sentAt: CLOCKS[from](at), receivedAt: CLOCKS[to](at + delay), waited: true };
  });

test('messages both ways give the offset and the drift of a clock', () => {
  const { convert, withinMicros } = alignClocks(ORIGINS, [
    ...traffic('a', 'b', 600),
    ...traffic('b', 'a', 600),
  ]).get('b')!;
  for (const at of [0, 3e8, 6e8]) expect(Math.abs(convert(CLOCKS.b(at)) - at)).toBeLessThan(5);
  expect(withinMicros).toBeCloseTo(20, 0);
});

test('a ring of hosts is aligned although each message goes one way', () => {
  const clocks = alignClocks(
    ORIGINS,
    ['ab', 'bc', 'ca'].flatMap(([from, to]) => traffic(from, to, 0.1)),
  );
  for (const [id, { convert }] of clocks)
    expect(Math.abs(convert(CLOCKS[id](5e4)) - 5e4)).toBeLessThan(40);
});

test('clocks without messages follow the time of day', () => {
  expect(alignClocks(ORIGINS, []).get('c')!.convert(1)).toBe(1 + 7e8 - 3.6e9);
});

test('a ring that overflows keeps its newest events, and their call draws no arrows', () => {
  const ring = new ThreadTrace(16);
  for (const call of [1, 2]) {
    ring.record('began', call, 0, 0);
    for (let step = 0; step < (call === 1 ? 20 : 2); step++) {
      ring.record('step', call, step, 0);
      ring.record('sent', call, step, 0, 1);
    }
    ring.record('ended', call, 0, 0);
  }
  const { words, count, dropped } = ring.takeWords();
  expect([count, dropped]).toEqual([15, 33]);

  const history = new ThreadHistory(
    0,
    { type: 'communicator', id: 'w', name: 'world', worldRanks: [0, 1] },
    { type: 'thread', id: 0, communicator: 'w', lane: 'collective', peer: -1 },
  );
  history.noteGap();
  for (const event of ThreadTrace.decode(words)) history.add(event);
  expect(history.steps.map(({ step }) => step)).toEqual([16, 17, 18, 19, 0, 1]);
  expect(history.sent.map(({ key }) => key)).toEqual(['collective 0 1 2 0', 'collective 0 1 2 1']);
});
