import type { Pending, Phase, Signature, TypedArray } from '@hcomm/plugin-api';
import { overlap } from '../entry/arrays.js';
import { UNPACKED_BYTES } from '../entry/buckets.js';
import type { Context } from '../entry/context.js';
import type { CallOptions } from '../entry/options.js';
import type { Prepared } from '../entry/prepared.js';
import { launchOptionsOf, LaunchRunner } from '../entry/runner.js';
import { STREAMED_BYTES } from '../executor/execute.js';
import { Copies, type Mirror } from './mirrors.js';
import { Stream } from './stream.js';

/** What a call does with its mirrors. */
export interface Accesses {
  readonly reads: readonly Mirror[];
  readonly writes: readonly Mirror[];
  /** The same as `writes`, once the phases have ended and the result's length is known. */
  finalWrites(): readonly Mirror[];
}

/**
 * Runs an operator on mirrors, with the copies that fill and empty them. It holds the operator's
 * launches back until `launch`, so that the call can still be refused for its device arrays.
 */
export class DeviceRunner extends LaunchRunner {
  readonly #copies = new Copies();
  readonly #held: ((accesses: Accesses) => void)[] = [];

  constructor(
    private readonly context: Context,
    /** The call is one on a list, whose large arrays only its phases touch. */
    private readonly bucketed: boolean,
  ) {
    super(context.launcher, 'device');
  }

  override collective(
    call: Prepared,
    input: TypedArray,
    output: TypedArray,
    options: CallOptions,
  ): Pending {
    return this.#collective(
      call.signature(options.label),
      [call.phase(input, output)].values(),
      options,
      true,
    );
  }

  override inPhases(
    signature: Signature,
    phases: Iterator<Phase, unknown>,
    options: CallOptions,
  ): Pending {
    return this.#collective(signature, phases, options, this.bucketed);
  }

  override transfer(call: Prepared, data: TypedArray, options: CallOptions): Pending {
    return this.#hold(({ reads, writes }) => {
      const [read, written] = [reads, writes].map((all) => all.filter(({ host }) => host === data));
      const { launcher, runner } = this.context;
      if (read.length > 0) {
        const ready = this.#copies.ofMirrors('read', read);
        const signature = call.signature(options.label);
        return launcher.sendWhen!(
          ready,
          signature,
          call.executable,
          data,
          launchOptionsOf(options),
        );
      }
      const pending = runner.transfer(call, data, options, false);
      const promise = async (): Promise<void> => {
        await pending?.promise();
        await this.#copies.ofMirrors('write', written);
      };
      return { promise, setAwaited: (awaited) => pending?.setAwaited?.(awaited) };
    });
  }

  launch(accesses: Accesses): void {
    for (const start of this.#held) start(accesses);
  }

  #collective(
    signature: Signature,
    phases: Iterator<Phase, unknown>,
    options: CallOptions,
    onlyPhasesTouch: boolean,
  ): Pending {
    const how = launchOptionsOf(options);
    return this.#hold((accesses) => {
      const all = this.#withCopies(phases, accesses, onlyPhasesTouch);
      return this.context.launcher.collectiveInAsyncPhases!(signature, all, how);
    });
  }

  #hold(start: (accesses: Accesses) => Omit<Pending, 'wait'>): Pending {
    let started: Omit<Pending, 'wait'>;
    this.#held.push((accesses) => (started = start(accesses)));
    return {
      // A call that fails must not leave an upload behind, into memory that its owner then reuses.
      promise: () => started.promise().finally(() => this.#copies.idle()),
      setAwaited: (awaited) => started.setAwaited?.(awaited),
      wait: () => undefined,
    };
  }

  /**
   * A large mirror that only phases touch is waited for by its own phase, and uploaded right after
   * it, so that copies overlap with the other phases. All others move together, first and last.
   */
  *#withCopies(
    phases: Iterator<Phase, unknown>,
    accesses: Accesses,
    onlyPhasesTouch: boolean,
  ): Generator<Phase | Promise<unknown>, void> {
    const { reads, writes } = accesses;
    const copies = this.#copies;
    const isLate = ({ host }: Mirror): boolean =>
      onlyPhasesTouch && host.byteLength >= UNPACKED_BYTES;
    const early = copies.ofMirrors(
      'read',
      reads.filter((mirror) => !isLate(mirror)),
    );
    const readbacks = new Map<Mirror, Promise<unknown>>();
    const [lateReads, lateWrites] = [reads.filter(isLate), writes.filter(isLate)];
    for (const mirror of lateReads.filter(({ host }) => host.byteLength <= STREAMED_BYTES)) {
      readbacks.set(mirror, copies.ofMirrors('read', [mirror]));
    }
    yield early;
    const uploads: Promise<unknown>[] = [];
    const streamed = new Set<Mirror>();
    for (let next = phases.next(); !next.done; next = phases.next()) {
      const phase = next.value;
      const stream = this.#streamOf(phase, [...lateReads, ...lateWrites]);
      const touches = ({ host }: Mirror): boolean =>
        overlap(host, phase.input) || overlap(host, phase.output);
      if (stream) {
        writes.filter(touches).forEach((mirror) => streamed.add(mirror));
        yield* stream.phases(this.context.launcher, copies);
        continue;
      }
      for (const mirror of lateReads.filter(touches)) {
        yield readbacks.get(mirror) ?? copies.ofMirrors('read', [mirror]);
      }
      yield phase;
      uploads.push(copies.ofMirrors('write', lateWrites.filter(touches)));
    }
    const rest = accesses
      .finalWrites()
      .filter((mirror) => !isLate(mirror) && !streamed.has(mirror));
    yield Promise.all([...uploads, copies.ofMirrors('write', rest)]);
  }

  /** For a large phase whose arrays are all on devices. Their mirrors then stay untouched. */
  #streamOf({ executable, input, output }: Phase, mirrors: readonly Mirror[]): Stream | undefined {
    const program = this.context.plans.windowed.get(executable);
    if (!program || Math.max(input.byteLength, output.byteLength) <= STREAMED_BYTES)
      return undefined;
    const arrays = [input, output].map((array) => mirrors.find(({ host }) => host === array));
    const allFound = [input, output].every((array, i) => arrays[i] || array.length === 0);
    return allFound && Stream.suits(program) ? new Stream(program, arrays) : undefined;
  }
}
