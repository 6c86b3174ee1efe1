import {
  type Executable,
  HcclError,
  type Launcher,
  type Program,
  type Signature,
  type SignatureFields,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse } from '../common/refusal.js';
import type { Communicator } from '../communicator/communicator.js';
import { Context } from '../op-common/entry/context.js';
import { CONTEXT } from '../op-common/entry/invoke.js';
import type { CallOptions } from '../op-common/entry/options.js';
import type { Prepared } from '../op-common/entry/plan-cache.js';
import type { Operations } from './operations.js';
import { copyStage } from './staging.js';

const REPLAY_OPTIONS = ['timeoutMs', 'signal', 'engine'] as const;

/** A recording loads nothing. */
interface Unloaded extends Executable {
  readonly program: Program;
}

/** The context that operators get while a graph is recorded. It notes their calls and runs none. */
export class Recording extends Context {
  override readonly launcher: Launcher;
  readonly isRecording = true;
  readonly operations: Operations = { collectives: [], gaps: [[]] };
  /** The first refusal. It spoils the graph, even if nobody awaited that call. */
  #refusal: HcclError | undefined;
  #snapshots: Stage[] = [];
  #ended = false;

  constructor({ handle, convertibleTypes }: Context) {
    super(handle, undefined, convertibleTypes);
    // A call that was noted as recent would be launched at once the next time, and not recorded.
    this.plans.recent.add = () => undefined;
    const load = (program: Program): Unloaded => ({ program, release() {} });
    const unsupported = (): never => this.#unsupported('This call', 'it is not a plain program');
    this.launcher = {
      load,
      loadTransfer: load,
      loadSequence: unsupported,
      collective: unsupported,
      collectiveInPhases: unsupported,
      transfer: (signature, executable, data, options) =>
        void this.#addTransfer(signature, (executable as Unloaded).program, data, options),
      refuse: (reason) => void (this.#refusal ??= new HcclError('HCCL_E_PARA', reason)),
      checkAlive: () => handle.launcher.checkAlive(),
      checkBlocking() {},
    };
  }

  /** What the user's function gets for `comm`: its facts, but none of its methods. */
  standInFor(comm: Communicator): Communicator {
    const get = (_: unknown, key: string | symbol): unknown => {
      if (key === CONTEXT) return this;
      const member: unknown = Reflect.get(comm, key);
      if (typeof member !== 'function' || key in Object.prototype) return member;
      return () => this.#unsupported(`comm.${String(key)}()`, 'only operators can be');
    };
    const blank = Object.create(Object.getPrototypeOf(comm) as object) as Communicator;
    return new Proxy<Communicator>(blank, { get });
  }

  override run(
    prepared: Prepared,
    input: TypedArray,
    output: TypedArray,
    options: CallOptions,
  ): void {
    const { shape, program } = prepared;
    const own: Stage = { program, buffers: [input, output] };
    const stages = [...this.#snapshots.splice(0), own];
    const arrays = stages.flatMap(({ buffers }) => buffers);
    const signature = prepared.signature(options.label);
    this.#admit(String(signature.fields.operator), arrays, options);
    this.operations.collectives.push({ signature, shape, input, output, stages });
    this.operations.gaps.push([]);
  }

  override runInTurn(
    prepared: Prepared,
    begin: () => TypedArray,
    output: TypedArray,
    options: CallOptions,
  ): void {
    this.run(prepared, begin(), output, options);
  }

  override runPhases({ operator, counts }: SignatureFields): never {
    const why =
      counts === 'left out'
        ? 'the size of its result is known only when it runs. Give it all its counts'
        : 'it takes more than one program on fixed arrays. Call it outside the graph';
    return this.#unsupported(String(operator), why);
  }

  /** The copy is made at each replay. */
  override snapshot(array: TypedArray): TypedArray {
    const copy = new Uint8Array(array.byteLength);
    this.#snapshots.push(copyStage([array], 'into', copy));
    return copy;
  }

  /** Later calls on the stand-in are refused. */
  end(): void {
    this.#ended = true;
  }

  checkUnspoiled(): void {
    if (this.#refusal) throw this.#refusal;
  }

  #addTransfer(
    { fields }: Signature,
    { steps: [[task]] }: Program,
    data: TypedArray,
    options: CallOptions,
  ): void {
    const sends = task.kind === 'send';
    this.#admit(sends ? 'send' : 'recv', [data], options);
    const peer =
      task.kind === 'fold' ? (task.operands[0] as number) : (task as { peer: number }).peer;
    const label = fields.label === undefined ? '' : ` labelled ${JSON.stringify(fields.label)}`;
    const what = `${fields.count} ${fields.dtype}${label}`;
    this.operations.gaps.at(-1)!.push({ sends, peer, what, data });
  }

  #admit(operator: string, arrays: readonly TypedArray[], options: CallOptions): void {
    if (this.#ended) {
      refuse(
        `${operator}: this communicator only records, and its graph is complete. ` +
          'Await every call in the recording function, and use the real communicator outside it.',
      );
    }
    const misplaced = REPLAY_OPTIONS.find((name) => options[name] !== undefined);
    if (misplaced)
      this.#unsupported(operator, `${misplaced} is an option of replay(). Move it there`);
    if (arrays.some(({ buffer }) => (buffer as ArrayBuffer).resizable)) {
      this.#unsupported(operator, 'its array is on a resizable buffer. Use one of fixed length');
    }
  }

  #unsupported(what: string, why: string): never {
    const error = new HcclError(
      'HCCL_E_NOT_SUPPORT',
      `${what} cannot be recorded in a graph: ${why}.`,
    );
    this.#refusal ??= error;
    throw error;
  }
}
