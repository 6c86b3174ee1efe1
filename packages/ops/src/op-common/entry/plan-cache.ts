import {
  type CommunicatorHandle,
  type DataType,
  type Executable,
  HcclError,
  type HcommPlugin,
  type Program,
  type RankGraph,
  type ReduceOp,
  type Signature,
  type SignatureFields,
  signatureOf,
  type WireType,
} from '@hcomm/plugin-api';
import { isBitwise, show, stretchProgram } from '@hcomm/plugin-api/internal';
import type { Call, Plan } from '../call.js';
import { type Decision, execute, planOf } from '../executor/execute.js';
import { canStretch, modelOf, stretchOf } from '../executor/model.js';
import { clearOnRegistration } from '../selector/registry.js';
import { Prepared } from './prepared.js';

/** Plans the built-in operators by name. It is handed in, so that `op-common` imports none. */
export interface Planner {
  decide(call: Call, rankGraph: RankGraph, rank: number): Decision;
  registeredFingerprint(rankGraph: RankGraph): string | undefined;
}

/** A call of a built-in operator. A V form has layouts instead of a count. */
export type BuiltInCall = Omit<Call, 'count'> & { readonly count?: number };

/** What tells calls with one key apart. */
export interface Shape {
  readonly operator: string;
  readonly dtype: DataType;
  readonly op?: ReduceOp;
  /** The root, or a transfer's peer. */
  readonly root?: number;
  readonly inPlace?: boolean;
  readonly algo?: string;
  /** It is also part of the key. */
  readonly wire?: WireType;
  /** That of a custom operator, since two may share a name. */
  readonly definition?: object;
}

export class CachedPlan extends Prepared {
  readonly shape: Shape;

  constructor(
    { operator, dtype, op, root, inPlace = false, algo, wire, definition }: Shape,
    private readonly model: Program,
    signature: Signature,
    load: (model: Program) => Executable,
    /** Without them, the model is the program. */
    private readonly ends?: readonly number[],
  ) {
    super(signature, () => load(model));
    this.shape = { operator, dtype, op, root, inPlace, algo, wire, definition };
  }

  get program(): Program {
    return this.ends ? stretchProgram(this.model, this.ends) : this.model;
  }
}

/** The count; or a text, where lists or parameters also change the program. */
export function keyOf(count: number, details?: readonly unknown[]): number | string {
  return details ? `${count};${details.join(';')}` : count;
}

function keyOfCall({ count = 0, send, recv, wire }: BuiltInCall, counts?: string): number | string {
  if (wire !== undefined) return keyOf(count, [show(wire)]);
  const layouts = (send ?? recv) && [send?.counts, send?.displs, recv?.counts, recv?.displs];
  return keyOf(count, layouts && [counts, ...layouts]);
}

const MOST_PLANS = 1024;

/** One communicator's plans, of all operators. The oldest go first when it is full. */
export class PlanCache {
  readonly convertibleTypes: readonly DataType[];
  /** The loaded programs that have windows, which can stream through a device's memory. */
  readonly windowed = new WeakMap<Executable, Program>();
  readonly load = (program: Program): Executable => {
    const executable = this.handle.launcher.load(program);
    if (program.window !== Infinity) this.windowed.set(executable, program);
    return executable;
  };
  readonly #plans = new Map<number | string, CachedPlan[]>();
  /** It lives on, because a new one would step over every deleted entry. */
  readonly #oldestFirst = this.#plans.entries();
  #size = 0;

  constructor(
    readonly handle: CommunicatorHandle,
    private readonly planner: Planner,
    private readonly plugin: Partial<HcommPlugin> = {},
  ) {
    const { convertibleTypes = [], scaledInt8 } = plugin;
    this.convertibleTypes = scaledInt8 ? [...convertibleTypes, 'int8'] : convertibleTypes;
    clearOnRegistration(this);
  }

  /** The shape comes in pieces, so that a hit allocates nothing. */
  find(
    key: number | string,
    operator: string,
    dtype: DataType,
    op?: ReduceOp,
    root?: number,
    inPlace = false,
    algo?: string,
    definition?: object,
  ): CachedPlan | undefined {
    const candidates = this.#plans.get(key);
    if (candidates === undefined) return undefined;
    for (let i = 0; i < candidates.length; i++) {
      const { shape } = candidates[i];
      if (shape.operator !== operator || shape.root !== root || shape.dtype !== dtype) continue;
      if (shape.op !== op || shape.inPlace !== inPlace || shape.algo !== algo) continue;
      if (shape.definition === definition) return candidates[i];
    }
    return undefined;
  }

