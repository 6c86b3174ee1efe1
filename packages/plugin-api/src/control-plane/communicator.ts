import type { Engine } from '../common/engines.js';
import type { HcclError } from '../common/error.js';
import type { RankGraph } from './rank-graph.js';

/** The options of a new communicator. An option beats its variable, which beats the default. */
export interface CommunicatorConfig {
  /** This rank's number, from 0. By default the launcher's, such as `RANK`. */
  readonly rank?: number;
  /** The number of ranks. By default the launcher's, such as `WORLD_SIZE`. */
  readonly size?: number;
  /** Where the ranks meet: the text from `createRootInfo`. */
  readonly rootInfo?: string;
  /** The path of a rank table, as `RANK_TABLE_FILE`. */
  readonly rankTable?: string;
  /** The path of the topology file that goes with a version 2.0 table, as `HCCL_TOPO_FILE`. */
  readonly topoFile?: string;
  /** How long to wait for the other ranks. By default `HCCL_CONNECT_TIMEOUT`, or 120 s. */
  readonly timeoutMs?: number;
  /** Gives up waiting for the other ranks. */
  readonly signal?: AbortSignal;
  /** The `timeoutMs` of calls that give none. By default `HCCL_EXEC_TIMEOUT`, or 1,836 s. */
  readonly execTimeoutMs?: number;
  /** Staging memory in MiB, as `HCCL_BUFFSIZE`. 48 by default. */
  readonly bufferSize?: number;
  /** `'strict'` makes every reduction equal a plain loop over ranks 0, 1, 2, …. */
  readonly deterministic?: boolean | 'strict';
  /** Forces algorithms, in the syntax of `HCCL_ALGO`. */
  readonly algo?: string;
  /** The path of a file from `hccl tune`, as `HCCL_TUNING_FILE`. */
  readonly tuningFile?: string;
  /**
   * The engine of calls that name none, as `HCCL_OP_EXPANSION_MODE`. By default each call chooses.
   */
  readonly engine?: Engine;
  /** Names the communicator in errors and in `hccl status`. `'world'` by default. */
  readonly name?: string;
}

/** The options of `createRootInfo`. */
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
  /** The ranks of every host reach each other through shared memory. */
  readonly sharedMemory?: boolean;
  /** Some host has more ranks than cores. */
  readonly oversubscribed?: boolean;
}

/** The algorithm for calls whose larger array has `minBytes` to `maxBytes`, both included. */
export interface TuningEntry {
  /** The operator's name, such as `'allReduce'`. */
  readonly operator: string;
  /** The smallest size that it covers. */
  readonly minBytes: number;
  /** The largest size that it covers. */
  readonly maxBytes: number;
  /** The algorithm's name. */
  readonly algorithm: string;
}

/** The algorithms that were found fastest on one shape of cluster. */
export interface TuningTable {
  /** The communicators that it applies to. */
  readonly shape: TuningShape;
  /** The choices, by operator and size. */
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

/** Limits a wait for other ranks. */
export interface WaitOptions {
  /** How long to wait. By default the communicator's `timeoutMs`. */
  readonly timeoutMs?: number;
  /** Gives up waiting. */
  readonly signal?: AbortSignal;
}

/** The options of `grow`. Giving up rejects on every rank, and leaves the communicator usable. */
export interface GrowOptions extends WaitOptions {
  /** Waits until the new communicator can have so many ranks, and admits no more. */
  readonly size?: number;
}

/**
 * One rank's part in a collective `grow`. It yields a promise to wait for, or its note, and is then
 * resumed with the notes of all ranks. It returns an error on which all ranks have agreed, or `null`
 * if it admits nobody. Call `return` if the call fails.
 */
export type Growing<Self> = Generator<
  Uint8Array | Promise<unknown>,
  Self | HcclError | null,
  Uint8Array[]
>;

/** The control plane of a communicator. `Self` is what deriving one gives. */
export interface CommunicatorControl<Self> {
  /** Names it in errors and in `hccl status`. */
  readonly name: string;
  /** This rank's number, from 0 to `size - 1`. */
  readonly rank: number;
  /** The number of ranks. */
  readonly size: number;
  /** This rank's number among those on its host. */
  readonly localRank: number;
  /** The number of its ranks on this host. */
  readonly localSize: number;
  /** How its ranks are connected. */
  readonly rankGraph: RankGraph;
  /** After `derive`, `shrink` or `grow`: each rank's number in the parent. A newcomer has -1. */
  readonly parentRanks: readonly number[] | undefined;
  /** After `shrink`: the number of the parent's last collective that every survivor finished. */
  readonly lastCommonCall: number | undefined;
  /** What all its ranks know in common. */
  readonly settings: SharedSettings;
  /** The engine that was forced, or `CPU_TS` without the addon. Otherwise each call chooses. */
  readonly engine: Engine | undefined;
  /** Fires when the communicator fails. Its `reason` is the `HcclError`. */
  readonly signal: AbortSignal;
  /** `destroy` has been called. */
  readonly destroyed: boolean;
  /** How many collectives this rank has made. */
  readonly calls: number;

  /** A communicator of `ranks`. Each of them calls this with the same `key`, which is used once. */
  derive(key: string, ranks: readonly number[]): Promise<Self>;
  /** A communicator of the ranks that are still alive. Each of them calls this once. */
  shrink(options?: WaitOptions): Promise<Self>;
  /** Admits ranks that wait in `joinCommunicator`. Without it a job cannot grow. */
  grow?(options?: GrowOptions): Growing<Self>;
  /** Fails the communicator on every rank. */
  abort(reason?: unknown): void;
  /** Ends it on this rank, after a bounded wait for finished sends to leave. It is idempotent. */
  destroy(): Promise<void>;
}
