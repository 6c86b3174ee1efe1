import type { InlineBudget } from '@hcomm/base-comm/internal';
import type { HcclError, Messenger, Payload, Pending, Tag, WaitOptions } from '@hcomm/plugin-api';
import { runningMs } from '../common/clock.js';
import { setDeadline } from '../common/timers.js';
import { yieldIfDue } from '../communicator/engine-choice.js';
import { abortedWait } from '../common/cancellable.js';
import type { MessageHost } from './host.js';
import { Inbox, type Message, Receive } from './inbox.js';
import { costOf } from './outbox.js';
import { Peer, type PeerEvents } from './peer.js';
import { errorAbout, type Wait, Waits } from './wait.js';
import { NO_WAIT } from './wire.js';

/** A peer that has rested for a whole tick is read in the background again. */
const TICK_MS = 5;
/** How long news of a departure may take, before the control thread is asked. */
const NEWS_MS = 200;

/** One rank's messages. */
export class RankMessenger implements Messenger, PeerEvents {
  readonly #peers = new Map<number, Peer>();
  readonly #inbox = new Inbox();
  readonly #waits: Waits;
  /** The peers that nobody is reading, and the tick in which each stopped. */
  readonly #resting = new Map<Peer, number>();
  /** Those of which a channel has ended for a reason not known yet, and when to ask for it. */
  readonly #closed = new Map<Peer, number>();
  /** Receives that end after a turn of the event loop, in the order in which they were matched. */
  #delayed: Wait[] | undefined;
  #ticks = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly host: MessageHost) {
    this.#waits = new Waits(host, () => this.#checkClosed());
  }

  /** The peers to which a message that counts as sent has not left yet. */
  get owed(): number[] {
    return [...this.#peers.values()].flatMap(({ rank, outbox }) =>
      outbox.backlog.size > 0 ? [rank] : [],
    );
  }

  send(
    to: number,
    tag: Tag,
    payload: Payload,
    options: WaitOptions,
    blocking: boolean,
  ): Pending | undefined {
    this.#admit('sendObject', options);
    const peer = this.#peer(to);
    if (peer.departed) throw this.#departure('sendObject', peer);
    const wait = peer.outbox.send(tag, payload, options);
    if (peer.outbox.awaitsAnswer) this.#read(peer, peer.budget);
    if (wait && !wait.succeeded) return wait;
    return blocking ? undefined : yieldIfDue(costOf(tag, payload));
  }

  receive(
    from: number | undefined,
    tag: Tag | undefined,
    deliver: (from: number, tag: Tag, payload: Payload) => void,
    options: WaitOptions,
    blocking: boolean,
  ): Pending | undefined {
    this.#admit('recvObject', options);
    const peer = from === undefined ? undefined : this.#peer(from);
    let wait: Wait | undefined = undefined;
    let bytes = 0;
    const receive = new Receive(peer, tag, (message: Message) => {
      bytes = costOf(message.tag, message.payload!);
      deliver(message.sender.rank, message.tag, message.payload!);
      if (this.#delayed && wait && !blocking) this.#delayed.push(wait);
      else wait?.settle();
    });
    this.#inbox.post(receive);
    if (!peer) this.#readResting(receive);
    else if (receive.waiting) this.#read(peer, peer.budget);
    if (!receive.waiting && (blocking || !this.#yields(bytes))) return undefined;

    const giveUp = (error: HcclError): void => {
      if (!receive.waiting) return;
      this.#inbox.cancel(receive);
      wait!.settle(error);
    };
    const describe = (): string => {
      const who = peer ? this.host.directory.describe(peer.rank) : 'any rank';
      return `for a message from ${who}${tag === undefined ? '' : ` with the tag ${JSON.stringify(tag)}`}`;
    };
    wait = this.#waits.start({ call: 'recvObject', rank: from, describe, giveUp }, options);
    const error = this.host.error ?? (peer?.gone ? this.#departure('recvObject', peer) : undefined);
    if (!receive.waiting) this.#delayed!.push(wait);
    else if (error) giveUp(error);
    return wait;
  }

  /** A peer has opened its channel. */
  listenTo(rank: number): void {
    this.#read(this.#peer(rank), NO_WAIT);
  }

  onRest(peer: Peer): void {
    this.#resting.set(peer, this.#ticks);
    this.#tickSoon();
  }

  onClosed(peer: Peer): void {
    if (!peer.gone && !this.#closed.has(peer)) this.#closed.set(peer, runningMs() + NEWS_MS);
    this.#tickSoon();
  }

  /** Resolves once nothing is owed, or the time of a call is up. */
  flush(): Promise<void> {
    return new Promise((resolve) => {
      const cancel = setDeadline(this.host.execTimeoutMs, resolve);
      const check = (): void => {
        if (this.owed.length > 0 && !this.host.error) return;
        cancel();
        resolve();
      };
      for (const { outbox } of this.#peers.values()) outbox.onFlushed = check;
      check();
    });
  }

  close(error: HcclError): void {
    clearTimeout(this.#timer);
    for (const wait of this.#waits.all) wait.settle(error);
    for (const peer of this.#peers.values()) peer.discard();
  }

  #admit(call: string, { signal }: WaitOptions): void {
    this.host.launcher.checkAlive();
    if (signal?.aborted) throw abortedWait(call, signal);
  }

  /** Whether a receive that has its message must wait for a turn of the event loop. */
  #yields(bytes: number): boolean {
    if (!this.#delayed && yieldIfDue(bytes)) {
      const delayed: Wait[] = (this.#delayed = []);
      setImmediate(() => {
        this.#delayed = undefined;
        for (const wait of delayed) wait.settle();
      });
    }
    return this.#delayed !== undefined;
  }

  #peer(rank: number): Peer {
    let peer = this.#peers.get(rank);
    if (!peer) this.#peers.set(rank, (peer = new Peer(rank, this.#waits, this.#inbox, this)));
    return peer;
  }

  #read(peer: Peer, budget: InlineBudget): void {
    this.#resting.delete(peer);
    peer.wire.read(budget);
  }

  /** Only the last is waited for. It was the last to send, and none comes after it. */
  #readResting(receive: Receive): void {
    for (const peer of this.#resting.keys()) {
      if (!receive.waiting) return;
      this.#read(peer, this.#resting.size === 1 ? peer.budget : NO_WAIT);
    }
  }

  #tickSoon(): void {
    if (this.#timer || this.host.error) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      for (const [peer, since] of [...this.#resting])
        if (since < this.#ticks) this.#read(peer, NO_WAIT);
      this.#ticks++;
      this.#checkClosed();
      if (this.#resting.size + this.#closed.size > 0) this.#tickSoon();
    }, TICK_MS).unref();
  }

  #checkClosed(): void {
    for (const [peer, askAt] of this.#closed) {
      this.#read(peer, NO_WAIT);
      if (peer.departed && peer.wire.ended) {
        this.#closed.delete(peer);
        peer.leave();
        for (const wait of this.#waits.all)
          if (wait.goal.rank === peer.rank) this.#fail(wait, peer);
      } else if (runningMs() > askAt) {
        this.#closed.set(peer, Infinity);
        this.host.explain({ kind: 'messagesEnded', peer: peer.rank });
      }
    }
  }

  #fail(wait: Wait, peer: Peer): void {
    const error = this.#departure(wait.goal.call, peer);
    if (wait.goal.call === 'recvObject') wait.goal.giveUp(error);
    else wait.settle(error);
  }

  #departure(call: string, { rank }: Peer): HcclError {
    const who = this.host.directory.describe(rank);
    const never = call === 'sendObject' ? 'receive this message' : 'send another message';
    return errorAbout(
      this.host,
      'HCCL_E_REMOTE',
      rank,
      `${call}: ${who} has left, so it will never ${never}. The communicator is still usable.`,
    );
  }
}
