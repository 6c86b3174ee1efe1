import type { CallOptions } from '../op-common/entry/options.js';

/** The options of `graph.replay`. */
export type ReplayOptions = Omit<CallOptions, 'algo'>;

/** What a graph holds. */
export interface GraphStats {
  /** The collectives that were recorded. A list or record counts once for each array. */
  readonly collectives: number;
  /** The collectives that a replay runs. */
  readonly collectivesAfterFusion: number;
  /** This rank's sends and receives. */
  readonly transfers: number;
  /** The memory that the graph holds for packing. */
  readonly stagingBytes: number;
}

/** Operators on fixed arrays, which run with one launch. {@link recordGraph} makes one. */
export interface Graph<Result = void> {
  /** What the recording function returned. Each replay fills the arrays in it again. */
  readonly result: Result;
  /** How much was recorded and fused. */
  readonly stats: GraphStats;
  /** Collective. Runs the recorded operators on what their arrays hold now. */
  replay(options?: ReplayOptions): Promise<Result>;
  /** The blocking form of `replay`. */
  replaySync(options?: ReplayOptions): Result;
  /** Frees the graph's resources on this rank. Replays that were already made still run. */
  release(): void;
  /** Calls `release`, for `using`. */
  [Symbol.dispose](): void;
}
