import type { Operator } from './cells.js';

export const PEERS = ['openmpi', 'mpich', 'gloo'] as const;
export type Peer = (typeof PEERS)[number];

/** Whether the two cores share a cache. `mixed` stands for samples from both states. */
export type Distance = 'near' | 'far' | 'mixed';

export interface Settings {
  /** The names of all suites of this run. */
  readonly suites: readonly string[];
  /** Replace a suite's own. */
  readonly operators?: readonly Operator[];
  readonly sizes?: readonly number[];
  readonly rounds: number;
  /** A timed loop lasts at least this long. */
  readonly sampleMs: number;
  /** Leaves out what takes longest. */
  readonly quick: boolean;
  /** The other libraries that take part. */
  readonly peers: readonly Peer[];
  readonly progress: (text: string) => void;
}

export interface Row {
  readonly name: string;
  /** For each contender, the seconds that it took in each round. */
  readonly samples: Readonly<Record<string, readonly number[]>>;
  /** The state of the cores in which each round's samples were taken. */
  readonly cores?: readonly Distance[];
}

export interface Target {
  readonly what: string;
  /** Absent if the settings left out what it needs. */
  readonly measured: number | undefined;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface Findings {
  /** The first contender of each row is the one under test, and the others are its rivals. */
  readonly rows: readonly Row[];
  readonly targets: readonly Target[];
}

export interface Suite {
  readonly name: string;
  readonly description: string;
  /** Its ratios are against other libraries, so that one below 1 is a loss. */
  readonly againstPeers?: boolean;
  /** Why it cannot run on this machine, if so. */
  whyNot?(): string | undefined;
  run(settings: Settings): Promise<Findings>;
}
