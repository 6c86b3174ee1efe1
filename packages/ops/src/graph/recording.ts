import { HcclError, type Signature, type Stage, type TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { Context, CONTEXTS } from '../op-common/entry/context.js';
import type { CallOptions } from '../op-common/entry/options.js';
import type { CachedPlan, PlanCache } from '../op-common/entry/plan-cache.js';
import type { Prepared } from '../op-common/entry/prepared.js';
import type { Begin, Runner } from '../op-common/entry/runner.js';
import type { Operations } from './operations.js';
import { copyStage } from './staging.js';

const REPLAY_OPTIONS = ['timeoutMs', 'signal', 'engine'] as const;

/** Takes the operators' calls while a graph is recorded. It notes them and runs none. */
export class Recording implements Runner {
  readonly mode = 'recording';
  readonly operations: Operations = { collectives: [], gaps: [[]] };
  /** The first refusal. It fails the graph, even if nobody awaited that call. */
  refusal: HcclError | undefined;
  #ended = false;

  /** What the user's function gets for `comm`: its facts, but none of its methods. */
  standInFor(comm: Communicator, plans: PlanCache): Communicator {
    const context = new Context(plans, this);
    const get = (_: unknown, key: string | symbol): unknown => {
      if (key === CONTEXTS) return { async: context, sync: context };
      const member: unknown = Reflect.get(comm, key);
      if (typeof member !== 'function' || key in Object.prototype) return member;
      return () => this.#unsupported(`comm.${String(key)}()`, 'only operators can be');
    };
    const blank = Object.create(Object.getPrototypeOf(comm) as object) as Communicator;
    return new Proxy<Communicator>(blank, { get });
  }

  collective(
    call: Prepared,
    input: TypedArray,
    output: TypedArray,
    options: CallOptions,
  ): undefined {
    this.inTurn(call, () => input, output, options);
  }

  thenFill(
    call: Prepared,
    input: TypedArray,
    output: TypedArray,
    element: Uint8Array,
    options: CallOptions,
  ): undefined {
    const filled = Buffer.alloc(output.byteLength, element);
    this.inTurn(call, () => input, output, options, [copyStage([output], 'out of', filled)]);
  }

  inTurn(
    call: Prepared,
    begin: Begin,
    output: TypedArray,
    options: CallOptions,
    afterwards: readonly Stage[] = [],
  ): undefined {
    const { shape, program } = this.#planOf(call);
    const stages: Stage[] = [];
    // A snapshot is made at each replay.
    const input = begin((array) => {
      const copy = new Uint8Array(array.byteLength);
      stages.push(copyStage([array], 'into', copy));
      return copy;
    });
    stages.push({ program, buffers: [input, output] }, ...afterwards);
    const signature = call.signature(options.label);
    const arrays = stages.flatMap(({ buffers }) => buffers);
    this.#admit(shape.operator, arrays, options);
    this.operations.collectives.push({ signature, shape, input, output, stages });
    this.operations.gaps.push([]);
  }

  inPhases({ fields: { operator, counts } }: Signature): never {
    const why =
      counts === 'left out'
        ? 'the size of its result is known only when it runs. Give it all its counts, on every rank'
        : 'it takes more than one program on fixed arrays. Call it outside the graph';
    return this.#unsupported(String(operator), why);
  }

  transfer(call: Prepared, data: TypedArray, options: CallOptions): undefined {
    const { operator, root: peer } = this.#planOf(call).shape;
    this.#admit(operator, [data], options);
    const { count, dtype, label } = call.signature(options.label).fields;
    const what = `${count} ${dtype}${label === undefined ? '' : ` labelled ${JSON.stringify(label)}`}`;
    this.operations.gaps.at(-1)!.push({ sends: operator === 'send', peer: peer!, what, data });
  }

  refuse(reason: string): void {
    this.refusal ??= new HcclError('HCCL_E_PARA', reason);
  }

  /** Later calls on the stand-in are refused. */
  end(): void {
    this.#ended = true;
  }

  #planOf(call: Prepared | CachedPlan): CachedPlan {
    return 'program' in call ? call : this.#unsupported('This call', 'it is not a plain program');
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
    this.refusal ??= error;
    throw error;
  }
}
