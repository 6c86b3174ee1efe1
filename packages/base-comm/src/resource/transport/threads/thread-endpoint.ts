// Channels between the threads of a process, without the addon. No socket sets them up, since a
// thread that is blocked in a call serves none. A BroadcastChannel can be read at any time.
import { randomUUID } from 'node:crypto';
import { BroadcastChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { ChannelHandle, TypeScriptHandle } from '../../../common/channel-handle.js';
import { type Bell, Poller, ring } from '../../../common/poller.js';
import { createRings, RingStream } from './ring-stream.js';
import type { SharedPart } from './shared-arena.js';

type Letter = { readonly from: string; readonly bell: Bell } & (
  | { readonly type: 'hello' }
  | { readonly type: 'channel'; readonly name: string; readonly rings: SharedArrayBuffer[] }
  | { readonly type: 'part'; readonly key: string; readonly part: SharedPart }
);

type ThreadChannel = ChannelHandle & { readonly eager: boolean };

export interface ThreadOffer {
  readonly name: string;
  attach(channel: ThreadChannel): void;
  decline(): void;
}

function post(address: string, letter: unknown): void {
  const line = new BroadcastChannel(address);
  line.postMessage(letter);
  line.close();
}

function take<T>(mailbox: BroadcastChannel): T | undefined {
  return receiveMessageOnPort(mailbox as unknown as MessagePort)?.message as T | undefined;
}

let probed: boolean | undefined;

/** Whether this runtime hands shared memory to a thread that is blocked. */
export function threadsShareMemory(): boolean {
  if (probed !== undefined) return probed;
  const mailbox = new BroadcastChannel(`hcomm-${randomUUID()}`);
  try {
    const sent = new Int32Array(new SharedArrayBuffer(4));
    post(mailbox.name, sent);
    take<Int32Array>(mailbox)![0] = 1;
    return (probed = sent[0] === 1);
  } catch {
    return (probed = false);
  } finally {
    mailbox.close();
  }
}

/** The place where other threads reach one rank. */
export class ThreadEndpoint {
  readonly address = `hcomm-${randomUUID()}`;
  readonly #poller = Poller.get();
  readonly #mailbox = new BroadcastChannel(this.address);
  readonly #bells = new Map<string, Bell>();
  readonly #greeted = new Set<string>();
  readonly #offers: ThreadOffer[] = [];
  readonly #parts = new Map<string, SharedPart>();

  constructor(private readonly onOffer: (offer: ThreadOffer) => void) {
    this.#mailbox.onmessage = (event) => this.#read((event as { data: Letter }).data);
    this.#mailbox.unref();
    this.#poller.mailboxes.add(this.deliver);
  }

  /** The channel can be written to at once. `ringBytes` is a power of two. */
  dial(channel: ThreadChannel, address: string, name: string, ringBytes: number): void {
    const rings = handlesOf(channel).map(() => createRings(ringBytes));
    this.#send(address, { type: 'channel', name, rings });
    this.#attach(channel, address, rings, 0);
    this.#wake(address);
  }

  /**
   * Call it before waiting for a peer's channel, so that the peer can wake this thread. Each side
   * writes before it reads, so at least one of them finds the other's letter.
   */
  expect(address: string): void {
    if (!this.#greeted.has(address)) this.#send(address, { type: 'hello' });
  }

  /** Passes on the offers that have arrived, and gives whether there were any. */
  readonly deliver = (): boolean => {
    this.#collect();
    const offers = this.#offers.splice(0);
    for (const offer of offers) this.onOffer(offer);
    return offers.length > 0;
  };

  postPart(address: string, key: string, part: SharedPart): void {
    this.#send(address, { type: 'part', key, part });
  }

  takePart(key: string): SharedPart | undefined {
    this.#collect();
    const part = this.#parts.get(key);
    this.#parts.delete(key);
    return part;
  }

  close(): void {
    this.#poller.mailboxes.delete(this.deliver);
    this.#mailbox.close();
  }

  #send(address: string, letter: object): void {
    this.#greeted.add(address);
    post(address, { ...letter, from: this.address, bell: this.#poller.bell });
  }

  #attach(channel: ThreadChannel, address: string, rings: SharedArrayBuffer[], side: 0 | 1): void {
    let bell: Bell | undefined;
    const wakePeer = (): void => void (bell ? ring(bell) : (bell = this.#wake(address)));
    for (const [index, handle] of handlesOf(channel).entries()) {
      handle.attach(new RingStream(rings[index], side, channel.eager, wakePeer));
    }
  }

  /** A peer whose bell has not come has not looked for the channel yet, and will find all of it. */
  #wake(address: string): Bell | undefined {
    if (!this.#bells.has(address)) this.#collect();
    const bell = this.#bells.get(address);
    if (bell) ring(bell);
    return bell;
  }

  #collect(): void {
    for (let letter; (letter = take<Letter>(this.#mailbox));) this.#read(letter);
  }

  #read(letter: Letter): void {
    const { from, bell } = letter;
    this.#bells.set(from, bell);
    if (letter.type === 'part') this.#parts.set(letter.key, letter.part);
    if (letter.type !== 'channel') return;
    const { name, rings } = letter;
    this.#offers.push({
      name,
      attach: (channel) => {
        this.expect(from);
        this.#attach(channel, from, rings, 1);
      },
      decline: () =>
        rings.forEach((each) => new RingStream(each, 1, true, () => ring(bell)).close()),
    });
    // This may be the middle of a write.
    queueMicrotask(this.deliver);
  }
}

const handlesOf = ({ messages, access }: ChannelHandle): TypeScriptHandle[] =>
  (access ? [messages, access] : [messages]) as TypeScriptHandle[];
