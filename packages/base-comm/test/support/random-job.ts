// Random programs for several ranks, with the results that they must give.
import {
  type Block,
  type DataType,
  ELEMENT_BYTES,
  fold,
  INPUT,
  isFloat,
  isReducible,
  localCopy,
  OUTPUT,
  type Program,
  SCRATCH,
  send,
  slice,
  type Task,
} from '@hcomm/plugin-api';
import { expectedReduction, OPS } from './oracle.js';
import type { Random } from './random.js';

export interface Part {
  readonly program: Program;
  readonly input: Buffer;
  /** The output starts as these bytes. */
  readonly blank: Buffer;
  readonly expected: Buffer;
}

const TYPES: readonly DataType[] = ['uint8', 'int16', 'bf16', 'fp32', 'int64', 'fp64', 'int128'];

/**
 * Each flow reduces blocks of some ranks' inputs on one rank. That rank may keep the result in its
 * scratch, and pass it on some windows later. The results follow from the flows, not the programs.
 */
export function randomJob(random: Random, size: number, longestBytes: number): Part[] {
  const dtype = random.pick(TYPES);
  const op = random.pick(OPS);
  const width = ELEMENT_BYTES[dtype];
  const longest = Math.ceil(longestBytes / width);
  const window = random.pick([Infinity, longest, 1 + (longest >> 1), 1 + Math.floor(longest / 7)]);
  const ranks = Array.from({ length: size }, () => ({
    steps: Array.from({ length: 4 }, (): Task[] => []),
    input: [] as Buffer[],
    expected: [] as Buffer[],
    used: { [INPUT]: 0, [OUTPUT]: 0, [SCRATCH]: 0 },
  }));

  /** Slices in reverse order, each followed by an element that nothing may touch. */
  const place = (rank: number, buffer: 0 | 1 | -1, contents: Buffer[]): Block => {
    const { used, input, expected } = ranks[rank];
    const slices = contents.toReversed().map((bytes) => {
      const count = bytes.length / width;
      const offset = used[buffer];
      used[buffer] += (buffer === SCRATCH ? Math.min(count, window) : count) + 1;
      if (buffer !== SCRATCH) [input, expected][buffer].push(bytes, Buffer.alloc(width, 0xee));
      return slice(buffer, offset, count);
    });
    return slices.toReversed();
  };

  for (let flows = 1 + random.below(5); flows > 0; flows--) {
    const slices = random.pick([0, 1, 1, 2, 3, 20]);
    const limits = slices > 3 ? [1, 5, 30] : [1, 5, 70, longest, longest];
    const counts = Array.from({ length: slices }, () =>
      random.below(Math.min(random.pick(limits), longest) + 1),
    );
    const [step, lag, home] = [random.below(3), random.below(3), random.below(size)];
    const everyone = random.shuffled([...ranks.keys()]);
    const givers = everyone.slice(0, isReducible(dtype) ? 1 + random.below(size) : 1);
    const divisor = isFloat(dtype) ? random.pick([1, 3]) : 1;
    const data = givers.map(() => counts.map((count) => random.bytes(count * width)));
    const result = counts.map((_, s) =>
      expectedReduction(
        dtype,
        op,
        data.map((each) => each[s]),
        divisor,
      ),
    );

    const operands = givers.map((giver, i) => {
      const block = place(giver, INPUT, data[i]);
      if (giver === home) return block;
      ranks[giver].steps[step].push({ ...send(home, block), lag });
      return giver;
    });
    const target = place(home, random.pick([OUTPUT, SCRATCH] as const), result);
    ranks[home].steps[step].push({ ...fold(target, operands, divisor), lag });

    const [next, nextLag, taker] = [step + 1, lag + random.below(3), random.below(size)];
    const copy = place(taker, OUTPUT, result);
    if (taker === home) {
      ranks[home].steps[next].push({ ...localCopy(copy, target), lag: nextLag });
    } else {
      ranks[home].steps[next].push({ ...send(taker, target), lag: nextLag });
      ranks[taker].steps[next].push({ ...fold(copy, [home]), lag: nextLag });
    }
  }

  return ranks.map(({ steps, input, expected, used }) => ({
    program: { dtype, op, window, scratchCount: used[SCRATCH], steps },
    input: Buffer.concat(input),
    blank: Buffer.alloc(used[OUTPUT] * width, 0xee),
    expected: Buffer.concat(expected),
  }));
}
