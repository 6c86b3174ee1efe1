import type { Fault } from '@hcomm/base-comm/internal';
import { HcclError, type LaunchOptions, type Pending, type Signature } from '@hcomm/plugin-api';
import { runningMs } from '../common/clock.js';
import { duration } from '../common/phrases.js';
import { after } from '../common/timers.js';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { Symptom } from '../dfx/report.js';
import type { Subject } from '../dfx/waits.js';
import type { CallSignals } from './call-signals.js';
import type { PendingCalls } from './pending-calls.js';

/** What a call needs from its communicator. */
export interface CallHost {
  readonly execTimeoutMs: number;
  readonly warnAfterMs: number;
  /** Calls that have not ended. The communicator ends them when it fails. */
  readonly pending: PendingCalls;
  readonly recorder: FlightRecorder;
  readonly signals: CallSignals;
  /** Blocks until something may have happened. */
  block(milliseconds: number): void;
  /** Ends the calls that the background thread has finished. */
  collect(): void;
  /** Asks the control thread what is wrong. */
  explain(symptom: Symptom): void;
  /** Fails the communicator with an error of this rank's own making. */
  giveUp(error: HcclError): void;
  abort(reason: unknown): void;
  noteDelivered(error: HcclError): void;
}

/** The longest single blocking wait, so that a worker can be terminated. */
export const LONGEST_BLOCK_MS = 100;
/** A deadline that passed while JavaScript was busy leaves this long to take in what has arrived. */
const CATCH_UP_MS = 100;
const ON_TIME_MS = 20;
/** Every diagnosis ends well before this. */
const VERDICT_MS = 30_000;
const VERDICT_POLL_MS = 2;

const LOCAL_FAULTS = {
  shortArray: ['HCCL_E_PARA', 'An array was detached or shrunk while its call was running.'],
  lostArray: [
    'HCCL_E_PARA',
    "The result's array was detached or shrunk while its call was running.",
  ],
  noMemory: ['HCCL_E_OOM', 'There is no memory for scratch. Lower HCCL_BUFFSIZE.'],
  refused: ['HCCL_E_PARA', 'A program accessed memory that its peer has not exposed.'],
} as const;

/** A call that did not end at once: its deadline, its signal and its outcome. */
export class Call implements Pending {
  settled = false;
  /** The program waits for it. */
  awaited = false;
  onSettled: (() => void) | undefined;
  readonly #began: number;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;
  #returned = false;
  #catchUpMs = 0;
  #warnAfterMs: number;
  #symptomAt: number | undefined;
  #error: HcclError | undefined;
  #timer: NodeJS.Timeout | undefined;
  #settlePromise: (() => void) | undefined;

  constructor(
    private readonly host: CallHost,
    readonly subject: Subject,
    readonly signature: Signature,
    { timeoutMs, signal }: LaunchOptions,
  ) {
    this.#began = runningMs();
    this.#timeoutMs = timeoutMs ?? host.execTimeoutMs;
    this.#warnAfterMs = timeoutMs === Infinity ? Infinity : host.warnAfterMs;
    this.#signal = signal;
    if (signal) host.signals.add(signal);
    host.pending.add(this);
  }

