import type { DataType, Program, ReduceOp, SharedSettings, WireType } from '@hcomm/plugin-api';

/** The built-in operators that have algorithms. */
export const COLLECTIVES = [
  'allReduce',
  'reduce',
  'broadcast',
  'allGather',
  'allGatherV',
  'reduceScatter',
  'reduceScatterV',
  'scatter',
  'scatterV',
  'gather',
  'gatherV',
  'allToAll',
  'allToAllV',
  'allToAllVC',
  'barrier',
  'scan',
  'exscan',
] as const;

/** The name of a built-in operator that has algorithms. */
export type Collective = (typeof COLLECTIVES)[number];

/** Where each rank's block lies in an array, in elements. */
export interface Layout {
  /** The length of each rank's block. */
  readonly counts: readonly number[];
  /** Where each starts. */
  readonly displs: readonly number[];
}

/**
 * One rank's view of a collective, without its arrays. Its program reads `data` as `INPUT` and
 * writes the result as `OUTPUT`.
 *
 * `inPlace`, displacements and the counts of `allToAllV` differ between ranks, so they never
 * change the algorithm, the window or the messages.
 */
export interface Call {
  /** What is called. */
  readonly operator: Collective;
  /** The type of the elements. */
  readonly dtype: DataType;
  /**
   * Elements in the vector of `allReduce`, `reduce`, `broadcast` and the scans; in one rank's block
   * for `allGather`, `reduceScatter`, `scatter`, `gather` and `allToAll`; otherwise 0.
   */
  readonly count: number;
  /** `'sum'` by default. Only reductions read it. */
  readonly op?: ReduceOp;
  /** 0 by default. Only rooted operators read it. */
  readonly root?: number;
  /** The blocks of `data`: `reduceScatterV`, `scatterV`, `allToAllV`, `allToAllVC`. */
  readonly send?: Layout;
  /** The blocks of the result: `allGatherV`, `gatherV`, `allToAllV`, `allToAllVC`. */
  readonly recv?: Layout;
  /**
   * The smaller array is this rank's slot of the larger, or both are one array. The program then
   * addresses the larger alone, as `OUTPUT` if they are equal. Always so for `broadcast`; never for
   * `allToAllV` and `allToAllVC`.
   */
  readonly inPlace?: boolean;
  /** Forces an algorithm for this call. */
  readonly algo?: string;
  /** The type in which fp32 travels between hosts: `allReduce`, `reduce`, `reduceScatter`, `allGather`. */
  readonly wire?: WireType;
  /** Leaves out the algorithms that were registered. */
  readonly builtInOnly?: boolean;
  /** By default 16 MiB of scratch, shared memory, a core for each rank, and not strict. */
  readonly settings?: SharedSettings;
  /** The plugin's symbol of that name, and int8 if it has `scaledInt8`. By default all that there are. */
  readonly convertibleTypes?: readonly DataType[];
}

export const DEFAULT_SETTINGS: SharedSettings = {
  scratchBytes: 16 * 2 ** 20,
  strict: false,
  oversubscribed: false,
  sharedMemory: true,
};

/** What one rank runs for a call. */
export interface Plan {
  /** This rank's steps. */
  readonly program: Program;
  /** Its name. It is the same on all ranks, and accepted as `algo`. */
  readonly algorithm: string;
  /** Why the selector chose it. */
  readonly why: string;
}

/** Puts the same blocks on each side of a V form that has a layout. */
export function layoutsOf(operator: Collective, blocks: Layout): Pick<Call, 'send' | 'recv'> {
  return {
    send: operator === 'allGatherV' || operator === 'gatherV' ? undefined : blocks,
    recv: operator === 'reduceScatterV' || operator === 'scatterV' ? undefined : blocks,
  };
}

/** A call's `op`, which is set exactly if it reduces. */
export function opOf({ operator, op }: Call): ReduceOp | undefined {
  return /reduce|scan/i.test(operator) ? (op ?? 'sum') : undefined;
}

export const isVForm = (operator: Collective): boolean => /VC?$/.test(operator);
