// Matches messages with receives. A receive takes a message only once all of it is here, so giving
// one up never has anything to put back.
import type { Payload, Tag } from '@hcomm/plugin-api';
import { Chain, type Chained } from './chain.js';

export interface Sender {
  readonly rank: number;
  /** Its messages that nobody has received, oldest first. */
  readonly queue: Chain<Message>;
  /** How many receives name it. */
  awaitedBy: number;
  /** A receive waits for the payload of this envelope. */
  onWanted(message: Message): void;
  onReceived(message: Message): void;
}

export class Message implements Chained<Message> {
  previous: Message | undefined;
  next: Message | undefined;
  received = false;
  /** The credit that receiving it gives back. */
  cost = 0;
  /** The last receive for whose sake its payload was fetched. */
  claimant: Receive | undefined;

  constructor(
    readonly sender: Sender,
    readonly tag: Tag,
    /** Missing while only the envelope with this number is here. */
    public payload: Payload | undefined,
    readonly number: number,
  ) {}
}

export class Receive implements Chained<Receive> {
  previous: Receive | undefined;
  next: Receive | undefined;
  waiting = true;
  /** It fetches one payload at a time, which bounds what arrives unreceived. */
  claim: Message | undefined;

  constructor(
    readonly sender: Sender | undefined,
    readonly tag: Tag | undefined,
    readonly deliver: (message: Message) => void,
  ) {}
}

export class Inbox {
  readonly #receives = new Chain<Receive>();
  /** The senders that have messages here. Whoever was served goes last. */
  readonly #turns = new Set<Sender>();
  /** What to tell senders. That waits until the queues are in order, since one may answer at once. */
  readonly #notices: Message[] = [];
  #fromAny = 0;

  wants(sender: Sender): boolean {
    return this.#fromAny + sender.awaitedBy > 0;
  }

  post(receive: Receive): void {
    this.#receives.push(receive);
    this.#count(receive, 1);
    this.#match(receive);
    this.#notify();
  }

  cancel(receive: Receive): void {
    receive.waiting = false;
    this.#receives.remove(receive);
    this.#count(receive, -1);
  }

  add(message: Message): void {
    message.sender.queue.push(message);
    this.#turns.add(message.sender);
    for (let each = this.#receives.first; each; each = each.next) {
      if (accepts(each, message)) this.#match(each);
      if (message.received || message.claimant) break;
    }
    this.#notify();
  }

  /** The payload of an envelope has come. */
  complete(message: Message, payload: Payload): void {
    message.payload = payload;
    this.#unblock(message);
  }

  /** The payload of an envelope never will. */
  drop(message: Message): void {
    this.#remove(message);
    this.#unblock(message);
  }

  #unblock(message: Message): void {
    if (message.claimant?.claim === message) message.claimant.claim = undefined;
    message.claimant = undefined;
    for (let each = this.#receives.first; each; each = each.next) {
      if (accepts(each, message)) this.#match(each);
    }
    this.#notify();
  }

  #match(receive: Receive): void {
    if (receive.sender) return void this.#matchWith(receive, receive.sender);
    for (const sender of this.#turns) if (this.#matchWith(receive, sender)) return;
  }

  /** Only a sender's oldest message that fits is looked at, which keeps the order. */
  #matchWith(receive: Receive, sender: Sender): boolean {
    let message = sender.queue.first;
    while (message && !accepts(receive, message)) message = message.next;
    if (message?.payload) {
      this.cancel(receive);
      this.#remove(message);
      message.received = true;
      this.#notices.push(message);
      receive.deliver(message);
      return true;
    }
    if (message && !receive.claim && !message.claimant?.waiting) {
      if (!message.claimant) this.#notices.push(message);
      message.claimant = receive;
      receive.claim = message;
    }
    return false;
  }

  #remove(message: Message): void {
    const { sender } = message;
    sender.queue.remove(message);
    this.#turns.delete(sender);
    if (sender.queue.first) this.#turns.add(sender);
  }

  #count({ sender }: Receive, change: number): void {
    if (sender) sender.awaitedBy += change;
    else this.#fromAny += change;
  }

  #notify(): void {
    for (let message; (message = this.#notices.shift());) {
      if (message.received) message.sender.onReceived(message);
      else if (!message.payload) message.sender.onWanted(message);
    }
  }
}

const accepts = ({ sender, tag }: Receive, message: Message): boolean =>
  (sender ?? message.sender) === message.sender && (tag ?? message.tag) === message.tag;
