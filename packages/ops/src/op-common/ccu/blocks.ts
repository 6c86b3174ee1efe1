import type { Kernel, KernelBuilder, KernelValues, LocalAddress, Value } from '@hcomm/plugin-api';
import type { Job } from '../executor/algorithm.js';
import type { Group } from '../template/group.js';

/** What a built-in kernel knows when it is recorded. It knows no count. */
export interface Site extends Pick<Job, 'topology' | 'rank' | 'size' | 'divisor'> {
  readonly inPlace: boolean;
}

/** Where the pieces that the executor would cut lie, and how much of each a pass moves. */
export type BlockParameters = {
  readonly window: 'scalar';
  readonly starts: number;
  readonly counts: number;
};

export interface Extent {
  readonly start: Value;
  readonly count: Value;
}

/** Records the steps of one window. It must send the messages of its algorithm's templates. */
export type BlockKernel = (k: KernelBuilder, site: Site, blocks: readonly Extent[]) => void;

/** An operator's kernels, by the name of their algorithm. */
export interface BlockKernels {
  /** The side of a region whose place the kernels get. */
  readonly side: 'from' | 'to';
  readonly byAlgorithm: Readonly<Record<string, BlockKernel | undefined>>;
}

export function recordBlocks(body: BlockKernel, site: Site): Kernel<BlockParameters>['record'] {
  return (k: KernelBuilder, { window, starts, counts }: KernelValues<BlockParameters>) => {
    const blocks = Array.from({ length: counts.length }, (_, index) => ({
      start: starts.at(index),
      count: counts.at(index),
    }));
    k.inWindows(window, () => body(k, site, blocks));
  };
}

/** A block of an array. */
export interface Span {
  readonly at: LocalAddress;
  readonly count: Value;
}

export function spansIn(array: LocalAddress, blocks: readonly Extent[]): Span[] {
  return blocks.map(({ start, count }) => ({ at: array.add(start), count }));
}

/** Things that are listed by rank, in the order of a group's members. */
export function byMember<Item>({ members }: Group, byRank: readonly Item[]): Item[] {
  return members.map((member) => byRank[member]);
}
