import type { Fault, InlineBudget } from '@hcomm/base-comm/internal';
import { HcclError } from '@hcomm/plugin-api';
import { ASYNC_BUDGETS } from '../communicator/engine-choice.js';
import { Chain } from './chain.js';
import { type Frame, KIND } from './frames.js';
import { type Inbox, Message, type Sender } from './inbox.js';
import { costOf, CREDIT_BATCH, creditLimit, Outbox } from './outbox.js';
import type { Waits } from './wait.js';
import { ChannelWire, loopback, NO_WAIT, type Wire, type WireEvents } from './wire.js';

export interface PeerEvents {
  /** It has stopped reading, because nothing waits for it any more. */
  onRest(peer: Peer): void;
  /** One of its channels has ended. */
  onClosed(peer: Peer): void;
}

/** The messages to and from one rank, which may be this one. */
export class Peer implements Sender, WireEvents {
  readonly queue = new Chain<Message>();
  readonly outbox: Outbox;
  readonly wire: Wire;
  /** How long a call waits for it on the calling thread. */
  readonly budget: InlineBudget;
  awaitedBy = 0;
  /** It has left, and all that it sent is here. */
  gone = false;
  /** Its messages that lack their payload, by number. */
  readonly #envelopes = new Map<number, Message>();
  #owedCredit = 0;

  constructor(
    readonly rank: number,
    private readonly waits: Waits,
    private readonly inbox: Inbox,
    private readonly events: PeerEvents,
  ) {
    const { host } = waits;
    const { directory } = host;
    const self = directory.spec.rank;
    const isMate = directory.member(rank).thread === directory.member(self).thread;
    this.budget = isMate ? NO_WAIT : ASYNC_BUDGETS.message;
    this.wire = rank === self ? loopback(this) : new ChannelWire(host, rank, this, this.budget);
    this.outbox = new Outbox(waits, rank, this.wire, (fault) => this.onFault(fault));
  }

  get departed(): boolean {
    return this.waits.host.recorder.departed[this.rank] === 1;
  }

  get #isAwaited(): boolean {
    return this.outbox.awaitsAnswer || this.inbox.wants(this);
  }

  /** After the frame that was waited for it rests, so that the next call can read on its own thread. */
  onFrame(frame: Frame): boolean {
    const wasAwaited = this.#isAwaited;
    this.#handle(frame);
    if (!wasAwaited || this.#isAwaited) return true;
    this.events.onRest(this);
    return false;
  }

  onFault({ kind }: Fault): void {
    if (kind === 'closed') this.events.onClosed(this);
    if (kind === 'closed' || kind === 'aborted') return;
    const problem =
      kind === 'shortArray'
        ? 'An array was detached while its message was leaving'
        : `A message failed (${kind})`;
    this.waits.host.giveUp(
      new HcclError('HCCL_E_PARA', `${problem}. Leave arrays alone until the promise settles.`),
    );
  }

  onWanted({ number }: Message): void {
    if (!this.departed) this.outbox.tell(KIND.request, number);
  }

  onReceived({ cost }: Message): void {
    const owed = (this.#owedCredit += cost);
    if (owed < CREDIT_BATCH * creditLimit(this.waits.host.directory.size) || this.departed) return;
    this.#owedCredit = 0;
    this.outbox.tell(KIND.credit, owed);
  }

  /** Its whole messages can still be received. */
  leave(): void {
    this.gone = true;
    this.outbox.clear();
    for (const message of this.#envelopes.values()) this.inbox.drop(message);
    this.#envelopes.clear();
  }

  /** The communicator has ended, and a program may keep it for long. */
  discard(): void {
    this.outbox.clear();
    this.#envelopes.clear();
    while (this.queue.first) this.queue.remove(this.queue.first);
  }

  #handle(frame: Frame): void {
    const { kind, number, tag } = frame;
    if (kind === KIND.request) return this.outbox.onRequest(number);
    if (kind === KIND.credit) return this.outbox.onCredit(number);
    if (kind === KIND.message || kind === KIND.envelope) {
      const message = new Message(this, tag, kind === KIND.message ? frame : undefined, number);
      if (kind === KIND.message) message.cost = costOf(tag, frame);
      else this.#envelopes.set(number, message);
      return this.inbox.add(message);
    }
    const message = this.#envelopes.get(number)!;
    this.#envelopes.delete(number);
    if (kind === KIND.withdrawal) return this.inbox.drop(message);
    if (kind === KIND.credited) message.cost = costOf(message.tag, frame);
    this.inbox.complete(message, frame);
  }
}
