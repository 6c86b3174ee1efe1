import {
  type Executable,
  type Program,
  type RankGraph,
  type SignatureFields,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkOneOf, refuse } from '../common/refusal.js';
import { countOf, overlap, resultArray, typeOf } from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import type { Entry } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type ReduceOption,
  type RootOption,
} from '../op-common/entry/options.js';
import { Prepared, type Shape } from '../op-common/entry/plan-cache.js';
import { fingerprint, SAMPLE_COUNT } from './fingerprint.js';
import { readParameters, textOf } from './parameters.js';
import type { CustomCall, CustomPlan, OperatorPlanner } from './planner.js';
import { registry } from './registry.js';

type Options = OutOptions<TypedArray> & ReduceOption & RootOption;

class PreparedCustom extends Prepared {
  constructor(
    shape: Shape,
    program: Program,
    executable: Executable,
    readonly fields: SignatureFields,
    readonly plan: Pick<CustomPlan, 'outputCount' | 'workspace'>,
  ) {
    super(shape, program, executable, signatureOf(fields));
  }
}

/** Checks a custom operator's arguments and starts its call. */
export class CustomEntry implements Entry<TypedArray, Options> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** Its name in plan caches, where two operators of one name must not meet. */
  readonly #id: string;
  readonly #fingerprints = new WeakMap<RankGraph, string>();

  constructor(private readonly planner: OperatorPlanner) {
    const { name, parameters = {}, rooted, inPlace } = planner.definition;
    const common = { op: planner.ops.length > 0, root: rooted, out: !inPlace, dtype: true };
    const taken = Object.entries(common).flatMap(([option, takes]) => (takes ? option : []));
    this.name = name;
    this.options = optionNames(...Object.keys(parameters), ...taken);
    this.#id = `${name}#${registry.operators++}`;
  }

  start(context: Context, data: TypedArray, options: Options): TypedArray {
    const { name } = this;
    const { definition, ops } = this.planner;
    const dtype = typeOf(name, 'data', data, options.dtype);
    if (ops.length > 0) checkOneOf(name, 'op', options.op, ops);
    const op =
      ops.length > 0
        ? checkOp(name, { op: options.op ?? ops[0], dtype: options.dtype }, dtype)
        : undefined;
    const root = definition.rooted ? context.checkRoot(name, options) : undefined;
    const count = countOf(data, dtype);
    const parameters =
      definition.parameters && readParameters(name, definition.parameters, options as never);
    const { algo } = options;

    const key = parameters ? `${count};${Object.values(parameters).map(textOf).join()}` : count;
    const prepared = (context.plans.find(key, this.#id, dtype, op, root, false, algo) ??
      context.plans.add(
        key,
        this.#load(context, { dtype, count, op, root, parameters, algo }),
      )) as PreparedCustom;

    const { outputCount } = prepared.plan;
    const out = definition.inPlace
      ? data
      : resultArray(name, options.out, data, dtype, outputCount);
    if (!definition.inPlace && overlap(data, out)) {
      refuse(`${name}: data and out overlap. Give each its own elements.`);
    }
    context.run(prepared, data, out, options);
    return out;
  }

  #load({ handle, launcher, rank }: Context, call: CustomCall): PreparedCustom {
    const { planner } = this;
    const { rankGraph, settings } = handle;
    const { dtype, count, op, root, algo, parameters = {} } = call;
    const plan = planner.plan({ ...call, settings }, rankGraph, rank);
    const fields = {
      operator: this.name,
      ...{ dtype, op, root, count: planner.definition.uneven ? undefined : count },
      ...Object.fromEntries(Object.entries(parameters).map(([key, is]) => [key, textOf(is!)])),
      label: undefined,
      deterministic: op && settings.strict ? 'strict' : undefined,
      algorithm: plan.algorithm,
      definition: this.#fingerprintOn(rankGraph),
    };
    const shape = { operator: this.#id, dtype, op, root, inPlace: false, algo };
    const { outputCount, workspace } = plan;
    const executable = launcher.load(plan.threads[0]);
    return new PreparedCustom(shape, plan.threads[0], executable, fields, {
      outputCount,
      workspace,
    });
  }

  #fingerprintOn(graph: RankGraph): string {
    const { planner } = this;
    const { size } = graph;
    const sampled = (algo: string): string =>
      fingerprint(size, (rank) => {
        const wish = { dtype: 'fp32', count: SAMPLE_COUNT * size, algo } as const;
        return planner.plan(planner.example(wish, size, rank), graph, rank).threads;
      });
    const known = this.#fingerprints.get(graph) ?? planner.algorithms.map(sampled).join('-');
    this.#fingerprints.set(graph, known);
    return known;
  }
}
