import {
  type DataType,
  type DeclaredResult,
  ELEMENT_BYTES,
  INPUT,
  OUTPUT,
  type Program,
  type RankGraph,
  REDUCE_OPS,
  type ReduceOp,
  ScheduleBuilder,
  type SharedSettings,
  type Slice,
  slice,
  STAGING,
} from '@hcomm/plugin-api';
import { checkOneOf, checkWhole, MIXABLE_TYPES, refuse, show } from '@hcomm/plugin-api/internal';
import { memo } from '../common/memo.js';
import { DEFAULT_SETTINGS } from '../op-common/call.js';
import { canWiden, losesBits, WideningSchedule } from '../op-common/executor/widening.js';
import { parseOverride } from '../op-common/selector/algo-setting.js';
import { applicable, type Candidates, type Choice, select } from '../op-common/selector/select.js';
import { topologyOf } from '../op-common/topo/topology.js';
import { checkFields, DEFAULT_ALGORITHM } from './check-definition.js';
import { boundsProblem, checkSteps } from './check-steps.js';
import type {
  OperatorAlgorithm,
  OperatorCall,
  OperatorDefinition,
  OperatorInput,
  ParameterValues,
  RankFacts,
  ResourceRequest,
} from './definition.js';
import { frame, MOST_THREADS } from './framing.js';
import { scratchBytesOf, windowThatFits } from './half-window.js';
import { MappedSteps, peerBufferOf, type PeerMemory } from './mapped-steps.js';
import { readParameters } from './parameters.js';

/** One rank's call of a custom operator, without its arrays. */
export interface CustomCall {
  /** The type of the elements. */
  readonly dtype: DataType;
  /** The length of `data`. */
  readonly count: number;
  /** By default the first that the operator takes. */
  readonly op?: ReduceOp;
  /** 0 by default. */
  readonly root?: number;
  /** Those that are left out keep their defaults. */
  readonly parameters?: Partial<ParameterValues>;
  /** Per tag, the elements that each rank has registered. */
  readonly memory?: Readonly<Record<string, readonly number[]>>;
  /** Per tag, the ranks whose memory is mapped on this one. By default none. */
  readonly mapped?: Readonly<Record<string, readonly number[]>>;
  /** Forces an algorithm. */
  readonly algo?: string;
  /** As in {@link Call}. */
  readonly settings?: SharedSettings;
  /** As in {@link Call}. */
  readonly convertibleTypes?: readonly DataType[];
}

/**
 * What one rank runs for a call of a custom operator. With a `result`, it is what `@hcomm/virtual`
 * takes as a rank.
 */
export interface CustomPlan {
  /** Its name. It is accepted as `algo`. */
  readonly algorithm: string;
  /** Why the selector chose it. */
  readonly why: string;
  /** One program per thread. */
  readonly threads: readonly Program[];
  /** The peers that may reach `exposed`. */
  readonly channels: readonly number[];
  /** Each array of the call whole, by its buffer. */
  readonly exposed: ReadonlyMap<number, Slice>;
  /** The peers' memory that it works on in place, by the buffers that follow those of `exposed`. */
  readonly mapped: readonly PeerMemory[];
  /** The staging buffer. */
  readonly workspace: readonly Slice[];
  /** The length of the result. */
  readonly outputCount: number;
}

type Algorithm = OperatorAlgorithm<OperatorCall>;

const MOST = Number.MAX_SAFE_INTEGER;
/** Scratch per element and rank with which a half reduction is taken to fit as it is. */
const AMPLE_BYTES = 16;
const REQUEST = { channels: 'array?', threads: 'number?', staging: 'number?' };
const EXAMPLE = { count: 'number?', parameters: 'object?', memory: 'object?' };
const RESULT = {
  outputs: 'array',
  inputs: 'array?',
  inRankOrder: 'boolean?',
  roundsOnce: 'boolean?',
  wire: 'string?',
  waitsForAll: 'boolean?',
};

/** The pure side of a custom operator: what each rank runs, and what that must leave behind. */
export class OperatorPlanner {
  /** What `defineOperator` was given. */
  readonly definition: OperatorDefinition;
  /** The operator's name. */
  readonly name: string;
  /** What `op` may be. Empty if the operator does not reduce. */
  readonly ops: readonly ReduceOp[];
  /** What `algo` may be. */
  readonly algorithms: readonly string[];
  readonly #algorithms: readonly Algorithm[];
  readonly #facts = new WeakMap<RankGraph, (RankFacts & { context: unknown })[]>();
  /** The latest, since tools plan one call for every rank in turn. */
  readonly #halfWindows = new WeakMap<RankGraph, { key: string; window: number }>();

