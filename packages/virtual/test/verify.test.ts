import {
  channelNotifyRecord,
  channelNotifyWait,
  copyOf,
  type DeclaredResult,
  fence,
  fold,
  INPUT,
  localCopy,
  OUTPUT,
  type Program,
  read,
  recv,
  recvReduce,
  reductionOf,
  SCRATCH,
  send,
  type Slice,
  slice,
  type Step,
  threadNotifyRecord,
  threadNotifyWait,
  write,
  writeReduce,
} from '@hcomm/plugin-api';
import { describe, expect, it } from 'vitest';
import { VerificationError, verify, type VerifyOptions, type VirtualRank } from '../src/index.js';

const input = slice(INPUT, 0, 8);
const output = slice(OUTPUT, 0, 8);
const scratch = slice(SCRATCH, 0, 8);

function program(steps: Step[], rest: Partial<Program> = {}): Program {
  return { dtype: 'fp32', op: 'sum', window: Infinity, scratchCount: 8, steps, ...rest };
}

function ranksOf(
  size: number,
  resultOf: (rank: number) => Partial<DeclaredResult>,
  stepsOf: (rank: number) => Step[],
  rest: Partial<Program> = {},
): VirtualRank[] {
  return Array.from({ length: size }, (_, rank) => ({
    threads: [program(stepsOf(rank), rest)],
    result: { inputs: [input], outputs: [], ...resultOf(rank) },
    exposed: new Map([
      [5, output],
      [6, input],
    ]),
  }));
}

/** Two ranks that must end with each other's input. */
const swap = (stepsOf: (peer: number) => Step[], rest?: Partial<Program>) =>
  ranksOf(
    2,
    (rank) => ({ outputs: [copyOf(output, 1 - rank, 0)] }),
    (rank) => stepsOf(1 - rank),
    rest,
  );

/** Three ranks that send to each other and then fold as told. */
const oneShot = (
  foldsOf: (operands: (number | typeof input)[], rank: number) => Step[],
  result: Partial<DeclaredResult> = {},
  rest: Partial<Program> = {},
) =>
  ranksOf(
    3,
    () => ({ outputs: [reductionOf(output, 3, 0)], ...result }),
    (rank) => {
      const operands = [0, 1, 2].map((each) => (each === rank ? input : each));
      const sends = [1, 2].map((hop) => send((rank + hop) % 3, input));
      const [first, ...later] = foldsOf(operands, rank);
      return [[...sends, ...first], ...later];
    },
    rest,
  );

function failure(ranks: VirtualRank[], options?: VerifyOptions): VerificationError {
  try {
    verify(ranks, options);
  } catch (error) {
    if (error instanceof VerificationError) return error;
    throw error;
  }
  throw new Error('The verifier accepted the programs.');
}

describe('messages', () => {
  it('accepts an exchange and counts its traffic', () => {
    const ranks = swap((peer) => [[send(peer, input), recv(peer, output)]]);
    expect(verify(ranks)).toEqual({ messages: 2, bytes: 64 });
  });

  it('gives the cycle when both ranks send first', () => {
    const error = failure(swap((peer) => [[send(peer, input)], [recv(peer, output)]]));
    expect(error).toMatchObject({
      fault: 'deadlock',
      ranks: [0, 1],
      cycle: [
        { rank: 0, step: 0 },
        { rank: 1, step: 0 },
      ],
    });
    expect(error.message).toContain('rank 1, step 0 at "send in[0..8) to 0"');
  });

  it('needs all messages of a fold at once', () => {
    const steps: Step[][] = [
      [[fold(output, [1, 2])]],
      [[send(0, input)], [send(2, [])]],
      [[recv(1, [])], [send(0, input)]],
    ];
    const ranks = ranksOf(
      3,
      () => ({ outputs: [copyOf(output, 0, 0)] }),
      (rank) => steps[rank],
    );
    expect(failure(ranks).cycle?.map(({ rank }) => rank)).toEqual([0, 2, 1]);
  });

  it('names a send that nobody receives, even an empty one', () => {
    const extra = (peer: number): Step[] => (peer === 0 ? [[send(0, [])]] : []);
    const ranks = swap((peer) => [[send(peer, input), recv(peer, output)], ...extra(peer)]);
    expect(failure(ranks)).toMatchObject({ fault: 'unpaired', place: { rank: 1, step: 1 } });
  });

  it('names both ends of a message whose lengths differ', () => {
    const ranks = swap((peer) => [[send(peer, slice(INPUT, 0, 7)), recv(peer, output)]]);
    expect(failure(ranks).message).toMatch(/expects 8 elements.*step 0, which has 7/);
  });

  it('sees that windows scramble a message whose ends are cut differently', () => {
    const halves = [slice(INPUT, 0, 4), slice(INPUT, 4, 4)];
    const steps = (peer: number): Step[] => [[send(peer, halves), recv(peer, output)]];
    expect(verify(swap(steps)).messages).toBe(2);
    expect(failure(swap(steps, { window: 2 })).place.pass).toBe(0);
  });

  it('does not let a barrier rely on unbuffered sends', () => {
    const barrier = (stepsOf: (rank: number) => Step[]) =>
      ranksOf(2, () => ({ waitsForAll: true }), stepsOf);
    expect(verify(barrier((rank) => [[send(1 - rank, []), recv(1 - rank, [])]])).messages).toBe(2);
    expect(failure(barrier((rank) => [[rank === 0 ? send(1, []) : recv(0, [])]])).message).toBe(
      'rank 0: may finish before rank 1 has started.',
    );
  });
});

