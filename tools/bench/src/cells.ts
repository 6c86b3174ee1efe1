export const KiB = 1024;
export const MiB = 1024 * KiB;

export const OPERATORS = [
  'allReduce',
  'allGather',
  'reduceScatter',
  'allToAll',
  'broadcast',
] as const;
export type Operator = (typeof OPERATORS)[number];

export const SIZES = [8, KiB, 16 * KiB, 256 * KiB, 4 * MiB, 64 * MiB];

/** Calls up to this size take turns over `TURNS` arrays. The peers' ranks have both numbers too. */
export const MOST_SMALL_BYTES = 4 * KiB;
export const TURNS = 16;

/** A float32 call, out of place. As in nccl-tests, `bytes` is the size of its larger array. */
export interface Cell {
  readonly operator: Operator;
  readonly bytes: number;
}

export function formatBytes(bytes: number): string {
  if (bytes % MiB === 0) return `${bytes / MiB} MiB`;
  return bytes % KiB === 0 ? `${bytes / KiB} KiB` : `${bytes} B`;
}

export const nameOf = ({ operator, bytes }: Cell): string => `${operator} ${formatBytes(bytes)}`;
