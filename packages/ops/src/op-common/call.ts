import type { DataType, Program, ReduceOp, SharedSettings } from '@hcomm/plugin-api';

export const COLLECTIVES = [
  'allReduce',
  'reduce',
  'broadcast',
  'allGather',
  'allGatherV',
  'reduceScatter',
  'reduceScatterV',
  'scatter',
  'gather',
  'gatherV',
  'allToAll',
  'allToAllV',
  'allToAllVC',
  'barrier',
] as const;

export type Collective = (typeof COLLECTIVES)[number];

/** Where each rank's block lies in an array, in elements. */
export interface Layout {
  readonly counts: readonly number[];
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
  readonly operator: Collective;
  readonly dtype: DataType;
  /**
   * Elements in the vector of `allReduce`, `reduce` and `broadcast`; in one rank's block for
   * `allGather`, `reduceScatter`, `scatter`, `gather` and `allToAll`; otherwise 0.
   */
  readonly count: number;
  readonly op?: ReduceOp;
  readonly root?: number;
  /** The blocks of `data`: `reduceScatterV`, `allToAllV`, `allToAllVC`. */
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
  readonly settings?: PlanSettings;
}

export type PlanSettings = SharedSettings;

export const DEFAULT_SETTINGS: PlanSettings = {
  scratchBytes: 16 * 2 ** 20,
  strict: false,
  oversubscribed: false,
  sharedMemory: true,
};

export interface Plan {
  readonly program: Program;
  /** The same on all ranks, and accepted as `algo`. */
  readonly algorithm: string;
  /** Why the selector chose it. */
  readonly why: string;
}