describe('memory', () => {
  it.each<[string, (peer: number) => Step[], string]>([
    [
      'unwritten',
      (p) => [[send(p, scratch), recv(p, output)]],
      'reads scratch[0..8), which nothing',
    ],
    ['out-of-bounds', (p) => [[send(p, slice(INPUT, 1, 8)), recv(p, output)]], 'reads in[8..9)'],
    [
      'out-of-bounds',
      (p) => [[send(p, input), recv(p, slice(OUTPUT, -1, 8))]],
      'writes out[-1..0)',
    ],
    ['out-of-bounds', (p) => [[send(p, input), recv(p, slice(SCRATCH, 4, 8))]], 'scratch[8..12)'],
    [
      'out-of-bounds',
      () => [[localCopy(scratch, input)], [localCopy(input, scratch)]],
      'no output',
    ],
    [
      'race',
      (p) => [[localCopy(output, input)], [send(p, output), recv(p, output)]],
      'another task',
    ],
    ['race', (p) => [[send(p, input), recv(p, output), localCopy(output, input)]], 'out[0..8)'],
    ['wrong-result', () => [], 'out[0..8) is never written'],
    ['malformed', (p) => [[send(1 - p, input)]], 'names the rank itself'],
    ['malformed', () => [[send(2, input)]], 'no rank 2'],
    ['malformed', () => [[threadNotifyRecord(64)]], 'no notify 64'],
    ['malformed', (p) => [[fold(output, [p, p])]], 'appears twice'],
    ['malformed', () => [[localCopy(output, slice(INPUT, 0, 7))]], 'cut differently'],
    ['malformed', () => [[localCopy(slice(OUTPUT, 0, 4), slice(OUTPUT, 1, 4))]], 'overlaps'],
  ])('reports %s, case %#', (fault, stepsOf, text) => {
    const error = failure(swap(stepsOf));
    expect(error.fault).toBe(fault);
    expect(error.message).toContain(text);
  });

  it('keeps to the scratch limit', () => {
    const ranks = swap((peer) => [[send(peer, input), recv(peer, output)]]);
    expect(verify(ranks, { scratchBytes: 32 }).messages).toBe(2);
    expect(failure(ranks, { scratchBytes: 31 }).message).toContain('uses 32 bytes of scratch');
  });
});

