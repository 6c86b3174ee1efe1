import type { Block, ScheduleBuilder, SharedSettings } from '@hcomm/plugin-api';
import type { Call } from '../call.js';
import type { Topology } from '../topo/topology.js';

/** What all ranks know of a call. Whatever is decided from these alone, all decide alike. */
export interface Facts {
  /** The number of ranks. */
  readonly size: number;
  /** The size of the larger array's blocks together; 0 where the ranks would disagree. */
  readonly bytes: number;
  /** It sums or multiplies fp16 or bf16, so partial results are twice as large as the data. */
  readonly widePartials: boolean;
  /** Their hosts and levels. */
  readonly topology: Topology;
  /** The communicator's settings. */
  readonly settings: SharedSettings;
}

/** One rank's part in a call. */
export interface Job extends Facts {
  /** The call, with its defaults filled in. */
  readonly call: Call;
  /** This rank's number. */
  readonly rank: number;
  /** 0 unless the operator has a root. */
  readonly root: number;
  /** What the last fold of each element divides by. */
  readonly divisor: number;
}

/** What an algorithm takes over from the way in which it routes data. */
export interface Traits {
  /** What `algo` and `HCCL_ALGO` call it. */
  readonly name: string;
  /** Why it cannot run on a topology, as the end of a sentence that starts with its name. */
  readonly refuses?: (topology: Topology) => string | undefined;
  /** Whether it reduces each element with one fold, in rank order. */
  readonly foldsOnce?: (topology: Topology) => boolean;
  /** The most stages that its pipeline has. Without this, they run in sequence on fp16 and bf16. */
  readonly stages?: (topology: Topology) => number;
}

/** One way to a built-in operator's result. */
export interface Algorithm extends Traits {
  /** The pieces to cut each region into: how many equal ones, or the fractions where they end. */
  readonly cuts?: (facts: Facts) => number | readonly number[];
  /** It repeats over windows, to stay in the cache or to pipeline. Implied by `scratch`. */
  readonly windowed?: boolean;
  /** The most scratch slices per piece that it has in flight, on any rank. */
  readonly scratch?: (facts: Facts) => number;
  /** Records the steps. Each of the operator's regions is one block of pieces. */
  readonly run: (schedule: ScheduleBuilder, job: Job, blocks: readonly Block[]) => void;
}
