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
export interface AlgorithmArgs extends Facts {
  /** The call, with its defaults filled in. */
  readonly call: Call;
  /** This rank's number. */
  readonly rank: number;
  /** 0 unless the operator has a root. */
  readonly root: number;
  /** What the last reduction of each element divides by. */
  readonly divisor: number;
}

/** One way to a built-in operator's result, and a row for the selector's table. */
export interface AlgorithmDefinition {
  /** What `algo` and `HCCL_ALGO` call it. */
  readonly name: string;
  /** Why it cannot run on a topology, as the end of a sentence that starts with its name. */
  readonly refuses?: (topology: Topology) => string | undefined;
  /** Whether it reduces each element with one reduction, in rank order. */
  readonly foldsOnce?: (topology: Topology) => boolean;
  /** The most stages that its pipeline has. Without this, they run in sequence on fp16 and bf16. */
  readonly stages?: (topology: Topology) => number;
  /** The pieces to cut each region into: how many equal ones, or the fractions where they end. */
  readonly cuts?: (facts: Facts) => number | readonly number[];
  /** It repeats over windows, to stay in the cache or to pipeline. Implied by `scratch`. */
  readonly windowed?: boolean;
  /** The most scratch slices per piece that it has in flight, on any rank. */
  readonly scratch?: (facts: Facts) => number;
  /** Records the steps. Each of the operator's regions is one block of pieces. */
  readonly run: (schedule: ScheduleBuilder, args: AlgorithmArgs, blocks: readonly Block[]) => void;
  /** When the selector takes it, before its own rules. Without this, it must be asked for. */
  readonly when?: (facts: Facts) => boolean;
  /** The reason that is reported when `when` holds. */
  readonly why?: string;
}

/** A built-in one has its rules in its operator's table. */
export type Algorithm = Omit<AlgorithmDefinition, 'when' | 'why'>;

/** What an algorithm takes over from its scheme or tree. */
export type Traits = Pick<Algorithm, 'name' | 'refuses' | 'foldsOnce' | 'stages'>;
