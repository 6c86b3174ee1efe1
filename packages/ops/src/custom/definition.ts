import type {
  DataType,
  DeclaredResult,
  RankGraph,
  ReduceOp,
  ScheduleBuilder,
  SharedSettings,
  Slice,
} from '@hcomm/plugin-api';
import type { Topology } from '../op-common/topo/topology.js';

/** What a parameter of a custom operator may be. */
export type ParameterValue = number | string | boolean | readonly number[];

/** Parameters by name. */
export type ParameterValues = Readonly<Record<string, ParameterValue>>;

/** One rank of a communicator. */
export interface RankFacts {
  /** This rank's number. */
  readonly rank: number;
  /** The number of ranks. */
  readonly size: number;
  /** How the ranks are linked. */
  readonly rankGraph: RankGraph;
  /** The hosts and levels of `rankGraph`. */
  readonly topology: Topology;
}

/** One rank's view of a call, before its output is known. Counts are in elements. */
export interface OperatorInput<Values = ParameterValues, Context = unknown> extends RankFacts {
  /** What all ranks share. Honouring `strict` is up to the operator. */
  readonly settings: SharedSettings;
  /** The type of the elements. */
  readonly dtype: DataType;
  /** `'sum'` unless the operator `reduces`. */
  readonly op: ReduceOp;
  /** 0 unless the operator is `rooted`. */
  readonly root: number;
  /** Every parameter, as given or at its default. */
  readonly parameters: Values;
  /** What the definition's `context` gave for this communicator and rank. */
  readonly context: Context;
  /** The length of `data`. */
  readonly count: number;
  /** All of `data`. */
  readonly input: Slice;
  /** All that a rank, by default this one, has registered under `tag`. */
  readonly memory: (tag: string, rank?: number) => Slice;
  /** The same as an operand or target of local tasks, which work on it in place where it is mapped. */
  readonly mapped: (tag: string, rank: number) => Slice;
}

/** One rank's view of a call. */
export interface OperatorCall<Values = ParameterValues, Context = unknown> extends OperatorInput<
  Values,
  Context
> {
  /** All of the result. In place, it is `input`. */
  readonly output: Slice;
}

/** What a call needs besides messages. A communicator makes each when it is first needed. */
export interface ResourceRequest {
  /** The peers of one-sided tasks, in either direction. Each must list this rank too. */
  readonly channels?: readonly number[];
  /** Threads that run concurrently: 1 by default, and up to 16. */
  readonly threads?: number;
  /** Elements of the staging buffer. */
  readonly staging?: number;
}

/** What a call got for its {@link ResourceRequest}. */
export interface Resources {
  /** The first is `schedule`. Only it may send and receive. */
  readonly threads: readonly ScheduleBuilder[];
  /** This rank's staging buffer, or a peer's where it is the remote side of an access. */
  readonly staging: Slice;
}

/** Another way to the same result. Its conditions must come out alike on all ranks. */
export interface OperatorAlgorithm<Call> {
  /** What the `algo` option calls it. */
  readonly name: string;
  /** Records one rank's steps. */
  readonly run: (schedule: ScheduleBuilder, call: Call, resources: Resources) => void;
  /** Elements of each slice per pass over the steps. It must be the same on all ranks. */
  readonly window?: (call: Call) => number;
  /** It makes each result in a single reduction, so fp16 and bf16 need not travel as fp32. */
  readonly foldsOnce?: boolean;
  /** Why it cannot run a call, as the end of a sentence that starts with its name. */
  readonly refuses?: (call: Call) => string | undefined;
  /** When the selector takes it. Without this, only the `algo` option does. */
  readonly when?: (call: Call) => boolean;
  /** The reason that is reported when `when` holds. */
  readonly why?: string;
}

/** A call for tools to try. What is left out stays as it was asked for, or at its default. */
export interface Example<Values = ParameterValues> {
  /** The length of `data`. */
  readonly count?: number;
  /** Values for some parameters. */
  readonly parameters?: Partial<Values>;
  /** Elements per tag. `count` by default. */
  readonly memory?: Readonly<Record<string, number>>;
}

/**
 * What {@link defineOperator} takes. Every function here must be pure: tools call it for ranks and
 * clusters that do not exist.
 */
export interface OperatorDefinition<
  Name extends string = string,
  Values = ParameterValues,
  Context = unknown,
> extends Pick<OperatorAlgorithm<OperatorCall<Values, Context>>, 'run' | 'window' | 'foldsOnce'> {
  /** A letter, then letters, digits or `_`. */
  readonly name: Name;
  /** Further options with their defaults. All ranks must pass the same. */
  readonly parameters?: Values;
  /** It takes the `op` option: these, or with `true` all but `'avg'`. */
  readonly reduces?: boolean | readonly ReduceOp[];
  /** It takes the `root` option. */
  readonly rooted?: boolean;
  /** The result is left in `data`, and there is no `out` option. */
  readonly inPlace?: boolean;
  /** The length of `data` may differ between ranks. */
  readonly uneven?: boolean;
  /** The tags of the registered memory that it uses. It then needs `resources`. */
  readonly memory?: readonly string[];
  /** Its result is kept per communicator and rank. Every call gets it as `context`. */
  readonly context?: (facts: RankFacts) => Context;
  /** Why a call is not valid, as a sentence. */
  readonly refuses?: (call: OperatorInput<Values, Context>) => string | undefined;
  /** The length of the result. `count` by default. */
  readonly outputCount?: (call: OperatorInput<Values, Context>) => number;
  /** What the call must leave on this rank. `inputs` is `[input]` by default. */
  readonly result: (
    call: OperatorCall<Values, Context>,
  ) => Omit<DeclaredResult, 'inputs'> & Partial<Pick<DeclaredResult, 'inputs'>>;
  readonly resources?: (call: OperatorCall<Values, Context>) => ResourceRequest;
  /** The selector takes the first whose `when` holds, and otherwise `run`. */
  readonly algorithms?: readonly OperatorAlgorithm<OperatorCall<Values, Context>>[];
  /** A valid call with about `count` elements, where not every length is valid. */
  readonly example?: (asked: { count: number; rank: number; size: number }) => Example<Values>;
}