  add<Added extends CachedPlan>(key: number | string, plan: Added): Added {
    if (this.#size >= MOST_PLANS) this.#drop(...this.#oldestFirst.next().value!);
    this.#plans.set(key, this.#plans.get(key)?.concat(plan) ?? [plan]);
    this.#size++;
    return plan;
  }

  clear(): void {
    for (const [key, plans] of this.#plans) this.#drop(key, plans);
  }

  /** `counts` is the text of those counts of a V form that all ranks must have been given alike. */
  peek(call: BuiltInCall, counts?: string, key = keyOfCall(call, counts)): CachedPlan | undefined {
    return this.find(key, call.operator, call.dtype, call.op, call.root, call.inPlace, call.algo);
  }

  /** As `peek`, but it plans a call that is not cached. */
  prepare(
    call: BuiltInCall,
    counts?: string,
    { key = keyOfCall(call, counts), load = this.load } = {},
  ): CachedPlan {
    const cached = this.peek(call, counts, key);
    if (cached) return cached;
    const { operator, dtype, op, root, count, wire } = call;
    const decision = this.#decide(call);
    const fields =
      operator === 'barrier' ? { operator } : { operator, dtype, op, root, count, counts, wire };
    const signature = this.signature(fields, decision.algorithm.name);
    const stretched = load === this.load && this.#stretch(call, decision, signature);
    return this.add(
      key,
      stretched || new CachedPlan(call, execute(decision, this.handle.rank), signature, load),
    );
  }

  /** Plans a call afresh, and keeps nothing. */
  plan(call: BuiltInCall): Plan {
    return planOf(this.#decide(call), this.handle.rank);
  }

  /** The plan, if it can be made from a model. */
  #stretch(call: BuiltInCall, decision: Decision, signature: Signature): CachedPlan | undefined {
    const { handle, plugin } = this;
    const ends = plugin.loadStretched && stretchOf(decision);
    if (!ends) return undefined;
    const { operator, dtype, op, root, inPlace } = call;
    // No count is negative.
    const [key, algo] = [-ends.length, decision.algorithm.name];
    const cached = (): CachedPlan | undefined =>
      this.find(key, operator, dtype, op, root, inPlace, algo);
    let model = cached();
    if (!model) {
      const program = modelOf(decision, ends, handle.rank);
      model = this.add(key, new CachedPlan({ ...call, algo }, program, signature, this.load));
    }
    if (!canStretch(model.program, ends)) return undefined;
    // The cache may have dropped and released the model by then.
    const load = (program: Program): Executable =>
      (cached() === model && plugin.loadStretched!(handle, model.executable, ends)) ||
      this.load(stretchProgram(program, ends));
    return new CachedPlan(call, model.program, signature, load, ends);
  }

  #decide(call: BuiltInCall): Decision {
    const { operator, dtype, count = 0, op, root, send, recv, inPlace } = call;
    const { algo, wire, builtInOnly } = call;
    this.checkSupported(operator, op);
    const { handle, convertibleTypes } = this;
    const { settings, rankGraph, rank } = handle;
    // Not a spread: V8 would make a new shape for each call, and every reader of it would be slow.
    return this.planner.decide(
      {
        operator,
        dtype,
        count,
        op,
        root,
        send,
        recv,
        inPlace,
        algo,
        wire,
        builtInOnly,
        settings,
        convertibleTypes,
      },
      rankGraph,
      rank,
    );
  }

  /** A plugin that does not know an op might take it for another. */
  checkSupported(operator: string, op: ReduceOp | undefined): void {
    if (!isBitwise(op) || this.plugin.bitwise) return;
    const message = `${operator}: this hcomm plugin has no bitwise ops, so op "${op}" cannot run. Use a plugin that exports bitwise.`;
    throw new HcclError('HCCL_E_NOT_SUPPORT', message);
  }

  /**
   * What all ranks must agree on in a collective. A mismatch names the first field that differs, so
   * causes come before effects. `definition` is the fingerprint of a custom operator. It completes
   * `fields` in place, since a copy would cost every new size.
   */
  signature(
    fields: Record<string, SignatureFields[string]>,
    algorithm: string | undefined,
    definition?: string,
  ): Signature {
    const { settings, rankGraph } = this.handle;
    fields.label = undefined;
    fields.deterministic = fields.op && settings.strict ? 'strict' : undefined;
    fields.algorithm = algorithm;
    if (definition) fields.definition = definition;
    else fields.registered = this.planner.registeredFingerprint(rankGraph);
    return signatureOf(fields);
  }

  #drop(key: number | string, plans: readonly CachedPlan[]): void {
    for (const { loaded } of plans) loaded?.release();
    this.#plans.delete(key);
    this.#size -= plans.length;
  }
}
