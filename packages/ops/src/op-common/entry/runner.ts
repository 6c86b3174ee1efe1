import {
  bytesOf,
  type Launcher,
  type LaunchOptions,
  type Pending,
  type Phase,
  type Signature,
  type TypedArray,
} from '@hcomm/plugin-api';
import type { CallOptions } from './options.js';
import type { Prepared } from './prepared.js';

/** Gives a call's input when its turn has come, for earlier calls may write the arrays till then. */
export type Begin = (snapshot: (array: TypedArray) => TypedArray) => TypedArray;

/** A call that has not ended, or nothing. */
type Started = Pending | undefined;

/** Takes the calls that have passed their checks: to launch them, or to record them in a graph. */
export interface Runner {
  readonly mode: 'async' | 'sync' | 'recording' | 'device';
  collective(call: Prepared, input: TypedArray, output: TypedArray, options: CallOptions): Started;
  /** For a call that touches arrays before it launches. */
  inTurn(call: Prepared, begin: Begin, output: TypedArray, options: CallOptions): Started;
  /** For a call whose result is `element` throughout, once its program has run. */
  thenFill(
    call: Prepared,
    input: TypedArray,
    output: TypedArray,
    element: Uint8Array,
    options: CallOptions,
  ): Started;
  /** One collective of several launches. */
  inPhases(signature: Signature, phases: Iterator<Phase, unknown>, options: CallOptions): Started;
  /** Without `mayBlock`, even a Sync call only starts. */
  transfer(call: Prepared, data: TypedArray, options: CallOptions, mayBlock: boolean): Started;
  /** Takes the place of a collective that failed its checks. */
  refuse(reason: string): void;
}

export const snapshot = (array: TypedArray): TypedArray => bytesOf(array).slice();

export class LaunchRunner implements Runner {
  readonly #blocking: boolean;

  constructor(
    private readonly launcher: Launcher,
    readonly mode: Exclude<Runner['mode'], 'recording'>,
  ) {
    this.#blocking = mode === 'sync';
  }

  collective(call: Prepared, input: TypedArray, output: TypedArray, options: CallOptions): Started {
    const signature = call.signature(options.label);
    const how = launchOptionsOf(options);
    return this.launcher.collective(signature, call.executable, input, output, how, this.#blocking);
  }

  inTurn(call: Prepared, begin: Begin, output: TypedArray, options: CallOptions): Started {
    const { executable } = call;
    function* phases(): Generator<Phase, void> {
      yield { executable, input: begin(snapshot), output };
    }
    return this.inPhases(call.signature(options.label), phases(), options);
  }

  thenFill(
    call: Prepared,
    input: TypedArray,
    output: TypedArray,
    element: Uint8Array,
    options: CallOptions,
  ): Started {
    const phase = call.phase(input, output);
    function* phases(): Generator<Phase, void> {
      yield phase;
      const { buffer, byteOffset, length } = bytesOf(output);
      Buffer.from(buffer, byteOffset, length).fill(element);
    }
    return this.inPhases(call.signature(options.label), phases(), options);
  }

  inPhases(signature: Signature, phases: Iterator<Phase, unknown>, options: CallOptions): Started {
    const how = launchOptionsOf(options);
    return this.launcher.collectiveInPhases(signature, phases, how, this.#blocking);
  }

  transfer(call: Prepared, data: TypedArray, options: CallOptions, mayBlock: boolean): Started {
    const signature = call.signature(options.label);
    const how = launchOptionsOf(options);
    return this.launcher.transfer(
      signature,
      call.executable,
      data,
      how,
      mayBlock && this.#blocking,
    );
  }

  refuse(reason: string): void {
    this.launcher.refuse(reason);
  }
}

let last: LaunchOptions = { timeoutMs: undefined, signal: undefined, engine: undefined };

/**
 * A copy of one shape, since V8 compiles the launcher again for each new shape that it meets. No
 * copy is ever changed, so calls with equal options share one.
 */
export function launchOptionsOf({ timeoutMs, signal, engine }: LaunchOptions): LaunchOptions {
  const same = timeoutMs === last.timeoutMs && signal === last.signal && engine === last.engine;
  return same ? last : (last = { timeoutMs, signal, engine });
}