describe('results', () => {
  const average = { outputs: [reductionOf(output, 3, 0, 'avg')] };
  const inTwoFolds = (first: number, last: number) =>
    oneShot(
      (operands) => [[fold(scratch, operands, first)], [fold(output, [scratch], last)]],
      average,
      { dtype: 'fp16' },
    );

  it('accepts one fold in rank order', () => {
    expect(verify(oneShot((all) => [[fold(output, all)]], { inRankOrder: true })).messages).toBe(6);
  });

  it('names an input that is counted twice', () => {
    expect(failure(oneShot((all) => [[fold(output, [...all, input])]])).message).toBe(
      'rank 0, step 0: out[0..8) holds in[0..8) of rank 0 more than once.',
    );
  });

  it('names an input that is missing', () => {
    const ranks = oneShot((all) => [
      [
        fold(
          output,
          all.filter((each) => each !== input),
        ),
      ],
    ]);
    expect(failure(ranks).message).toContain('lacks in[0..8) of rank 0');
  });

  it('names the slice that holds the wrong elements', () => {
    const shuffled = [slice(OUTPUT, 0, 4), slice(OUTPUT, 6, 2), slice(OUTPUT, 4, 2)];
    const error = failure(swap((peer) => [[send(peer, input), recv(peer, shuffled)]]));
    expect(error.slice).toEqual(slice(OUTPUT, 4, 2));
    expect(error.message).toContain('holds in[6..8) of rank 1 instead of in[4..6) of rank 1');
  });

  it('refuses floats, but not integers, that ranks reduce in different orders', () => {
    const ownFirst = (dtype: Program['dtype']) =>
      oneShot((all) => [[fold(output, [input, ...all.filter((x) => x !== input)])]], {}, { dtype });
    expect(failure(ownFirst('fp32')).message).toContain('bits can differ');
    expect(verify(ownFirst('int32')).messages).toBe(6);
  });

  it('holds strict results to rank order', () => {
    const backwards = (all: (number | typeof input)[]): Step[] => [[fold(output, all.reverse())]];
    expect(verify(oneShot(backwards)).messages).toBe(6);
    expect(failure(oneShot(backwards, { inRankOrder: true })).message).toContain('rank order');
  });

  it('checks the divisor of an average, and that fp16 has room for its partial sums', () => {
    expect(verify(inTwoFolds(4, 3 / 4)).messages).toBe(6);
    expect(failure(inTwoFolds(4, 1)).message).toContain('divided by 4 instead of 3');
    expect(failure(inTwoFolds(1, 3)).message).toContain('overflow fp16');
  });

  const wide = { ...slice(SCRATCH, 4, 8), dtype: 'fp32' } as const;
  const halves = { dtype: 'bf16', scratchCount: 24 } as const;

  it('lets a half result round once, in a fold or in a conversion after it', () => {
    const through = (partial: Slice) =>
      oneShot(
        ([a, b, c]) => [
          [fold(partial, [a, b]), fold(scratch, [c])],
          [fold(output, [partial, scratch])],
        ],
        { roundsOnce: true },
        halves,
      );
    expect(verify(through(wide)).bytes).toBe(6 * 8 * 2);
    expect(failure(through(slice(SCRATCH, 8, 8))).message).toContain(
      'rounded to bf16 more than once',
    );
    expect(failure(through({ ...wide, offset: 3 })).message).toContain('shares bytes with');

    const converting = (all: (number | Slice)[]): Step[] =>
      all[0] === input ? [[fold(wide, all)], [localCopy(output, wide)]] : [[fold(output, all)]];
    expect(
      verify(oneShot(converting, { roundsOnce: true, inRankOrder: true }, halves)).messages,
    ).toBe(6);
  });

  it('follows the type of a message, and what a conversion loses', () => {
    const sending =
      (wire?: 'fp32') =>
      (peer: number): Step[] => [
        [localCopy(wide, input)],
        [send(peer, wide), { ...recv(peer, output), wire }],
      ];
    expect(verify(swap(sending('fp32'), halves)).bytes).toBe(2 * 8 * 4);
    expect(failure(swap(sending(), halves)).message).toMatch(/expects bf16, .* which has fp32/);

    const narrow = { ...scratch, dtype: 'bf16' } as const;
    const lossy = swap((peer) => [
      [send(peer, input), recv(peer, narrow)],
      [localCopy(output, narrow)],
    ]);
    expect(failure(lossy).message).toContain('is rounded to bf16 on its way');
  });

  it('counts an input that is reduced again in a later step', () => {
    const twice = (peer: number): Step[] => [
      [send(peer, input), recvReduce(peer, output, input)],
      [send(peer, input), recvReduce(peer, output)],
    ];
    const ranks = ranksOf(
      2,
      () => ({ outputs: [reductionOf(output, 2, 0)] }),
      (r) => twice(1 - r),
    );
    expect(failure(ranks)).toMatchObject({ fault: 'wrong-result', place: { rank: 0, step: 1 } });
  });
});

