import {
  bytesOf,
  type CommunicatorCcu,
  type CommunicatorHandle,
  type DataType,
  type Engine,
  type Executable,
  type Launcher,
  type Pending,
  type Phase,
  type Program,
  type ReduceOp,
  type Signature,
  type SignatureFields,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkWhole } from '../../common/refusal.js';
import { registeredFingerprint } from '../../custom/registered-fingerprint.js';
import { clearOnRegistration } from '../../custom/registry.js';
import type { Call, Collective, Plan } from '../call.js';
import { KernelCalls } from '../ccu/kernel-calls.js';
import { type Decision, decide, plan } from '../plan.js';
import { launchOptionsOf } from './launch-options.js';
import type { CallOptions, RootOption } from './options.js';
import { PlanCache, Prepared, type Shape } from './plan-cache.js';

/** A result that exists only once its call has ended. */
export class Late<T> {
  constructor(readonly get: () => T) {}
}

/** Stands for the program of a kernel, which has none before it runs. */
const NO_PROGRAM: Program = { dtype: 'uint8', op: 'sum', window: 1, scratchCount: 0, steps: [] };

/** What the operators keep per communicator. */
export class Context {
  readonly rank: number;
  readonly size: number;
  readonly launcher: Launcher;
  readonly plans = new PlanCache();
  /** Whether the call that is being started is a Sync one, and what it left to wait for. */
  blocking = false;
  pending: Pending | undefined;
  readonly #engine: Engine | undefined;
  #kernels: KernelCalls | undefined;
  #staging = new ArrayBuffer(0);

  constructor(
    readonly handle: CommunicatorHandle,
    /** Missing if the plugin has no CCU. */
    readonly ccu?: CommunicatorCcu,
    readonly convertibleTypes: readonly DataType[] = [],
  ) {
    ({ rank: this.rank, size: this.size, launcher: this.launcher } = handle);
    this.#engine = handle.engine;
    clearOnRegistration(this.plans);
  }

