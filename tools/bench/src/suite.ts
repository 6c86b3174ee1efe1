import type { Operator } from './cells.js';

export interface Settings {
  /** Replace a suite's own. */
  readonly operators?: readonly Operator[];
  readonly sizes?: readonly number[];
  readonly rounds: number;
  /** A timed loop lasts at least this long. */
  readonly sampleMs: number;
  /** Leaves out what takes longest. */
  readonly quick: boolean;
  /** Whether the MPI libraries take part. */
  readonly peers: boolean;
  readonly progress: (text: string) => void;
}

export interface Row {
  readonly name: string;
  /** For each contender, the seconds that it took in each round. */
  readonly samples: Readonly<Record<string, readonly number[]>>;
  /** A cache line's round trip between the two cores, just before each round. */
  readonly coreToCoreNs?: readonly number[];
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
  /** Why it cannot run on this machine, if so. */
  whyNot?(): string | undefined;
  run(settings: Settings): Promise<Findings>;
}