describe('one-sided tasks', () => {
  const [theirOutput, theirInput] = [slice(5, 0, 8), slice(6, 0, 8)];
  const meet = (peer: number, notify: number): Step => [
    channelNotifyRecord(peer, notify),
    channelNotifyWait(peer, notify),
  ];
  const push = (peer: number): Step[] => [
    meet(peer, 0),
    [write(peer, theirOutput, input)],
    meet(peer, 1),
  ];
  const pull = (peer: number): Step[] => [
    meet(peer, 0),
    [read(peer, output, theirInput)],
    meet(peer, 1),
  ];

  it.each([push, pull])('accepts accesses between two notifies, case %#', (stepsOf) => {
    expect(verify(swap(stepsOf))).toEqual({ messages: 2, bytes: 64 });
  });

  it.each([push, pull])('catches each missing wait, case %#', (stepsOf) => {
    const without = (step: number) => failure(swap((peer) => stepsOf(peer).toSpliced(step, 1)));
    expect(without(0).message).toContain('before that rank has started');
    expect(without(2).message).toContain('after that rank has finished');
  });

  it('orders a write before a later message only after a fence', () => {
    const thenMessage = (between: (peer: number) => Step[]) =>
      swap((p) => [...push(p).slice(0, 2), ...between(p), [send(p, []), recv(p, [])]]);
    expect(verify(thenMessage((peer) => [[fence(peer)]])).bytes).toBe(64);
    expect(failure(thenMessage(() => [])).fault).toBe('race');
  });

  it('sees a reducing write race with the copy that it should wait for', () => {
    const sum = (stepsOf: (peer: number) => Step[]) =>
      ranksOf(
        2,
        () => ({ outputs: [reductionOf(output, 2, 0)] }),
        (r) => stepsOf(1 - r),
        { dtype: 'int32' },
      );
    const copy = [localCopy(output, input)];
    const add = (peer: number): Step[] => [[writeReduce(peer, theirOutput, input)], meet(peer, 1)];
    expect(verify(sum((peer) => [copy, meet(peer, 0), ...add(peer)])).messages).toBe(2);
    expect(failure(sum((peer) => [meet(peer, 0), copy, ...add(peer)])).fault).toBe('race');
  });

  it('refuses memory that the peer has not exposed', () => {
    for (const remote of [slice(5, 1, 8), slice(9, 0, 8)]) {
      expect(failure(swap((peer) => [[write(peer, remote, input)]])).fault).toBe('out-of-bounds');
    }
  });

  it('pairs notifies by number, and leaves none over', () => {
    const plus = (step: (peer: number) => Step) => failure(swap((p) => [...push(p), step(p)]));
    expect(plus((peer) => [channelNotifyRecord(peer, 3)]).message).toContain('nothing waits');
    expect(plus((p) => [channelNotifyRecord(p, 3), channelNotifyWait(p, 4)]).fault).toBe(
      'deadlock',
    );
  });
});

describe('threads', () => {
  const shared = slice(2, 0, 8);
  const handOver = (...threads: Step[][]): VirtualRank[] => [
    {
      threads: threads.map((steps) => program(steps)),
      result: { inputs: [input], outputs: [copyOf(output, 0, 0)] },
      workspace: [shared],
    },
  ];
  const [produce, consume] = [[localCopy(shared, input)], [localCopy(output, shared)]];
  const [record, wait] = [[threadNotifyRecord(0)], [threadNotifyWait(0)]];

  it('accepts a hand-over by notify', () => {
    expect(verify(handOver([wait, consume], [produce, record])).messages).toBe(0);
  });

  it('catches a missing wait, although this run happened to be in order', () => {
    const error = failure(handOver([produce], [consume]));
    expect(error).toMatchObject({ fault: 'race', place: { rank: 0, thread: 1, step: 0 } });
  });

  it('catches a record made in the step that it should follow', () => {
    expect(failure(handOver([[...produce, ...record]], [wait, consume])).fault).toBe('race');
  });

  it('catches two threads that could answer one wait', () => {
    const error = failure(handOver([produce, record], [record], [wait, consume, wait]));
    expect(error.message).toContain('competes for its turn');
  });

  it('catches a wait for nobody', () => {
    expect(failure(handOver([produce], [wait, consume])).fault).toBe('unpaired');
  });
});
