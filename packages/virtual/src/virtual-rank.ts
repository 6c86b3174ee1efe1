import type { DeclaredResult, Program, Slice } from '@hcomm/plugin-api';

/** One rank's part in a call, with no process and no data behind it. */
export interface VirtualRank {
  /** One program per thread. They run concurrently and share all memory but scratch. */
  readonly threads: readonly Program[];
  /** What the call must do on this rank. */
  readonly result: DeclaredResult;
  /** Memory besides inputs, outputs and scratch. It starts unwritten and may end as anything. */
  readonly workspace?: readonly Slice[];
  /** What peers may read and write one-sidedly, by key. */
  readonly exposed?: ReadonlyMap<number, Slice>;
}
