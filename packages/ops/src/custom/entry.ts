import {
  type DataType,
  ELEMENT_BYTES,
  formatProgram,
  type Pending,
  type Phase,
  type RankGraph,
  type RegisteredMemory,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkOneOf, refuse, show } from '@hcomm/plugin-api/internal';
import { memo } from '../common/memo.js';
import {
  checkDisjoint,
  countOf,
  NO_ELEMENTS,
  overlap,
  resultArray,
  typeOf,
} from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, outcomeOf } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type OpOption,
  type RootOption,
} from '../op-common/entry/options.js';
import { CachedPlan, keyOf } from '../op-common/entry/plan-cache.js';
import { fingerprint, SAMPLE_COUNT } from '../op-common/fingerprint.js';
import { checkFixed, resourcesOf } from './memory.js';
import { readParameters, textOf } from './parameters.js';
import type { CustomCall, CustomPlan, OperatorPlanner } from './planner.js';

type Options = OutOptions<TypedArray> & OpOption & RootOption;

type PreparedCustom = CachedPlan & { readonly custom: CustomPlan };

const NO_MEMORY: readonly RegisteredMemory[] = [];

const mappedRanksOf = ({ mapped = [] }: RegisteredMemory): number[] =>
  mapped.flatMap((array, rank) => (array ? rank : []));

