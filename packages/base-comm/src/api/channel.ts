import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import { expected, refuse, show } from '@hcomm/plugin-api/internal';
import type { CommEngine } from '../primitives/index.js';
import { Mailbox, MemoryFile, type MemoryTicket } from '../resource/mapped-memory.js';
import type { TransportKind } from '../resource/transport/transport.js';
import { timeoutOf } from './arguments.js';
import type { Duplex } from './duplex.js';
import { type Export, OwnMemory, PeerMemory } from './memory.js';
import type { CommChannel, CommMem, TimeoutOption } from './types.js';
import { destroyed, timedOut, Waiters } from './waiting.js';

/** What the two ends say over the control connection. */
type Notice =
  | ({ readonly type: 'export' } & Export)
  | { readonly type: 'withdraw'; readonly tag: string }
  | { readonly type: 'map'; readonly key: number; readonly mailbox: string }
  | { readonly type: 'ticket'; readonly mailbox: string; readonly ticket?: MemoryTicket };

/** What a channel needs of its endpoint. */
export interface ChannelOwner {
  readonly engine: CommEngine;
  readonly timeoutMs: number;
  /** Makes the Threads let go of a channel that is being destroyed. */
  release(channel: OwnChannel): void;
}

export class OwnChannel implements CommChannel {
  readonly transport: TransportKind;
  destroyed = false;
  readonly #exports = new Map<string, { key: number; memory: OwnMemory; withdraw(): void }>();
  readonly #imports = new Map<string, Export>();
  /** By mailbox, the answers to the requests that are under way. */
  readonly #tickets = new Map<string, { ticket?: MemoryTicket } | undefined>();
  readonly #waiters = new Waiters();
  /** Keys are never used again, so a late access cannot reach newer memory. */
  #lastKey = 0;
  #peerGone = false;

  constructor(
    readonly owner: ChannelOwner,
    readonly duplex: Duplex,
  ) {
    this.transport = duplex.transport;
    // The engine answers the peer's fences only once it has met the channel.
    owner.engine.expose(duplex.oneSided, 0, new Uint8Array(1))();
    duplex.control.socket.unref();
    void this.#listen();
  }

  exportMemory(tag: string, given: CommMem): void {
    const call = 'exportMemory';
    if (this.destroyed) throw destroyed(call, 'channel');
    checkTag(call, tag);
    if (!(given instanceof OwnMemory)) {
      expected(call, 'the memory', given, 'a result of registerMemory or allocMemory');
    }
    const memory = given as OwnMemory;
    if (!memory.registered) refuse(`${call}: the memory was deregistered.`);
    if (this.#exports.has(tag)) {
      refuse(
        `${call}: ${show(tag)} is already exported on this channel. Deregister it, or use another tag.`,
      );
    }
    const { array, kind, file, withdrawals } = memory;
    const key = ++this.#lastKey;
    const revoke = this.owner.engine.expose(this.duplex.oneSided, key, array, true);
    const withdraw = (): void => {
      revoke();
      withdrawals.delete(withdraw);
      this.#exports.delete(tag);
      if (!this.destroyed) this.#send({ type: 'withdraw', tag });
    };
    withdrawals.add(withdraw);
    this.#exports.set(tag, { key, memory, withdraw });
    this.#send({ type: 'export', tag, key, kind, length: array.length, mappable: !!file });
  }

