import {
  channelNotifyRecord,
  channelNotifyWait,
  fence,
  INPUT,
  localReduce,
  OUTPUT,
  type Program,
  type RankGraph,
  read,
  recv,
  recvReduce,
  send,
  slice,
  type Step,
  threadNotifyRecord,
  threadNotifyWait,
  write,
  writeReduce,
} from '@hcomm/plugin-api';
import { describe, expect, it } from 'vitest';
import { simulate, type SimulatedStep, type SimulateOptions } from '../src/index.js';

const MB = 1e6;
/** A port carries 1 MB a second, so a message of n MB takes n seconds alone. */
const LATENCY = 0.25;

/** Hosts of one rank on one switch. The rank graph's real maker is in a layer above this one. */
function switched(size: number): RankGraph {
  const endpoint = (rank: number): object => ({ rank, ports: ['0'] });
  const links = (layer: number, from: number, to: number): object[] => [
    { layer, source: endpoint(from), target: endpoint(to), fabric: { plane: '0' } },
  ];
  return { size, layers: [1], links } as unknown as RankGraph;
}

const program = (steps: readonly Step[], window = Infinity): Program => ({
  dtype: 'uint8',
  op: 'sum',
  window,
  scratchCount: 0,
  steps,
});
const from = (megabytes: number) => slice(INPUT, 0, megabytes * MB);
const into = (megabytes: number) => slice(OUTPUT, 0, megabytes * MB);

function run(threads: Program[][], options: Partial<SimulateOptions> = {}) {
  return simulate(
    threads.map((each) => ({ threads: each })),
    {
      rankGraph: switched(threads.length),
      links: { 1: { bytesPerSecond: MB, latencySeconds: LATENCY } },
      ...options,
    },
  );
}

function endsOf(ranks: Step[][], options?: Partial<SimulateOptions>): number[] {
  const programs = ranks.map((steps) => [program(steps)]);
  return run(programs, options).secondsByRank.map((seconds) => Number(seconds.toFixed(6)));
}

describe('sends', () => {
  it('end when the last byte has left, and arrive one latency later', () => {
    expect(endsOf([[[send(1, from(3))]], [[recv(0, into(3))]]])).toEqual([3, 3.25]);
  });

  it('have each direction to themselves', () => {
    const exchange = (peer: number): Step[] => [[send(peer, from(2)), recv(peer, into(2))]];
    expect(endsOf([exchange(1), exchange(0)])).toEqual([2.25, 2.25]);
  });

  it('share a port, and speed up when another ends', () => {
    const ends = endsOf([
      [[recv(1, into(1)), recv(2, into(3))]],
      [[send(0, from(1))]],
      [[send(0, from(3))]],
    ]);
    expect(ends).toEqual([4.25, 2, 4]);
  });

  it('take the bandwidth that a slower one cannot use', () => {
    // Rank 0 gives each of three senders a third, which leaves rank 1 two thirds for rank 4.
    const ends = run([
      [program([[recv(1, into(2)), recv(2, into(2)), recv(3, into(2))]])],
      [program([[send(0, from(2))]]), program([[send(4, from(2))]])],
      [program([[send(0, from(2))]])],
      [program([[send(0, from(2))]])],
      [program([[recv(1, into(2))]])],
    ]).secondsByRank;
    expect(ends[4]).toBeCloseTo(3.25);
    expect(ends[0]).toBeCloseTo(6.25);
  });

  it('stay fair among many flows that all end at different times', () => {
    const senders = Array.from({ length: 300 }, (_, index) => index + 1);
    const ends = endsOf([
      [senders.map((rank) => recv(rank, into(rank)))],
      ...senders.map((rank) => [[send(0, from(rank))]]),
    ]);
    for (const rank of [1, 50, 200, 300]) {
      const exact = senders.reduce((sum, other) => sum + Math.min(rank, other), 0);
      expect(ends[rank] / exact).toBeCloseTo(1, 2);
    }
  });

  it('leave in turn when a rank only hands data out', () => {
    const ends = endsOf([
      [[send(2, from(1)), send(1, from(1))]],
      [[recv(0, into(1))]],
      [[recv(0, into(1))]],
    ]);
    expect(ends).toEqual([2, 2.25, 1.25]);
  });

  it('wait for a late receiver unless they fit its buffer', () => {
    const late = (megabytes: number): number[] =>
      endsOf(
        [
          [[send(1, from(megabytes))]],
          [[localReduce(into(5), from(5))], [recv(0, into(megabytes))]],
        ],
        { reduceBytesPerSecond: MB },
      );
    expect(late(0.125)).toEqual([0.125, 5]);
    expect(late(1)).toEqual([6, 6.25]);
  });

  it('pay the latency once, or in each window if asked to', () => {
    const exchange = (peer: number): Program[] => [
      program([[send(peer, from(3.5)), recvReduce(peer, into(3.5))]], MB),
    ];
    const ranks = [exchange(1), exchange(0)];
    expect(run(ranks)).toMatchObject({ seconds: 3.75, messages: 8, bytes: 7 * MB });
    expect(run(ranks, { latencyPerWindow: true }).seconds).toBe(4.5);
    expect(run(ranks, { reduceBytesPerSecond: 2 * MB }).seconds).toBe(5.5);
  });
});