  /** @internal */
  constructor(definition: OperatorDefinition) {
    const { name, reduces, algorithms = [], run, window, foldsOnce } = definition;
    const why = algorithms.length > 0 ? 'no other applies' : 'the operator has no other';
    this.definition = definition;
    this.name = name;
    this.ops = reduces === true ? REDUCE_OPS.filter((op) => op !== 'avg') : reduces || [];
    this.#algorithms = [
      ...algorithms,
      { name: DEFAULT_ALGORITHM, when: () => true, why, run, window, foldsOnce },
    ];
    this.algorithms = this.#algorithms.map((each) => each.name);
  }

  /** The valid call that stands for `asked` on one rank, as the definition's `example` gives it. */
  example(asked: CustomCall, size: number, rank: number): CustomCall {
    const { example, uneven, memory: tags = [] } = this.definition;
    const at = (rank: number): CustomCall & { lengths?: Readonly<Record<string, number>> } => {
      const usual = uneven && !example ? asked.count + (rank % 3) : asked.count;
      const given = example?.({ count: asked.count, rank, size }) ?? {};
      checkFields(this.name, 'what example() gives', given, EXAMPLE);
      const { count = usual, parameters, memory: lengths } = given;
      return { ...asked, count, parameters: { ...parameters, ...asked.parameters }, lengths };
    };
    const ranks = Array.from({ length: tags.length > 0 ? size : 0 }, (_, each) => at(each));
    const countsOf = (tag: string): number[] =>
      ranks.map(({ lengths, count }) => lengths?.[tag] ?? count);
    const { count, parameters } = at(rank);
    const memory = Object.fromEntries(tags.map((tag) => [tag, countsOf(tag)]));
    return { ...asked, count, parameters, memory };
  }

  /** Why the definition refuses a call, if it does. */
  refusalOf(given: CustomCall, rankGraph: RankGraph, rank: number): string | undefined {
    return this.definition.refuses?.(this.#inputOf(given, rankGraph, rank)) || undefined;
  }

  /** Those of `algorithms` that can run a call. */
  algorithmsFor(given: CustomCall, rankGraph: RankGraph, rank: number): string[] {
    return applicable(this.#candidates(this.#callOf(given, rankGraph, rank)));
  }

  /** What a call must leave on `rank`, whichever algorithm runs it. */
  resultOf(given: CustomCall, rankGraph: RankGraph, rank: number): DeclaredResult {
    const call = this.#callOf(given, rankGraph, rank);
    const result = this.definition.result(call);
    checkFields(this.name, 'what result() gives', result, RESULT);
    if (this.ops.length === 0 && result.outputs.some(({ sources }) => sources.length > 1)) {
      refuse(`${this.name}: its result is a reduction, so its definition needs "reduces: true".`);
    }
    const { inputs = [call.input], outputs } = result;
    const declared = [...inputs, ...outputs.map(({ target }) => target)];
    const problem = boundsProblem(declared, this.#arraysOf(call));
    if (problem) refuse(`${this.name}: in the result of rank ${rank}, ${problem}.`);
    return { roundsOnce: this.#widens(given, call), ...result, inputs };
  }

  /** The programs that `rank` runs for a call, with the algorithm that was chosen and why. */
  plan(given: CustomCall, rankGraph: RankGraph, rank: number): CustomPlan {
    const { definition } = this;
    const call = this.#callOf(given, rankGraph, rank);
    const { algorithm, why } = this.#select(call, given.algo);
    const request = this.#requestOf(call);
    const staging = slice(STAGING, 0, request.staging);

    const window =
      this.#widens(given, call) && !algorithm.foldsOnce
        ? this.#halfWindow(given, call, algorithm)
        : undefined;
    const builders = this.#record(algorithm, call, request, window, given.convertibleTypes);
    const { channels } = request;
    const { memory: tags = [] } = definition;
    const isMapped = ({ tag, peer }: PeerMemory): boolean =>
      !!given.mapped?.[tags[tag]]?.includes(peer);
    const mapping = new MappedSteps(this.name, tags.length, channels, isMapped);
    const programs = builders.map((builder) =>
      tags.length > 0 ? mapping.place(builder.build()) : builder.build(),
    );
    this.#checkMemory(call, programs, staging);
    const arrays = [...this.#arraysOf(call), staging];
    return {
      algorithm: algorithm.name,
      why,
      threads: definition.resources ? frame(programs, channels) : programs,
      channels,
      exposed: new Map(arrays.map((whole) => [whole.buffer, whole])),
      mapped: mapping.used,
      workspace: [staging],
      outputCount: call.output.count,
    };
  }

  /** Checks the steps that it records. With a `halfWindow`, they accumulate in fp32. */
  #record(
    algorithm: Algorithm,
    call: OperatorCall,
    { threads, channels, staging: stagingCount }: Required<ResourceRequest>,
    halfWindow?: number,
    convertibleTypes = MIXABLE_TYPES,
  ): ScheduleBuilder[] {
    const { name, definition } = this;
    const window = halfWindow ?? this.#windowOf(algorithm, call);
    // Stages may wait for each other unless their author has planned for windows.
    const overlaps = algorithm.window !== undefined || window === Infinity;
    const options = {
      dtype: call.dtype,
      op: call.op === 'avg' ? 'sum' : call.op,
      window,
    };
    const widening = halfWindow && new WideningSchedule(name, options, overlaps);
    const builders = widening
      ? [widening]
      : Array.from({ length: threads }, () => new ScheduleBuilder(options));
    const staging = slice(STAGING, 0, stagingCount);
    const returned: unknown = algorithm.run(builders[0], call, { threads: builders, staging });
    if (returned instanceof Promise) {
      returned.catch(() => undefined);
      refuse(`${name}: run() only records steps, so it must not be async.`);
    }

    const programs = widening ? [widening.asRecorded()] : builders.map((each) => each.build());
    const theirs = (definition.memory ?? []).flatMap((tag) =>
      call.topology.ranks.map((peer) => call.mapped(tag, peer)),
    );
    const arrays = [...this.#arraysOf(call), staging, ...theirs];
    const bounds = { rank: call.rank, size: call.size, arrays, convertibleTypes };
    checkSteps(name, programs, definition.resources ? { ...bounds, channels } : bounds);
    return builders;
  }

  #windowOf(algorithm: Algorithm, call: OperatorCall): number {
    const window = algorithm.window?.(call) ?? Infinity;
    return window === Infinity
      ? window
      : checkWhole(this.name, 'what window() gives', window, 1, MOST);
  }

  /** Peers that reach into an array expect the call's type there, so that rules out `resources`. */
  #widens({ convertibleTypes }: CustomCall, { dtype, op }: OperatorCall): boolean {
    const reduces = this.ops.length > 0 && !this.definition.resources;
    return reduces && losesBits(dtype, op) && canWiden(dtype, convertibleTypes);
  }

  #halfWindow(given: CustomCall, call: OperatorCall, algorithm: Algorithm): number {
    const { rankGraph, topology, size, count, settings } = call;
    const own = this.#windowOf(algorithm, call);
    const isSmall = Math.min(count, own) * size * AMPLE_BYTES <= settings.scratchBytes;
    // A rank cannot plan for others whose counts it does not know.
    if (isSmall || this.definition.uneven) return own;
    const key = JSON.stringify([given, algorithm.name]);
    if (this.#halfWindows.get(rankGraph)?.key !== key) {
      const calls = topology.ranks.map((rank) => this.#callOf(given, rankGraph, rank));
      const window = windowThatFits(own, settings.scratchBytes, (tried) =>
        calls.map(
          (each) =>
            this.#record(algorithm, each, this.#requestOf(each), tried)[0] as WideningSchedule,
        ),
      );
      this.#halfWindows.set(rankGraph, { key, window });
    }
    return this.#halfWindows.get(rankGraph)!.window;
  }

  #arraysOf({ input, output, memory }: OperatorCall): Slice[] {
    return [input, output, ...(this.definition.memory ?? []).map((tag) => memory(tag))];
  }

  #factsOf(rankGraph: RankGraph, rank: number): RankFacts & { context: unknown } {
    const known = memo(this.#facts, rankGraph, () => []);
    if (known[rank]) return known[rank];
    const facts = { rank, size: rankGraph.size, rankGraph, topology: topologyOf(rankGraph) };
    return (known[rank] = { ...facts, context: this.definition.context?.(facts) });
  }

  #inputOf(given: CustomCall, rankGraph: RankGraph, rank: number): OperatorInput {
    const { name, definition, ops } = this;
    const { dtype, count, root = 0, settings = DEFAULT_SETTINGS } = given;
    const op = ops.length > 0 ? (given.op ?? ops[0]) : 'sum';
    const last = rankGraph.size - 1;
    checkOneOf(name, 'dtype', dtype ?? null, Object.keys(ELEMENT_BYTES));
    checkWhole(name, 'count', count, 0, MOST);
    checkWhole(name, 'rank', rank, 0, last);
    if (ops.length > 0) checkOneOf(name, 'op', op, ops);
    const memory = (tag: string, owner = rank): Slice => {
      const index = definition.memory?.indexOf(tag) ?? -1;
      const counts = index < 0 ? undefined : given.memory?.[tag];
      if (!counts) refuse(`${name}: the tag ${show(tag)} is not in the definition's memory.`);
      return slice(STAGING + 1 + index, 0, counts[checkWhole(name, 'rank', owner, 0, last)]);
    };
    const mapped = (tag: string, peer: number): Slice => {
      const whole = memory(tag, peer);
      if (peer === rank) return whole;
      return { ...whole, buffer: peerBufferOf({ tag: whole.buffer - STAGING - 1, peer }) };
    };
    return {
      ...this.#factsOf(rankGraph, rank),
      ...{ settings, dtype, op, count, memory, mapped },
      root: definition.rooted ? checkWhole(name, 'root', root, 0, last) : 0,
      parameters: readParameters(name, definition.parameters ?? {}, given.parameters ?? {}),
      input: slice(definition.inPlace ? OUTPUT : INPUT, 0, count),
    };
  }

  #callOf(given: CustomCall, rankGraph: RankGraph, rank: number): OperatorCall {
    const { name, definition } = this;
    const call = this.#inputOf(given, rankGraph, rank);
    const refusal = definition.refuses?.(call);
    if (refusal) refuse(`${name}: ${refusal}`);
    const count = definition.outputCount ? definition.outputCount(call) : call.count;
    checkWhole(name, 'what outputCount() gives', count, 0, MOST);
    return { ...call, output: slice(OUTPUT, 0, count) };
  }

  #candidates(call: OperatorCall): Candidates<Algorithm, OperatorCall> {
    const algorithms = this.#algorithms;
    return {
      operator: this.name,
      algorithms,
      rules: algorithms.flatMap(({ name, when, why = 'its rule holds' }) =>
        when ? { use: name, when, why } : [],
      ),
      facts: call,
      refuses: ({ refuses }) => refuses?.(call),
      byLevel: () => refuse(`${this.name}: the algo option takes one name, not one per level.`),
    };
  }

  #select(call: OperatorCall, algo = 'NA'): Choice<Algorithm> {
    const override = parseOverride(algo, this.algorithms, `${this.name}: the algo option`);
    return select(this.#candidates(call), [['the algo option', override]]);
  }

  #requestOf(call: OperatorCall): Required<ResourceRequest> {
    const { name, definition } = this;
    const request = definition.resources ? definition.resources(call) : {};
    checkFields(name, 'what resources() gives', request, REQUEST);
    const { channels = [], threads = 1, staging = 0 } = request;
    for (const peer of channels) checkWhole(name, 'a peer of channels', peer, 0, call.size - 1);
    return {
      channels: [...new Set(channels)].filter((peer) => peer !== call.rank),
      threads: checkWhole(name, 'threads', threads, 1, MOST_THREADS),
      staging: checkWhole(name, 'staging', staging, 0, MOST),
    };
  }

  #checkMemory({ dtype, settings }: OperatorCall, programs: Program[], staging: Slice): void {
    const stagingBytes = staging.count * ELEMENT_BYTES[dtype];
    const bytes = programs.reduce((sum, each) => sum + scratchBytesOf(each), stagingBytes);
    if (bytes <= settings.scratchBytes) return;
    const remedy = this.definition.resources ? 'call it on less data' : 'give it a window';
    refuse(
      `${this.name}: the call needs ${bytes} bytes of scratch and staging, and has ` +
        `${settings.scratchBytes}. Raise HCCL_BUFFSIZE, or ${remedy}.`,
    );
  }
}
