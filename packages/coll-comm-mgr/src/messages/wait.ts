import { HcclError, type Pending, type WaitOptions } from '@hcomm/plugin-api';
import { runningMs } from '../common/clock.js';
import { duration } from '../common/phrases.js';
import { after } from '../common/timers.js';
import { abortedWait } from '../common/cancellable.js';
import type { MessageHost } from './host.js';

/** A blocked thread hears of new senders only between its waits. */
const LONGEST_BLOCK_MS = 10;

/** What a call waits for. */
export interface Goal {
  readonly call: string;
  /** The peer, if it names one. */
  readonly rank: number | undefined;
  /** Ends the sentence "It has waited 5 s". */
  describe(): string;
  /** Its time is up or its signal has fired. */
  giveUp(error: HcclError): void;
}

/** The sends and receives of messages that have not ended. */
export class Waits {
  readonly all = new Set<Wait>();
  warned = false;
  /** One listener serves a signal, since Node warns of more than ten. */
  readonly #bySignal = new WeakMap<AbortSignal, Set<Wait>>();

  constructor(
    readonly host: MessageHost,
    /** Does what timers would, while the thread is blocked. */
    readonly poll: () => void,
  ) {}

  start(goal: Goal, { timeoutMs, signal }: WaitOptions): Wait {
    const wait = new Wait(this, goal, timeoutMs, signal && this.#following(signal));
    this.all.add(wait);
    return wait;
  }

  #following(signal: AbortSignal): Set<Wait> {
    const known = this.#bySignal.get(signal);
    if (known) return known;
    const waits = new Set<Wait>();
    this.#bySignal.set(signal, waits);
    signal.addEventListener(
      'abort',
      () => {
        for (const { goal } of waits) goal.giveUp(abortedWait(goal.call, signal));
      },
      { once: true },
    );
    return waits;
  }
}

/** A send or a receive that did not end at once. Unlike a `Call`, it fails alone. */
export class Wait implements Pending {
  settled = false;
  readonly #began = runningMs();
  #error: HcclError | undefined;
  #timer: NodeJS.Timeout | undefined;
  #onSettled: (() => void) | undefined;

  constructor(
    private readonly waits: Waits,
    readonly goal: Goal,
    private readonly timeoutMs: number | undefined,
    private readonly ofSignal: Set<Wait> | undefined,
  ) {
    ofSignal?.add(this);
  }

  get succeeded(): boolean {
    return this.settled && !this.#error;
  }

  promise(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#onSettled = () => (this.#error ? reject(this.#deliver(this.#error)) : resolve());
      if (this.settled) this.#onSettled();
      else this.#watchClock();
    });
  }

  wait(): void {
    while (!this.settled) {
      const nextMs = this.#checkClock();
      if (!this.settled) this.waits.host.block(Math.min(nextMs, LONGEST_BLOCK_MS));
      this.waits.poll();
    }
    if (this.#error) throw this.#deliver(this.#error);
  }

  settle(error?: HcclError): void {
    if (this.settled) return;
    this.settled = true;
    this.#error = error;
    clearTimeout(this.#timer);
    this.waits.all.delete(this);
    this.ofSignal?.delete(this);
    this.#onSettled?.();
  }

  #deliver(error: HcclError): HcclError {
    this.waits.host.noteDelivered(error);
    return error;
  }

  /** Its timer also keeps the process alive. */
  #watchClock(): void {
    const nextMs = this.#checkClock();
    if (!this.settled) this.#timer = after(nextMs, () => this.#watchClock());
  }

  /** Does what is due, and returns the time until more is. */
  #checkClock(): number {
    const { waits, goal } = this;
    const { host } = waits;
    const limitMs = this.timeoutMs ?? host.execTimeoutMs;
    const warnMs = this.timeoutMs !== undefined || waits.warned ? Infinity : host.warnAfterMs;
    const waitedMs = runningMs() - this.#began;
    if (waitedMs < Math.min(limitMs, warnMs)) return Math.min(limitMs, warnMs) - waitedMs;
    host.collect();
    if (this.settled) return 0;
    const remedy =
      this.timeoutMs === undefined ? ' If that is expected, pass timeoutMs: Infinity.' : '';
    const message = `${goal.call} has waited ${duration(Math.min(limitMs, warnMs))} ${goal.describe()}.${remedy}`;
    if (limitMs <= warnMs) {
      goal.giveUp(errorAbout(host, 'HCCL_E_TIMEOUT', goal.rank, message));
    } else {
      waits.warned = true;
      host.membership.log('warn', message);
    }
    return LONGEST_BLOCK_MS;
  }
}

/** An error that leaves the communicator usable. */
export function errorAbout(
  { directory }: MessageHost,
  code: HcclError['code'],
  rank: number | undefined,
  message: string,
): HcclError {
  const ranks = rank === undefined ? [] : [rank];
  return new HcclError(code, message, {
    ranks,
    worldRanks: ranks.map((each) => directory.spec.worldRanks[each]),
  });
}