  /** Needs `ccu`. */
  get kernels(): KernelCalls {
    return (this.#kernels ??= new KernelCalls(this.ccu!, this.rank, (call) => this.decide(call)));
  }

  checkRank(call: string, what: string, rank: unknown): number {
    return checkWhole(call, what, rank, 0, this.size - 1);
  }

  checkRoot(call: string, { root = 0 }: RootOption): number {
    return this.checkRank(call, 'root', root);
  }

  plan(call: Call): Plan {
    return plan(this.#withSettings(call), this.handle.rankGraph, this.rank);
  }

  decide(call: Call): Decision {
    return decide(this.#withSettings(call), this.handle.rankGraph, this.rank);
  }

  /** For operators whose blocks are all of one size. */
  prepare(
    operator: Collective,
    dtype: DataType,
    count: number,
    op: ReduceOp | undefined,
    root: number | undefined,
    inPlace: boolean,
    algo: string | undefined,
    engine = this.#engine,
  ): Prepared {
    const onCcu = engine === 'CCU' && this.ccu !== undefined;
    const key = countKey(count, onCcu);
    return (
      this.plans.find(key, operator, dtype, op, root, inPlace, algo) ??
      this.#load(key, { operator, dtype, count, op, root, inPlace, algo }, { count }, onCcu)
    );
  }

  /** For the V forms. `counts` is the text of what all ranks must have been given alike. */
  prepareV(call: Omit<Call, 'count'>, counts: string, engine = this.#engine): Prepared {
    const { operator, dtype, op, root, inPlace = false, algo } = call;
    const onCcu = engine === 'CCU' && this.ccu !== undefined;
    const key = layoutKey(call, counts, onCcu);
    return (
      this.plans.find(key, operator, dtype, op, root, inPlace, algo) ??
      this.#load(key, { ...call, count: 0 }, { counts }, onCcu)
    );
  }

  /** As `prepareV`, for AlltoAllV. It prefers the CCU, whose one kernel serves all counts. */
  prepareExchange(call: Omit<Call, 'count'>, counts: string, engine = this.#engine): Prepared {
    const mayUseCcu = this.ccu !== undefined && (engine === undefined || engine === 'CCU');
    const kernel = mayUseCcu ? this.kernels.exchangeFor(call) : undefined;
    if (!kernel) return this.prepareV(call, counts, engine);
    if (kernel.signature?.fields.counts !== counts) {
      kernel.signature = this.#signatureOf(call, { counts }, kernel.algorithm);
    }
    return new Prepared(shapeOf(call), NO_PROGRAM, kernel.executableFor(call), kernel.signature);
  }

  /** What an earlier call of this shape has loaded for the CCU, if it is still cached. */
  loadedForCcu(call: Call): Executable | undefined {
    const { operator, dtype, count, op, root, algo, send, recv } = call;
    const blocks = send ?? recv;
    const counts = send && recv ? 'given' : String(blocks?.counts);
    const keyOf = (onCcu: boolean): number | string =>
      blocks ? layoutKey(call, counts, onCcu) : countKey(count, onCcu);
    const find = (onCcu: boolean, inPlace: boolean): Prepared | undefined =>
      this.plans.find(keyOf(onCcu), operator, dtype, op, root, inPlace, algo);
    return (find(true, false) ?? find(true, true) ?? find(false, false) ?? find(false, true))
      ?.executable;
  }

  run(prepared: Prepared, input: TypedArray, output: TypedArray, options: CallOptions): void {
    const signature = prepared.signature(options.label);
    const { executable } = prepared;
    this.pending = this.launcher.collective(
      signature,
      executable,
      input,
      output,
      launchOptionsOf(options),
      this.blocking,
    );
  }

  /** As `run`, for a call that touches arrays before it launches. `begin` gives its input. */
  runInTurn(
    prepared: Prepared,
    begin: () => TypedArray,
    output: TypedArray,
    options: CallOptions,
  ): void {
    function* phases(): Generator<Phase, void> {
      yield phase(prepared, begin(), output);
    }
    this.pending = this.launcher.collectiveInPhases(
      prepared.signature(options.label),
      phases(),
      launchOptionsOf(options),
      this.blocking,
    );
  }

  /** One call of several launches. Its later algorithms may not be known yet; what picks them is. */
  runPhases(fields: SignatureFields, phases: Iterator<Phase, unknown>, options: CallOptions): void {
    const { label, algo } = options;
    const { strict, algo: setting } = this.handle.settings;
    const signature = signatureOf({
      ...fields,
      label,
      deterministic: strict && fields.op ? 'strict' : undefined,
      algorithm: fields.algorithm ?? algo?.toLowerCase() ?? setting?.toLowerCase(),
      registered: registeredFingerprint(this.handle.rankGraph),
    });
    this.pending = this.launcher.collectiveInPhases(
      signature,
      phases,
      launchOptionsOf(options),
      this.blocking,
    );
  }

  /** A phase that tells every rank each rank's `count`. */
  *shareCounts(count: number): Generator<Phase, number[]> {
    const counts = new Float64Array(this.size).fill(count);
    yield phase(
      this.prepare('allGather', 'fp64', 1, undefined, undefined, true, undefined),
      counts,
    );
    return [...counts];
  }

  /** A copy of `array`. Make it when the call's turn has come: earlier calls may write the array. */
  snapshot(array: TypedArray): TypedArray {
    return bytesOf(array).slice();
  }

  /** Room for packing. Phases of different calls never overlap in time, so they share it. */
  staging(size: number): Uint8Array {
    if (this.#staging.byteLength < size) this.#staging = new ArrayBuffer(size);
    return new Uint8Array(this.#staging, 0, size);
  }

  /** Not a spread: V8 would make a new shape for each call, and every reader of it would be slow. */
  #withSettings({ operator, dtype, count, op, root, send, recv, inPlace, algo }: Call): Call {
    const { settings } = this.handle;
    const { convertibleTypes } = this;
    return {
      operator,
      dtype,
      count,
      op,
      root,
      send,
      recv,
      inPlace,
      algo,
      settings,
      convertibleTypes,
    };
  }

  #load(key: number | string, call: Call, sizes: SignatureFields, onCcu: boolean): Prepared {
    const add = (program: Program, executable: Executable, algorithm: string): Prepared => {
      const signature = this.#signatureOf(call, sizes, algorithm);
      return this.plans.add(key, new Prepared(shapeOf(call), program, executable, signature));
    };
    const decision = onCcu ? this.decide(call) : undefined;
    const kernel = decision && this.kernels.executableFor(decision);
    if (typeof kernel === 'object') return add(NO_PROGRAM, kernel, decision!.algorithm.name);
    const { program, algorithm } = this.plan(call);
    const foundNoRoom = kernel !== undefined;
    return add(
      program,
      foundNoRoom ? this.ccu!.loadFallback(program) : this.launcher.load(program),
      algorithm,
    );
  }

  #signatureOf(call: Omit<Call, 'count'>, sizes: SignatureFields, algorithm: string): Signature {
    const { operator, dtype, op, root } = call;
    const deterministic = op && this.handle.settings.strict ? 'strict' : undefined;
    const registered = registeredFingerprint(this.handle.rankGraph);
    const hasData = operator !== 'barrier';
    return signatureOf({
      operator,
      dtype: hasData ? dtype : undefined,
      op,
      root,
      count: hasData ? sizes.count : undefined,
      counts: sizes.counts,
      label: undefined,
      deterministic,
      algorithm,
      registered,
    });
  }
}

// A call may be a kernel on the CCU and a plan elsewhere, so the two have different keys.
const countKey = (count: number, onCcu: boolean): number => (onCcu ? -1 - count : count);

function layoutKey({ send, recv }: Omit<Call, 'count'>, counts: string, onCcu: boolean): string {
  return [onCcu, counts, send?.counts, send?.displs, recv?.counts, recv?.displs].join(';');
}

function shapeOf({ operator, dtype, op, root, inPlace = false, algo }: Omit<Call, 'count'>): Shape {
  return { operator, dtype, op, root, inPlace, algo };
}

export function phase({ executable }: Prepared, input: TypedArray, output = input): Phase {
  return { executable, input, output };
}
