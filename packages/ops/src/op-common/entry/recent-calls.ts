import type {
  Executable,
  Launcher,
  LaunchOptions,
  Pending,
  Signature,
  TypedArray,
} from '@hcomm/plugin-api';
import type { CallOptions } from './options.js';
import type { Prepared } from './prepared.js';
import { launchOptionsOf } from './runner.js';

const KEPT = 4;
/** Beside more data than this, checking the arguments costs nothing to speak of. */
const MOST_BYTES = 2 ** 20;

/** A call that passed its checks, with what they led to. */
class RecentCall {
  entry: object | undefined;
  data!: TypedArray;
  dataLength = 0;
  /** Keys and values in turn. */
  readonly options: unknown[] = [];
  optionsLength = 0;
  prepared!: Prepared;
  executable!: Executable;
  /** These two are set by the first repetition, which most calls never have. */
  signature: Signature | undefined;
  launchOptions!: LaunchOptions;
  input!: TypedArray;
  output!: TypedArray;
  outputLength = 0;
  result: unknown;
  /** Resolving a promise with an array looks for `then` on it, which costs as much as the call. */
  resolved: Promise<unknown> | undefined;

  /** A length changes when its array is detached or resized. */
  matches(options: Record<string, unknown>): boolean {
    const known = this.options;
    let at = 0;
    for (const key in options) {
      if (key !== known[at++] || options[key] !== known[at++]) return false;
    }
    return (
      at === this.optionsLength &&
      this.data.length === this.dataLength &&
      this.output.length === this.outputLength
    );
  }

  repeat(launcher: Launcher, options: CallOptions, blocking: boolean): Pending | undefined {
    if (blocking) launcher.checkBlocking();
    if (this.signature === undefined) {
      this.signature = this.prepared.signature(options.label);
      this.launchOptions = launchOptionsOf(options);
    }
    const { signature, executable, input, output, launchOptions } = this;
    return launcher.collective(signature, executable, input, output, launchOptions, blocking);
  }

  clear(): void {
    this.entry = this.result = this.resolved = undefined;
    this.data = this.input = this.output = this.launchOptions = undefined!;
    this.options.fill(undefined);
  }
}

/** The getters of a class would not show among its keys. */
const isPlain = (options: object | null): options is Record<string, unknown> =>
  options?.constructor === Object;

/**
 * Loops make the same small calls on the same arrays, and those need not be checked again. The
 * arrays are held only until a turn of the event loop in which no call was repeated.
 */
export class RecentCalls {
  readonly #calls = Array.from({ length: KEPT }, () => new RecentCall());
  #next = 0;
  #holding = false;
  #repeated = false;

  find(entry: object, data: unknown, options: object): RecentCall | undefined {
    const calls = this.#calls;
    for (let i = 0; i < KEPT; i++) {
      const call = calls[i];
      if (call.data !== data || call.entry !== entry) continue;
      if (!isPlain(options) || !call.matches(options)) continue;
      this.#repeated = true;
      return call;
    }
    return undefined;
  }

  /** For a call whose arguments alone decide its launch and its result. */
  add(
    entry: object,
    data: TypedArray,
    options: CallOptions,
    prepared: Prepared,
    input: TypedArray,
    output: TypedArray,
    result: TypedArray,
  ): void {
    if (output.length * output.BYTES_PER_ELEMENT > MOST_BYTES || !isPlain(options)) return;
    if (data.length === 0) return;
    const call = this.#calls[(this.#next = (this.#next + 1) % KEPT)];
    let at = 0;
    for (const key in options) {
      call.options[at++] = key;
      call.options[at++] = options[key];
    }
    call.optionsLength = at;
    call.entry = entry;
    call.data = data;
    call.dataLength = data.length;
    call.prepared = prepared;
    call.executable = prepared.executable;
    call.input = input;
    call.output = output;
    call.outputLength = output.length;
    call.result = result;
    call.signature = call.resolved = undefined;
    if (!this.#holding) setImmediate(this.#afterTurn).unref();
    this.#holding = true;
  }

  clear(): void {
    for (const call of this.#calls) call.clear();
  }

  readonly #afterTurn = (): void => {
    this.#holding = this.#repeated;
    this.#repeated = false;
    if (this.#holding) setImmediate(this.#afterTurn).unref();
    else this.clear();
  };
}