  promise(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#settlePromise = () => (this.#error ? reject(this.#deliver(this.#error)) : resolve());
      this.setAwaited(true);
      if (this.#returned) this.#settlePromise();
      else this.#watchClock();
    });
  }

  wait(): void {
    this.setAwaited(true);
    while (!this.#returned) {
      const longest = this.#symptomAt === undefined ? LONGEST_BLOCK_MS : VERDICT_POLL_MS;
      const nextMs = this.#checkClock();
      if (!this.#returned) this.host.block(Math.min(longest, nextMs));
    }
    if (this.#error) throw this.#deliver(this.#error);
  }

  setAwaited(awaited: boolean): void {
    if (awaited === this.awaited || (awaited && this.settled)) return;
    this.awaited = awaited;
    this.host.recorder.waits.countAwaited(this.subject, awaited ? 1 : -1);
  }

  settle(error?: HcclError): void {
    if (this.settled) return;
    this.settled = true;
    clearTimeout(this.#timer);
    this.host.pending.delete(this);
    this.#return(error);
    this.onSettled?.();
  }

  /** Succeeds for its caller. It stays pending, with its deadline. */
  returnEarly(): void {
    this.#return(undefined);
    this.#watchClock();
  }

  /** Acts on the end of a launch. True if the call has nothing more to wait for. */
  launchEnded(fault: Fault | undefined): boolean {
    const { subject, host } = this;
    if (!fault) return true;
    if (fault.kind === 'mismatch') {
      this.awaitVerdict({ kind: 'mismatch', subject, fault, hash: this.signature.hash });
    } else if (fault.kind === 'closed') {
      // The peer may have heard the verdict on this call first.
      if (this.#symptomAt !== undefined && this.#returned) return false;
      // `destroy()` reports the loss, and other peers may still take their sends.
      if (this.#returned && host.recorder.waits.closing) return true;
      this.awaitVerdict({ kind: 'closed', subject, peer: fault.peer });
    } else if (fault.kind === 'microcode') {
      const { operator } = this.signature.fields;
      const message = `${operator}: its microcode failed: ${fault.problem}. Check its arguments and the lengths of its arrays.`;
      host.giveUp(new HcclError('HCCL_E_PARA', message));
    } else if (fault.kind === 'aborted') {
      this.awaitVerdict(undefined);
    } else {
      const [code, problem] = LOCAL_FAULTS[fault.kind];
      const advice = fault.kind.endsWith('Array')
        ? ' Leave arrays alone until the promise settles.'
        : '';
      const error = new HcclError(code, problem + advice);
      if (fault.kind === 'lostArray') this.settle(error);
      else host.giveUp(error);
    }
    return fault.kind === 'lostArray';
  }

  /** From now on it waits for the communicator's failure, which the control thread explains. */
  awaitVerdict(symptom: Symptom | undefined): void {
    if (this.settled) return;
    if (symptom) this.host.explain(symptom);
    this.#symptomAt ??= runningMs();
    if (this.#timer) this.#watchClock();
  }

  #return(error: HcclError | undefined): void {
    this.setAwaited(false);
    if (this.#returned) return;
    this.#returned = true;
    this.#error = error;
    if (this.#signal) this.host.signals.remove(this.#signal);
    this.#settlePromise?.();
  }

  #deliver(error: HcclError): HcclError {
    this.host.noteDelivered(error);
    return error;
  }

  #watchClock(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const nextMs = this.#checkClock();
    if (!this.settled) this.#timer = after(nextMs, () => this.#watchClock());
  }

  /** Does what is due, and returns the time until more is. */
  #checkClock(): number {
    const { host, subject } = this;
    const now = runningMs();
    const waitedMs = now - this.#began;
    // A failed launch brings its call here from within `collect`, and thousands may fail at once.
    const isDue = waitedMs >= Math.min(this.#timeoutMs, this.#warnAfterMs);
    if (isDue && this.#symptomAt === undefined) host.collect();
    if (this.settled) return 0;
    const overdueMs = waitedMs - this.#timeoutMs;
    if (overdueMs > ON_TIME_MS) this.#catchUpMs ||= overdueMs + CATCH_UP_MS;
    if (this.#symptomAt === undefined && overdueMs >= this.#catchUpMs) {
      this.awaitVerdict({ kind: 'overdue', subject, waitedMs: this.#timeoutMs });
    }
    if (this.#symptomAt !== undefined) {
      const leftMs = this.#symptomAt + VERDICT_MS - now;
      const message = `A call failed, and no cause was found within ${duration(VERDICT_MS)}.`;
      if (leftMs <= 0) host.giveUp(new HcclError('HCCL_E_INTERNAL', message));
      return leftMs;
    }
    if (waitedMs >= this.#warnAfterMs) {
      host.explain({ kind: 'warning', subject, waitedMs: this.#warnAfterMs });
      this.#warnAfterMs = Infinity;
    }
    return Math.min(this.#timeoutMs + this.#catchUpMs, this.#warnAfterMs) - waitedMs;
  }
}
