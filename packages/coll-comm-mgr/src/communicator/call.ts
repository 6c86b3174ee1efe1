import type { Fault } from '@hcomm/base-comm/internal';
import { HcclError, type LaunchOptions, type Pending, type Signature } from '@hcomm/plugin-api';
import { duration } from '../common/phrases.js';
import { after } from '../common/timers.js';
import type { Subject, Trouble } from '../dfx/report.js';
import type { CallSignals } from './call-signals.js';

/** What a call needs from its communicator. */
export interface CallHost {
  readonly execTimeoutMs: number;
  readonly warnAfterMs: number;
  /** Calls that have not ended. The communicator ends them when it fails. */
  readonly pending: Set<Call>;
  readonly signals: CallSignals;
  /** Blocks until something may have happened. */
  block(milliseconds: number): void;
  /** Asks the control thread what is wrong. */
  explain(trouble: Trouble): void;
  /** Fails the communicator with an error of this rank's own making. */
  giveUp(error: HcclError): void;
  abort(reason: unknown): void;
  /** A transfer has lasted long enough for other ranks to hear of it, or has ended after that. */
  publishTransfers(): void;
  noteDelivered(error: HcclError): void;
}

/** A blocked thread comes up for air this often, so that a worker can be terminated. */
export const LONGEST_BLOCK_MS = 100;
const PUBLISH_AFTER_MS = 200;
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
  /** Other ranks have been told that this transfer waits. */
  published = false;
  readonly #began: number;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;
  #warnAfterMs: number;
  #troubledAt: number | undefined;
  #error: HcclError | undefined;
  #timer: NodeJS.Timeout | undefined;
  #settlePromise: (() => void) | undefined;

  constructor(
    private readonly host: CallHost,
    readonly subject: Subject,
    private readonly signature: Signature,
    { timeoutMs, signal }: LaunchOptions,
    alreadyWaitedMs = 0,
  ) {
    this.#began = performance.now() - alreadyWaitedMs;
    this.#timeoutMs = timeoutMs ?? host.execTimeoutMs;
    this.#warnAfterMs = timeoutMs === Infinity ? Infinity : host.warnAfterMs;
    this.#signal = signal;
    if (signal) host.signals.add(signal);
    host.pending.add(this);
  }

  promise(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#settlePromise = () => (this.#error ? reject(this.#deliver(this.#error)) : resolve());
      if (this.settled) this.#settlePromise();
      else this.#watchClock();
    });
  }

  wait(): void {
    while (!this.settled) {
      const longest = this.#troubledAt === undefined ? LONGEST_BLOCK_MS : VERDICT_POLL_MS;
      const nextMs = this.#checkClock();
      if (!this.settled) this.host.block(Math.min(longest, nextMs));
    }
    if (this.#error) throw this.#deliver(this.#error);
  }

  settle(error?: HcclError): void {
    if (this.settled) return;
    this.settled = true;
    this.#error = error;
    clearTimeout(this.#timer);
    if (this.#signal) this.host.signals.remove(this.#signal);
    this.host.pending.delete(this);
    if (this.published) this.host.publishTransfers();
    this.#settlePromise?.();
  }

  publish(): void {
    if (this.settled) return;
    this.published = true;
    this.host.publishTransfers();
  }

  /** Acts on the end of a launch. True if the call's messages have all moved. */
  launchEnded(fault: Fault | undefined): boolean {
    const { subject, host } = this;
    if (!fault) return true;
    if (fault.kind === 'mismatch') {
      this.troubled({ kind: 'mismatch', subject, fault, hash: this.signature.hash });
    } else if (fault.kind === 'closed') {
      this.troubled({ kind: 'closed', subject, peer: fault.peer });
    } else if (fault.kind === 'microcode') {
      const { operator } = this.signature.fields;
      const message = `${operator}: its microcode failed: ${fault.problem}. Check its arguments and the lengths of its arrays.`;
      host.giveUp(new HcclError('HCCL_E_PARA', message));
    } else if (fault.kind === 'aborted') {
      this.troubled(undefined);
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
  troubled(trouble: Trouble | undefined): void {
    if (this.settled) return;
    if (trouble) this.host.explain(trouble);
    this.#troubledAt ??= performance.now();
    if (this.#timer) this.#watchClock();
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
    const now = performance.now();
    const waitedMs = now - this.#began;
    if (this.#troubledAt === undefined && waitedMs >= this.#timeoutMs) {
      this.troubled({ kind: 'overdue', subject, waitedMs: this.#timeoutMs });
    }
    if (this.#troubledAt !== undefined) {
      const leftMs = this.#troubledAt + VERDICT_MS - now;
      const message = `A call failed, and no cause was found within ${duration(VERDICT_MS)}.`;
      if (leftMs <= 0) host.giveUp(new HcclError('HCCL_E_INTERNAL', message));
      return leftMs;
    }
    if (waitedMs >= this.#warnAfterMs) {
      host.explain({ kind: 'warning', subject, waitedMs: this.#warnAfterMs });
      this.#warnAfterMs = Infinity;
    }
    const publishAfterMs = Math.min(PUBLISH_AFTER_MS, this.#timeoutMs / 2);
    const unpublished = typeof subject !== 'number' && !this.published;
    if (unpublished && waitedMs >= publishAfterMs) this.publish();
    const publishAt = unpublished && !this.published ? publishAfterMs : Infinity;
    return Math.min(this.#timeoutMs, this.#warnAfterMs, publishAt) - waitedMs;
  }
}