describe('one-sided tasks', () => {
  it('cost a round trip for a read, and for a fence', () => {
    expect(endsOf([[[read(1, into(2), from(2))]], []])).toEqual([2.5, 0]);
    expect(endsOf([[[write(1, into(2), from(2))]], []])).toEqual([2, 0]);
    expect(endsOf([[[write(1, into(2), from(2))], [fence(1)]], []])).toEqual([2.5, 0]);
  });

  it('deliver a notify after the writes before it have been reduced', () => {
    const ranks = [
      [[writeReduce(1, into(2), from(2)), channelNotifyRecord(1, 3)]],
      [[channelNotifyWait(0, 3)]],
    ];
    expect(endsOf(ranks)).toEqual([2, 2.25]);
    expect(endsOf(ranks, { reduceBytesPerSecond: MB })).toEqual([2, 4.25]);
  });

  it("let one thread wait for another's notify", () => {
    const first = program([[write(1, into(1), from(1))], [threadNotifyRecord(0)]]);
    const second = program([[threadNotifyWait(0)], [read(1, into(1), from(1))]]);
    expect(run([[first, second], []]).seconds).toBe(2.5);
  });
});

it('reports each step, and whom it waited for', () => {
  const steps: SimulatedStep[] = [];
  endsOf([[[recv(1, into(1))]], [[localReduce(into(2), from(2))], [send(0, from(1))]]], {
    reduceBytesPerSecond: MB,
    onStep: (step) => steps.push(step),
  });
  expect(steps).toMatchObject([
    { rank: 1, step: 0, start: 0, end: 2, waited: undefined },
    { rank: 1, step: 1, start: 2, end: 3, waited: undefined },
    { rank: 0, step: 0, start: 0, end: 3.25, waited: { peer: 1, until: 2 } },
  ]);
});

it.each<[string, Step[][], Partial<SimulateOptions>?]>([
  ['Rank 0 waits for ever in step 0', [[[recv(1, into(1))]], [[recv(0, into(1))]]]],
  ['Nothing receives a message of rank 1', [[], [[send(0, from(0.125))]]]],
  [
    'sends 1000000 bytes where rank 1 expects 2000000',
    [[[send(1, from(1))]], [[recv(0, into(2))]]],
  ],
  ['Rank 0 names rank 2', [[[send(2, from(1))]], []]],
  ['no speed for layer 1', [[[send(1, from(1))]], []], { links: {} }],
  ['bytesPerSecond is NaN', [[]], { links: { 1: { bytesPerSecond: NaN, latencySeconds: 0 } } }],
  ['reduceBytesPerSecond is 0', [[]], { reduceBytesPerSecond: 0 }],
  ['programs for 1 ranks; the rank graph has 2', [[]], { rankGraph: switched(2) }],
])('refuses: %s', (message, ranks, options) => {
  expect(() => endsOf(ranks, options)).toThrow(message);
});