  async importMemory<T extends TypedArray>(
    tag: string,
    options: TimeoutOption = {},
  ): Promise<PeerMemory<T>> {
    const call = 'importMemory';
    checkTag(call, tag);
    const timeoutMs = timeoutOf(call, options, this.owner.timeoutMs);
    const overdue = (): HcclError => {
      const others = [...this.#imports.keys()].map(show).join(', ') || 'nothing';
      return timedOut(
        call,
        timeoutMs,
        `the peer to export ${show(tag)}. It has exported ${others}`,
      );
    };
    const found = (): Export | undefined => {
      this.#checkOpen(call);
      return this.#imports.get(tag);
    };
    return new PeerMemory(this, await this.#waiters.until(found, timeoutMs, overdue));
  }

  checkExported(call: string, whole: Export): void {
    if (this.#imports.get(whole.tag) !== whole) throw withdrawn(call, whole);
  }

  async map(whole: Export, bytes: number, options: TimeoutOption): Promise<ArrayBuffer> {
    const timeoutMs = timeoutOf('map', options, this.owner.timeoutMs);
    this.#checkOpen('map');
    this.checkExported('map', whole);
    if (!this.duplex.oneSided.sharesMemory) {
      throw unmappable(
        `this channel uses ${this.transport}: the peer is on another host, an end has no addon, or connect or HCCL_TRANSPORTS asked for that`,
      );
    }
    if (bytes === 0) return new ArrayBuffer(0);
    if (!whole.mappable) throw unmappable(`${show(whole.tag)} does not come from allocMemory`);
    const mailbox = new Mailbox();
    let file: MemoryFile | undefined;
    try {
      const ticket = await this.#askForTicket(whole, mailbox.name, timeoutMs);
      file = mailbox.collect(ticket);
      const mapped = file?.map(MemoryFile.PAGE_BYTES, bytes);
      if (mapped) return mapped.buffer;
      throw unmappable("the system gives this process no way to the peer's memory");
    } finally {
      this.#tickets.delete(mailbox.name);
      file?.close();
      mailbox.close();
    }
  }

  destroy(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    const { control, outgoing, incoming, oneSided } = this.duplex;
    this.owner.release(this);
    for (const each of this.#exports.values()) each.withdraw();
    this.owner.engine.forget(oneSided);
    for (const each of [control, outgoing, incoming]) each.close();
    this.#waiters.changed();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  async #askForTicket(whole: Export, mailbox: string, timeoutMs: number): Promise<MemoryTicket> {
    this.#tickets.set(mailbox, undefined);
    this.#send({ type: 'map', key: whole.key, mailbox });
    const answered = (): { ticket?: MemoryTicket } | undefined => {
      const answer = this.#tickets.get(mailbox);
      if (!answer) this.#checkOpen('map');
      return answer;
    };
    const overdue = (): HcclError => timedOut('map', timeoutMs, "the peer's event loop to answer");
    const { ticket } = await this.#waiters.until(answered, timeoutMs, overdue);
    if (!ticket) throw withdrawn('map', whole);
    return ticket;
  }

  whyEnded(call: string): HcclError {
    const { control, outgoing, incoming } = this.duplex;
    if (!control.garbled && !outgoing.corrupt && !incoming.corrupt) {
      const message = `${call}: the peer has destroyed the channel, or its process has ended.`;
      return new HcclError('HCCL_E_REMOTE', message);
    }
    const link = incoming.addresses.map(({ near, far }) => `${far} to ${near}`).join(' or ');
    const message = `${call}: a record from ${link} was changed, repeated or cut on its way, and was not used. Connect again.`;
    return new HcclError('HCCL_E_NETWORK', message);
  }

  #checkOpen(call: string): void {
    if (this.destroyed) throw destroyed(call, 'channel');
    if (this.#peerGone) throw this.whyEnded(call);
  }

  #send(notice: Notice): void {
    this.duplex.control.send(notice);
  }

  async #listen(): Promise<void> {
    while (!this.#peerGone) {
      try {
        this.#onNotice(await this.duplex.control.next<Notice>());
      } catch {
        // The lanes stay open, since what the peer sent before it left still arrives.
        this.#peerGone = true;
      }
      this.#waiters.changed();
    }
  }

  #onNotice(notice: Notice): void {
    if (notice.type === 'export') {
      this.#imports.set(notice.tag, notice);
    } else if (notice.type === 'withdraw') {
      this.#imports.delete(notice.tag);
    } else if (notice.type === 'map') {
      const file = [...this.#exports.values()].find(({ key }) => key === notice.key)?.memory.file;
      file?.postTo(notice.mailbox);
      this.#send({ type: 'ticket', mailbox: notice.mailbox, ticket: file?.ticket });
    } else if (this.#tickets.has(notice.mailbox)) {
      this.#tickets.set(notice.mailbox, notice);
    }
  }
}

function checkTag(call: string, tag: unknown): void {
  if (typeof tag !== 'string') expected(call, 'the tag', tag, 'a string');
}

const withdrawn = (call: string, { tag }: Export): HcclError =>
  new HcclError('HCCL_E_NOT_FOUND', `${call}: the peer has deregistered ${show(tag)}.`);

const unmappable = (why: string): HcclError =>
  new HcclError(
    'HCCL_E_NOT_SUPPORT',
    `map: ${why}. Use read and write, which work on any channel.`,
  );
