import { addon } from './addon.js';
import type { Keys } from './encryption/cipher.js';
import { EncryptedStream } from './encryption/encrypted-stream.js';
import { CONNECTING, ENDED, type Stream, type Traffic } from './stream.js';

/** Who steps through programs: the addon, or the engine CPU_TS. */
export type Executor = 'native' | 'typescript';

/** One stream of a channel. Programs may name it before a transport has attached to it. */
export interface StreamHandle {
  /** With keys, the stream that is attached next is encrypted. */
  encryptWith(keys: Keys | undefined): void;
  /** It has ended because a record failed authentication. */
  readonly corrupt: boolean;
  /** One per plane, or none if the transport needs no watching. */
  traffic(): Traffic[];
  /** The peer has gone. Unless a transport has attached, the stream has ended before it began. */
  abandon(): void;
  close(): void;
}

/** All that the data plane knows of a channel. Each executor has its own kind of handle. */
export interface ChannelHandle<Handle extends StreamHandle = StreamHandle> {
  /** Carries sends and receives. */
  readonly messages: Handle;
  /** Carries reads, writes and notifies, if the channel is one-sided. */
  readonly access: Handle | undefined;
}

export class NativeHandle implements StreamHandle {
  id: number;

  /** Handles with the same key are one stream, on whichever thread they were opened. */
  constructor(key: string) {
    this.id = addon().openStream(key);
  }

  encryptWith(keys: Keys | undefined): void {
    addon().encryptStream(this.id, keys?.outgoing, keys?.incoming);
  }

  get corrupt(): boolean {
    return this.id >= 0 && addon().isCorrupt(this.id) === 1;
  }

  traffic(): Traffic[] {
    const counts = addon().trafficOf(this.id);
    return counts.flatMap((sent, i) => (i % 2 === 0 ? { sent, received: counts[i + 1] } : []));
  }

  abandon(): void {
    addon().attachSockets(this.id, [], []);
  }

  close(): void {
    addon().releaseStream(this.id);
    // The addon gives a released number to the next stream.
    this.id = -1;
  }
}

export class TypeScriptHandle implements StreamHandle {
  stream = CONNECTING;
  /** The engine sets it, and the stream calls it whenever an attempt that failed may succeed. */
  onReady = (): void => {};
  #keys: Keys | undefined;

  encryptWith(keys: Keys | undefined): void {
    this.#keys = keys;
  }

  get corrupt(): boolean {
    return this.stream instanceof EncryptedStream && this.stream.corrupt;
  }

  traffic(): Traffic[] {
    return this.stream.traffic?.() ?? [];
  }

  /** Only the first stream is kept. */
  attach(stream: Stream): void {
    if (this.stream !== CONNECTING) return stream.close();
    this.stream = this.#keys ? new EncryptedStream(stream, this.#keys) : stream;
    this.onReady();
  }

  abandon(): void {
    this.stream.orphan?.();
    this.attach(ENDED);
    this.onReady();
  }

  close(): void {
    this.stream.close();
    this.stream = ENDED;
    this.onReady();
  }
}
