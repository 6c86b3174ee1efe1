import type { Collective } from '@hccl/ops';
import type { OperatorInfo } from '@hccl/ops/plan';

/** A run of output elements, and the input elements that they must equal. */
export interface Segment {
  readonly at: number;
  readonly count: number;
  /** A rank's input, or the reduction of all inputs or of the first so many. */
  readonly from: number | 'all' | `first ${number}`;
  readonly index: number;
}

/** One rank's part in one call, in elements. A rank with no input or no output leaves it out. */
export interface Shape {
  readonly input?: number;
  readonly output?: number;
  readonly expected: readonly Segment[];
  /** Where the smaller array lies in the larger when the call is in place. */
  readonly slot?: number;
  readonly options?: Readonly<Record<string, readonly number[]>>;
}

interface Position {
  readonly rank: number;
  readonly size: number;
  readonly root: number;
}

export type Placing = 'outOfPlace' | 'inPlace';

export interface Benchmark {
  /** The function of `@hccl/ops` that is timed. */
  readonly operator: Collective | 'send' | 'batchSendRecv';
  /** `count` is one rank's average block if `blocks` is set, else the whole vector. */
  readonly shape: (count: number, position: Position) => Shape;
  readonly blocks?: boolean;
  readonly rooted?: boolean;
  /** Set if the operator has only this form. */
  readonly only?: Placing;
  /** Bus bandwidth over algorithm bandwidth, as nccl-tests defines it. */
  readonly busFactor: (size: number) => number;
}

/** Its shapes and its results come from its definition. */
export interface CustomBenchmark extends Pick<Benchmark, 'blocks' | 'rooted' | 'busFactor'> {
  readonly custom: OperatorInfo;
}

type BlockSizes = (count: number, size: number) => number[];

const even: BlockSizes = (count, size) => Array<number>(size).fill(count);

/** Alternately half as long again and half as long, with the same total. */
const uneven: BlockSizes = (count, size) =>
  Array.from({ length: size }, (_, block) => {
    const extra = Math.floor(count / 2);
    return block % 2 === 1 ? count - extra : block === size - 1 ? count : count + extra;
  });

const startOf = (counts: readonly number[], block: number): number =>
  counts.slice(0, block).reduce((sum, count) => sum + count, 0);

function vector(count: number, from: Segment['from']): Shape {
  return { input: count, output: count, expected: [{ at: 0, count, from, index: 0 }] };
}

function gathering(blockSizes: BlockSizes, to: 'all' | 'root'): Benchmark['shape'] {
  return (count, { rank, size, root }) => {
    const counts = blockSizes(count, size);
    const sending = { input: counts[rank], options: blockSizes === even ? undefined : { counts } };
    if (to === 'root' && rank !== root) return { ...sending, expected: [] };
    return {
      ...sending,
      output: count * size,
      slot: startOf(counts, rank),
      expected: counts.map((count, from) => ({ at: startOf(counts, from), count, from, index: 0 })),
    };
  };
}

function scattering(blockSizes: BlockSizes, source: 'all' | 'root'): Benchmark['shape'] {
  return (count, { rank, size, root }) => {
    const counts = blockSizes(count, size);
    const slot = startOf(counts, rank);
    const from = source === 'all' ? source : root;
    return {
      input: from === 'all' || from === rank ? count * size : undefined,
      output: counts[rank],
      slot,
      expected: [{ at: 0, count: counts[rank], from, index: slot }],
      options: blockSizes === even ? undefined : { counts },
    };
  };
}

function exchanging(
  blockSizes: BlockSizes,
  optionsOf?: (matrix: number[][], rank: number) => Shape['options'],
): Benchmark['shape'] {
  return (count, { rank, size }) => {
    const blocks = blockSizes(count, size);
    // Symmetric, so that a rank's send counts are also its receive counts.
    const matrix = blocks.map((_, from) => blocks.map((_, to) => blocks[(from + to) % size]));
    const expected = matrix.map((row, from) => {
      return { at: startOf(matrix[rank], from), count: row[rank], from, index: startOf(row, rank) };
    });
    const total = count * size;
    return { input: total, output: total, expected, options: optionsOf?.(matrix, rank) };
  };
}

const whole = { busFactor: () => 1 };
const inBlocks = { blocks: true, busFactor: (size: number) => (size - 1) / size };
const roundTheRing: Omit<Benchmark, 'operator'> = {
  ...whole,
  only: 'outOfPlace',
  shape: (count, { rank, size }) => vector(count, (rank + size - 1) % size),
};

export const BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'all-reduce': {
    operator: 'allReduce',
    shape: (count) => vector(count, 'all'),
    busFactor: (size) => (2 * (size - 1)) / size,
  },
  reduce: {
    ...whole,
    operator: 'reduce',
    rooted: true,
    shape: (count, { rank, root }) =>
      rank === root ? vector(count, 'all') : { input: count, expected: [] },
  },
  broadcast: {
    ...whole,
    operator: 'broadcast',
    rooted: true,
    only: 'inPlace',
    shape: (count, { root }) => vector(count, root),
  },
  'all-gather': { ...inBlocks, operator: 'allGather', shape: gathering(even, 'all') },
  'all-gather-v': { ...inBlocks, operator: 'allGatherV', shape: gathering(uneven, 'all') },
  'reduce-scatter': {
    ...inBlocks,
    operator: 'reduceScatter',
    shape: scattering(even, 'all'),
  },
  'reduce-scatter-v': {
    ...inBlocks,
    operator: 'reduceScatterV',
    shape: scattering(uneven, 'all'),
  },
  scatter: { ...inBlocks, operator: 'scatter', rooted: true, shape: scattering(even, 'root') },
  'scatter-v': {
    ...inBlocks,
    operator: 'scatterV',
    rooted: true,
    shape: scattering(uneven, 'root'),
  },
  gather: { ...inBlocks, operator: 'gather', rooted: true, shape: gathering(even, 'root') },
  'gather-v': { ...inBlocks, operator: 'gatherV', rooted: true, shape: gathering(uneven, 'root') },
  'all-to-all': { ...inBlocks, operator: 'allToAll', shape: exchanging(even) },
  'all-to-all-v': {
    ...inBlocks,
    operator: 'allToAllV',
    only: 'outOfPlace',
    shape: exchanging(uneven, (matrix, rank) => ({
      sendCounts: matrix[rank],
      recvCounts: matrix[rank],
    })),
  },
  'all-to-all-vc': {
    ...inBlocks,
    operator: 'allToAllVC',
    only: 'outOfPlace',
    shape: exchanging(uneven, (matrix) => ({ counts: matrix.flat() })),
  },
  scan: {
    ...whole,
    operator: 'scan',
    shape: (count, { rank }) => vector(count, `first ${rank + 1}`),
  },
  exscan: {
    ...whole,
    operator: 'exscan',
    shape: (count, { rank }) => vector(count, `first ${rank}`),
  },
  'send-recv': { ...roundTheRing, operator: 'send' },
  'batch-send-recv': { ...roundTheRing, operator: 'batchSendRecv' },
  barrier: { ...whole, operator: 'barrier', only: 'outOfPlace', shape: () => ({ expected: [] }) },
};
