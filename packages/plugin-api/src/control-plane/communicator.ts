import type { Engine } from '../common/engines.js';
import type { RankGraph } from './rank-graph.js';

/** An option beats its variable, which beats the default. */
export interface CommunicatorConfig {
  readonly rank?: number;
  readonly size?: number;
  /** From `createRootInfo`. */
  readonly rootInfo?: string;
  /** The path of a rank table. */
  readonly rankTable?: string;
  /** The path of the topology file that goes with a version 2.0 table. */
  readonly topoFile?: string;
  /** How long to wait for the other ranks. */
  readonly timeoutMs?: number;
  /** Gives up waiting for the other ranks. */
  readonly signal?: AbortSignal;
  /** The default `timeoutMs` of calls. */
  readonly execTimeoutMs?: number;
  /** Staging memory, in MiB. */
  readonly bufferSize?: number;
  /** `'strict'` makes every reduction equal a plain loop over ranks 0, 1, 2, …. */
  readonly deterministic?: boolean | 'strict';
  /** As `HCCL_ALGO`. */
  readonly algo?: string;
  /** The path of a file from `hccl tune`, as `HCCL_TUNING_FILE`. */
  readonly tuningFile?: string;
  readonly engine?: Engine;
  /** Names the communicator in errors and in `hccl status`. */
  readonly name?: string;
}

export interface RootInfoOptions {
  /** The address of this host at which ranks meet. A loopback address keeps the job local. */
  readonly address?: string;
}

/** The communicators that a tuning table was made for. A fact that is left out matches any. */
export interface TuningShape {
  /** The size of each host, largest first. */
  readonly ranksPerHost: readonly number[];
  /** The group sizes of a regular cluster, innermost first: ranks, hosts, pods. None is 1. */
  readonly levels?: readonly number[];
  /** Every pair of ranks has a link. */
  readonly fullMesh?: boolean;
  readonly sharedMemory?: boolean;
  readonly oversubscribed?: boolean;
}

/** The algorithm for calls whose larger array has `minBytes` to `maxBytes`, both included. */
export interface TuningEntry {
  readonly operator: string;
  readonly minBytes: number;
  readonly maxBytes: number;
  readonly algorithm: string;
}

export interface TuningTable {
  readonly shape: TuningShape;
  readonly entries: readonly TuningEntry[];
}

/** What the ranks of a communicator know in common. Algorithms may depend on it. */
export interface SharedSettings {
  /** The most scratch that a program may use. */
  readonly scratchBytes: number;
  /** Results must equal a plain loop over ranks 0, 1, 2, …. */
  readonly strict: boolean;
  /** The text of `HCCL_ALGO`. */
  readonly algo?: string;
  /** The tables of the job's tuning file, whatever their shape. */
  readonly tuning?: readonly TuningTable[];
  /** Some host has more ranks than cores. */
  readonly oversubscribed: boolean;
  /** The ranks of every host reach each other through shared memory. */
  readonly sharedMemory: boolean;
}

export interface WaitOptions {
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** The control plane of a communicator. `Self` is what deriving one gives. */
export interface CommunicatorControl<Self> {
  readonly name: string;
  readonly rank: number;
  readonly size: number;
  readonly localRank: number;
  readonly localSize: number;
  readonly rankGraph: RankGraph;
  readonly parentRanks: readonly number[] | undefined;
  readonly lastCommonCall: number | undefined;
  readonly settings: SharedSettings;
  /** The engine that was forced, or `CPU_TS` without the addon. Otherwise each call chooses. */
  readonly engine: Engine | undefined;
  readonly signal: AbortSignal;
  readonly destroyed: boolean;
  /** How many collectives this rank has made. */
  readonly calls: number;

  /** A communicator of `ranks`. Each of them calls this with the same `key`, which is used once. */
  derive(key: string, ranks: readonly number[]): Promise<Self>;
  shrink(options: WaitOptions): Promise<Self>;
  abort(reason?: unknown): void;
  destroy(): Promise<void>;
}
