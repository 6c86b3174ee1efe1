import type { Fault, Launch } from '@hcomm/base-comm/internal';
import type { HcclError, Payload, Tag, WaitOptions } from '@hcomm/plugin-api';
import { whenSettled } from '../communicator/collectives.js';
import { frameOf, HEAD_BYTES, KIND } from './frames.js';
import { errorAbout, type Wait, type Waits } from './wait.js';
import type { Wire } from './wire.js';

const MOST_CREDIT = 2 ** 20;
const MOST_CREDIT_OF_ALL = 256 * 2 ** 20;
/** A message on credit waits this long for room in its channel, and then goes on from a copy. */
const LINGER: WaitOptions = { timeoutMs: 200 };

/** How many bytes one rank may have unreceived at another. */
export const creditLimit = (size: number): number =>
  Math.min(MOST_CREDIT, MOST_CREDIT_OF_ALL / size);
/** Credit goes back in batches of this share of the limit. A sender starts with as much more. */
export const CREDIT_BATCH = 1 / 4;

export function costOf(tag: Tag, { body, attachments }: Payload): number {
  let bytes = body.length + (typeof tag === 'string' ? 2 * tag.length : 0);
  for (const { length } of attachments) bytes += length;
  return Math.max(bytes, HEAD_BYTES);
}

interface Send {
  /** That of its envelope, if it has one. */
  readonly number: number;
  readonly tag: Tag;
  readonly payload: Payload;
  readonly cost: number;
  readonly wait: Wait;
  /** Once its payload has begun to leave. */
  launches: readonly Launch[] | undefined;
}

/** This rank's messages to one peer. */
export class Outbox {
  /** Sends that have ended for their callers, but have not left yet. */
  readonly backlog = new Set<Send>();
  onFlushed: (() => void) | undefined;
  /** Those of which only the envelope has left, by its number. */
  readonly #held = new Map<number, Send>();
  readonly #limit: number;
  #credit: number;
  #envelopes = 0;

  constructor(
    private readonly waits: Waits,
    private readonly rank: number,
    private readonly wire: Wire,
    private readonly onFault: (fault: Fault) => void,
  ) {
    this.#limit = creditLimit(waits.host.directory.size);
    this.#credit = this.#limit * (1 + CREDIT_BATCH);
  }

  get awaitsAnswer(): boolean {
    return this.#held.size > 0;
  }

  send(tag: Tag, payload: Payload, options: WaitOptions): Wait | undefined {
    const cost = costOf(tag, payload);
    if (!this.#spend(cost)) {
      const send = this.#start(++this.#envelopes, tag, payload, cost, options);
      this.#held.set(send.number, send);
      this.tell(KIND.envelope, send.number, tag);
      return send.wait;
    }
    const launches = this.wire.write(frameOf(KIND.message, 0, tag, payload));
    if (launches.length === 0) return undefined;
    const send = this.#start(0, tag, payload, cost, LINGER);
    this.#follow(send, launches);
    return send.wait;
  }

  /** Writes a frame without a payload. */
  tell(kind: number, number: number, tag?: Tag): void {
    const last = this.wire.write(frameOf(kind, number, tag)).at(-1);
    if (last) whenSettled(last, () => last.fault && this.onFault(last.fault));
  }

  onRequest(number: number): void {
    const send = this.#held.get(number);
    if (send) this.#release(send, KIND.requested);
  }

  onCredit(amount: number): void {
    this.#credit += amount;
    for (const send of this.#held.values()) {
      if (this.#credit < HEAD_BYTES) return;
      if (!this.#spend(send.cost)) continue;
      this.#release(send, KIND.credited);
    }
  }

  clear(): void {
    this.#held.clear();
    this.onFlushed?.();
  }

  #spend(cost: number): boolean {
    if (cost > Math.min(this.#credit, this.#limit)) return false;
    this.#credit -= cost;
    return true;
  }

  #start(number: number, tag: Tag, payload: Payload, cost: number, options: WaitOptions): Send {
    const { waits, rank } = this;
    const describe = (): string =>
      `for ${waits.host.directory.describe(rank)} to receive a message of ${cost} bytes with the tag ${JSON.stringify(tag)}`;
    const giveUp = (error: HcclError): void => this.#giveUp(send, error);
    const wait = waits.start({ call: 'sendObject', rank, describe, giveUp }, options);
    const send: Send = { number, tag, payload, cost, wait, launches: undefined };
    return send;
  }

  #release(send: Send, kind: number): void {
    const { number, tag, payload, cost } = send;
    if (costOf(tag, payload) !== cost) {
      if (kind === KIND.credited) this.#credit += cost;
      const message =
        'sendObject: an array was detached while its message waited. Leave arrays alone until the promise settles.';
      return this.#giveUp(send, errorAbout(this.waits.host, 'HCCL_E_PARA', undefined, message));
    }
    this.#held.delete(number);
    this.#follow(send, this.wire.write(frameOf(kind, number, 0, payload)), kind === KIND.credited);
  }

  #follow(send: Send, launches: readonly Launch[], onCredit = true): void {
    const last = launches.at(-1);
    if (!last) return send.wait.settle();
    send.launches = launches;
    whenSettled(last, () => {
      // After a fault it waits to hear why: the peer has left, or the communicator has failed.
      if (last.fault) this.onFault(last.fault);
      else send.wait.settle();
      if (last.fault?.kind === 'aborted') return;
      if (this.backlog.delete(send) && this.backlog.size === 0) this.onFlushed?.();
    });
    // Whatever held up the one before holds up this one too.
    if (onCredit && this.backlog.size > 0 && !last.settled) this.#goOnFromCopy(send);
  }

  #giveUp(send: Send, error: HcclError): void {
    if (send.launches?.at(-1)!.settled === false) return this.#goOnFromCopy(send);
    if (this.#held.delete(send.number)) this.tell(KIND.withdrawal, send.number);
    // One on credit whose channel has ended has no deadline of the caller's. It waits for the reason.
    if (send.number > 0) send.wait.settle(error);
  }

  /** What has begun to leave cannot be taken back, so the send succeeds. */
  #goOnFromCopy(send: Send): void {
    const { host } = this.waits;
    try {
      if (send.payload.attachments.length > 0) for (const each of send.launches!) each.copyInputs();
    } catch (cause) {
      return host.giveUp(errorAbout(host, 'HCCL_E_MEMORY', undefined, (cause as Error).message));
    }
    this.backlog.add(send);
    send.wait.settle();
  }
}
