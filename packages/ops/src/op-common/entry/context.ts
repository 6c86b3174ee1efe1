import {
  bytesOf,
  type CommunicatorCcu,
  type CommunicatorHandle,
  type DataType,
  type Launcher,
  type Pending,
  type Phase,
  type ReduceOp,
  type SignatureFields,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkWhole } from '../../common/refusal.js';
import type { Call, Collective, Plan } from '../call.js';
import { plan } from '../plan.js';
import type { CallOptions, RootOption } from './options.js';
import { PlanCache, Prepared } from './plan-cache.js';

/** A result that exists only once its call has ended. */
export class Late<T> {
  constructor(readonly get: () => T) {}
}

/** What the operators keep per communicator. */
export class Context {
  readonly rank: number;
  readonly size: number;
  readonly launcher: Launcher;
  readonly plans = new PlanCache();
  /** Whether the call that is being started is a Sync one, and what it left to wait for. */
  blocking = false;
  pending: Pending | undefined;
  #staging = new ArrayBuffer(0);

  constructor(
    readonly handle: CommunicatorHandle,
    /** Missing if the plugin has no CCU. */
    readonly ccu?: CommunicatorCcu,
  ) {
    ({ rank: this.rank, size: this.size, launcher: this.launcher } = handle);
  }

  checkRank(call: string, what: string, rank: unknown): number {
    return checkWhole(call, what, rank, 0, this.size - 1);
  }

  checkRoot(call: string, { root = 0 }: RootOption): number {
    return this.checkRank(call, 'root', root);
  }

  plan(call: Call): Plan {
    return plan({ ...call, settings: this.handle.settings }, this.handle.rankGraph, this.rank);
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
  ): Prepared {
    return (
      this.plans.find(count, operator, dtype, op, root, inPlace, algo) ??
      this.#load(count, { operator, dtype, count, op, root, inPlace, algo }, { count })
    );
  }

  /** For the V forms. `counts` is the text of what all ranks must have been given alike. */
  prepareV(call: Omit<Call, 'count'>, counts: string): Prepared {
    const { operator, dtype, op, root, inPlace = false, algo, send, recv } = call;
    const key = [counts, send?.counts, send?.displs, recv?.counts, recv?.displs].join(';');
    return (
      this.plans.find(key, operator, dtype, op, root, inPlace, algo) ??
      this.#load(key, { ...call, count: 0 }, { counts })
    );
  }

  run(prepared: Prepared, input: TypedArray, output: TypedArray, options: CallOptions): void {
    const signature = prepared.signature(options.label);
    const { executable } = prepared;
    this.pending = this.launcher.collective(
      signature,
      executable,
      input,
      output,
      options,
      this.blocking,
    );
  }

  /** One call of several launches. Its later algorithms may not be known yet; what picks them is. */
  runPhases(fields: SignatureFields, phases: Iterator<Phase, unknown>, options: CallOptions): void {
    const { label, algo, timeoutMs, signal, engine } = options;
    const { strict, algo: setting } = this.handle.settings;
    const signature = signatureOf({
      ...fields,
      label,
      deterministic: strict && fields.op ? 'strict' : undefined,
      algorithm: fields.algorithm ?? algo?.toLowerCase() ?? setting?.toLowerCase(),
    });
    this.pending = this.launcher.collectiveInPhases(
      signature,
      phases,
      { timeoutMs, signal, engine },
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

  /** A copy of `array` as it is when the call starts. */
  snapshot(array: TypedArray): TypedArray {
    return bytesOf(array).slice();
  }

  /** Room for packing. Phases of different calls never overlap in time, so they share it. */
  staging(size: number): Uint8Array {
    if (this.#staging.byteLength < size) this.#staging = new ArrayBuffer(size);
    return new Uint8Array(this.#staging, 0, size);
  }

  #load(key: number | string, call: Call, sizes: SignatureFields): Prepared {
    const { operator, dtype, op, root, inPlace = false, algo } = call;
    const { program, algorithm } = this.plan(call);
    const deterministic = op && this.handle.settings.strict ? 'strict' : undefined;
    const about = operator === 'barrier' ? {} : { dtype, op, root, ...sizes };
    const signature = signatureOf({
      operator,
      ...about,
      label: undefined,
      deterministic,
      algorithm,
    });
    const shape = { operator, dtype, op, root, inPlace, algo };
    return this.plans.add(
      key,
      new Prepared(shape, program, this.launcher.load(program), signature),
    );
  }
}

export function phase({ executable }: Prepared, input: TypedArray, output = input): Phase {
  return { executable, input, output };
}
