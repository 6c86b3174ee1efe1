import {
  type DataType,
  ELEMENT_BYTES,
  type Executable,
  formatProgram,
  type Phase,
  type RankGraph,
  type RegisteredMemory,
  type SignatureFields,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkOneOf, refuse, show } from '../common/refusal.js';
import {
  checkDisjoint,
  countOf,
  NO_ELEMENTS,
  overlap,
  resultArray,
  typeOf,
} from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import type { Entry } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type OpOption,
  type RootOption,
} from '../op-common/entry/options.js';
import { Prepared, type Shape } from '../op-common/entry/plan-cache.js';
import { fingerprint, SAMPLE_COUNT } from './fingerprint.js';
import { checkFixed, resourcesOf } from './memory.js';
import { readParameters, textOf } from './parameters.js';
import type { CustomCall, CustomPlan, OperatorPlanner } from './planner.js';
import { registry } from './registry.js';

type Options = OutOptions<TypedArray> & OpOption & RootOption;

/** A call with resources is bound to its arrays, and so only when its turn comes. */
const UNBOUND: Executable = { release() {} };
const NO_MEMORY: readonly RegisteredMemory[] = [];

class PreparedCustom extends Prepared {
  constructor(
    shape: Shape,
    executable: Executable,
    readonly fields: SignatureFields,
    readonly plan: CustomPlan,
  ) {
    super(shape, plan.threads[0], executable, signatureOf(fields));
  }
}

/** Checks a custom operator's arguments and starts its call. */
export class CustomEntry implements Entry<TypedArray, Options> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** Keeps two operators of one name apart in a plan cache. */
  readonly #id = `#${registry.operators++};`;
  /** Building and hashing a key would double the cost of a small call. */
  #last = { count: -1, key: '' };
  readonly #fingerprints = new WeakMap<RankGraph, string>();

  constructor(private readonly planner: OperatorPlanner) {
    const { name, parameters = {}, rooted, inPlace } = planner.definition;
    const common = { op: planner.ops.length > 0, root: rooted, out: !inPlace, dtype: true };
    const taken = Object.entries(common).flatMap(([option, takes]) => (takes ? option : []));
    this.name = name;
    this.options = optionNames(...Object.keys(parameters), ...taken);
  }

  start(context: Context, data: TypedArray, options: Options): TypedArray {
    const { name } = this;
    const { inPlace, resources, memory: tags } = this.planner.definition;
    const dtype = typeOf(name, 'data', data, options.dtype);
    const memory = tags?.map((tag) => this.#memoryUnder(context, tag, dtype)) ?? NO_MEMORY;
    const prepared = this.#prepare(context, dtype, countOf(data, dtype), memory, options);
    const { outputCount } = prepared.plan;
    const out = inPlace ? data : resultArray(name, options.out, data, dtype, outputCount);
    if (!inPlace && overlap(data, out)) {
      refuse(`${name}: data and out overlap. Give each its own elements.`);
    }
    if (resources) this.#runOnResources(context, prepared, data, out, memory, options);
    else context.run(prepared, data, out, options);
    return out;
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
    const defaults = definition.parameters;
    const parameters = defaults && readParameters(name, defaults, options as never);

    if (count !== this.#last.count) this.#last = { count, key: this.#id + count };
    let { key } = this.#last;
    for (const each in parameters) key += `;${textOf(parameters[each])}`;
    for (const { counts } of regions) key += `;${textOf(counts)}`;
    const known = context.plans.find(key, name, dtype, op, root, false, algo);
    if (known) return known as PreparedCustom;
    const memory = Object.fromEntries(regions.map((r, i) => [definition.memory![i], r.counts]));
    const prepared = this.#load(context, { dtype, count, op, root, parameters, memory, algo });
    context.plans.add(key, prepared);
    return prepared;
  }

  #load({ handle, launcher, rank, convertibleTypes }: Context, call: CustomCall): PreparedCustom {
    const { name: operator, planner } = this;
    const { rankGraph, settings } = handle;
    const { dtype, count, op, root, algo, parameters = {} } = call;
    const plan = planner.plan({ ...call, settings, convertibleTypes }, rankGraph, rank);
    const fields = {
      ...{ operator, dtype, op, root, count: planner.definition.uneven ? undefined : count },
      ...Object.fromEntries(Object.entries(parameters).map(([key, is]) => [key, textOf(is!)])),
      label: undefined,
      deterministic: op && settings.strict ? 'strict' : undefined,
      algorithm: plan.algorithm,
      definition: this.#fingerprintOn(rankGraph),
    };
    const executable = planner.definition.resources ? UNBOUND : launcher.load(plan.threads[0]);
    const shape = { operator, dtype, op, root, inPlace: false, algo };
    return new PreparedCustom(shape, executable, fields, plan);
  }

  #runOnResources(
    context: Context,
    { plan: { threads, channels, workspace }, fields, shape }: PreparedCustom,
    data: TypedArray,
    out: TypedArray,
    memory: readonly RegisteredMemory[],
    options: Options,
  ): void {
    const { name } = this;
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
    const staging = resources.staging(workspace[0].count * ELEMENT_BYTES[shape.dtype]);

    // As a phase it runs alone, so no other call's arrays are exposed under the same keys.
    function* phases(): Generator<Phase> {
      const buffers = [input, out, staging, ...arrays];
      yield { executable: resources.bind({ threads, channels, buffers }), input, output: out };
    }
    context.runPhases(fields, phases(), options);
  }

  #fingerprintOn(graph: RankGraph): string {
    const { planner } = this;
    const { size } = graph;
    const listingOf = (algo: string, rank: number): string => {
      const call = planner.example({ dtype: 'fp32', count: SAMPLE_COUNT * size, algo }, size, rank);
      return planner.plan(call, graph, rank).threads.map(formatProgram).join();
    };
    const known =
      this.#fingerprints.get(graph) ??
      planner.algorithms
        .map((algo) => fingerprint(size, (rank) => listingOf(algo, rank)))
        .join('-');
    this.#fingerprints.set(graph, known);
    return known;
  }
}