/** Checks a custom operator's arguments and starts its call. */
export class CustomEntry implements Entry<TypedArray, Options> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  readonly readsOut = true;
  readonly #fingerprints = new WeakMap<RankGraph, string>();

  constructor(private readonly planner: OperatorPlanner) {
    const { name, parameters = {}, rooted, inPlace } = planner.definition;
    const common = { op: planner.ops.length > 0, root: rooted, out: !inPlace, dtype: true };
    const taken = Object.entries(common).flatMap(([option, takes]) => (takes ? option : []));
    this.name = name;
    this.options = optionNames(...Object.keys(parameters), ...taken);
  }

  start(context: Context, data: TypedArray, options: Options): unknown {
    const { name } = this;
    const { inPlace, resources, memory: tags } = this.planner.definition;
    const dtype = typeOf(name, 'data', data, options.dtype);
    const memory = tags?.map((tag) => this.#memoryUnder(context, tag, dtype)) ?? NO_MEMORY;
    const prepared = this.#prepare(context, dtype, countOf(data, dtype), memory, options);
    const { outputCount } = prepared.custom;
    const out = inPlace ? data : resultArray(name, options.out, data, dtype, outputCount);
    if (!inPlace && overlap(data, out)) {
      refuse(`${name}: data and out overlap. Give each its own elements.`);
    }
    const pending = resources
      ? this.#runOnResources(context, prepared, data, out, memory, options)
      : context.runner.collective(prepared, data, out, options);
    return outcomeOf(pending, out);
  }

  plan({ handle, plans }: Context, call: CustomCall): CustomPlan {
    plans.checkSupported(this.name, call.op);
    const { convertibleTypes } = plans;
    const { settings, rankGraph, rank } = handle;
    return this.planner.plan({ ...call, settings, convertibleTypes }, rankGraph, rank);
  }

  arrays(data: TypedArray, { out }: Options, { handle }: Context): unknown[] {
    const { memory: tags = [] } = this.planner.definition;
    return [data, out, ...tags.map((tag) => handle.resources?.memory.get(tag)?.array)];
  }

  #memoryUnder(context: Context, tag: string, dtype: DataType): RegisteredMemory {
    const { name } = this;
    const memory = resourcesOf(name, context).memory.get(tag);
    if (!memory) {
      refuse(`${name}: nothing is registered under ${show(tag)}. Await registerMemory() first.`);
    }
    if (memory.dtype !== dtype) {
      refuse(`${name}: data is ${dtype}, but the memory under ${show(tag)} is ${memory.dtype}.`);
    }
    typeOf(name, `the memory under ${show(tag)}`, memory.array, dtype);
    return memory;
  }

  #prepare(
    context: Context,
    dtype: DataType,
    count: number,
    regions: readonly RegisteredMemory[],
    options: Options,
  ): PreparedCustom {
    const { name } = this;
    const { definition, ops } = this.planner;
    const { algo, op: given = ops.at(0) } = options;
    checkOneOf(name, 'op', given, ops);
    const op = given && checkOp(name, { op: given, dtype: options.dtype }, dtype);
    const root = definition.rooted ? context.checkRoot(name, options) : undefined;
    const { parameters: defaults, memory: tags } = definition;
    const parameters = defaults && readParameters(name, defaults, options as never);

    const { plans, handle } = context;
    let details: string[] | undefined;
    for (const each in parameters) (details ??= []).push(textOf(parameters[each]));
    for (const each of regions)
      (details ??= []).push(textOf(each.counts), textOf(mappedRanksOf(each)));
    const key = keyOf(count, details);
    const known = plans.find(key, name, dtype, op, root, false, algo, definition);
    if (known) return known as PreparedCustom;

    const memory = Object.fromEntries(regions.map((r, i) => [tags![i], r.counts]));
    const mapped = Object.fromEntries(regions.map((r, i) => [tags![i], mappedRanksOf(r)]));
    const custom = this.plan(context, { dtype, count, op, root, parameters, memory, mapped, algo });
    const fields: Record<string, string | number | undefined> = { operator: name, dtype, op, root };
    if (!definition.uneven) fields.count = count;
    for (const each in parameters) fields[each] = textOf(parameters[each]);
    const steps = this.#fingerprintOn(handle.rankGraph);
    const signature = plans.signature(fields, custom.algorithm, steps);
    const shape = { operator: name, dtype, op, root, algo, definition };
    const cached = new CachedPlan(shape, custom.threads[0], signature, plans.load);
    return plans.add(key, Object.assign(cached, { custom }));
  }

  #runOnResources(
    context: Context,
    prepared: PreparedCustom,
    data: TypedArray,
    out: TypedArray,
    memory: readonly RegisteredMemory[],
    options: Options,
  ): Pending | undefined {
    const { name } = this;
    const { threads, channels, workspace } = prepared.custom;
    const resources = resourcesOf(name, context);
    const tags = this.planner.definition.memory ?? [];
    const input = data === out ? NO_ELEMENTS : data;
    const arrays = memory.map(({ array }) => array);
    checkFixed(name, 'data', data);
    checkFixed(name, 'out', out);
    checkDisjoint(name, [
      { name: 'data', array: data, written: false },
      { name: 'out', array: data === out ? NO_ELEMENTS : out, written: true },
      ...arrays.map((array, i) => ({
        name: `the memory under ${show(tags[i])}`,
        array,
        written: true,
      })),
    ]);
    const staging = resources.staging(workspace[0].count * ELEMENT_BYTES[prepared.shape.dtype]);

    // It is bound to its arrays, and so only when its turn comes.
    // As a phase it runs alone, so no other call's arrays are exposed under the same keys.
    function* phases(): Generator<Phase> {
      const buffers = [input, out, staging, ...arrays];
      const mapped = prepared.custom.mapped.map(({ tag, peer }) => memory[tag].mapped![peer]!);
      const executable = resources.bind({ threads, channels, buffers, mapped });
      yield { executable, input, output: out };
    }
    return context.runner.inPhases(prepared.signature(options.label), phases(), options);
  }

  #fingerprintOn(graph: RankGraph): string {
    const { planner } = this;
    const { size } = graph;
    const listingOf = (algo: string, rank: number): string => {
      const call = planner.example({ dtype: 'fp32', count: SAMPLE_COUNT * size, algo }, size, rank);
      return planner.plan(call, graph, rank).threads.map(formatProgram).join();
    };
    return memo(this.#fingerprints, graph, () =>
      planner.algorithms
        .map((algo) => fingerprint(size, (rank) => listingOf(algo, rank)))
        .join('-'),
    );
  }
}
