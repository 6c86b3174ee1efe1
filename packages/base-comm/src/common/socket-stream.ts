import { SKEW_BYTES } from './skew.js';
import { MOST_AWAITED_BYTES, type RawSocket, SocketInbox } from './socket-inbox.js';

export type { RawSocket };

/** With several sockets, stripe `k` of a stream travels on socket `k % sockets`. */
const STRIPE_BYTES = 128 * 1024;

export class StreamEnded extends Error {}

/**
 * The TCP transport in TypeScript. It has one reader and one writer at a time. What a read returns
 * holds until the next read.
 */
export class SocketStream {
  #planes: SocketInbox[] = [];
  #outbox = Buffer.alloc(0);
  #sent = 0;
  #received = 0;
  #wakeReader: (() => void) | undefined;
  #markAttached: (() => void) | undefined;
  readonly #attached = new Promise<void>((resolve) => (this.#markAttached = resolve));

  /** Only the first call counts. Without sockets, the stream has ended before it began. */
  attach(sockets: readonly RawSocket[]): void {
    if (!this.#markAttached) {
      for (const { socket } of sockets) socket.destroy();
      return;
    }
    this.#planes = sockets.map((raw) => new SocketInbox(raw, () => this.#wakeReader?.()));
    this.#markAttached();
    this.#markAttached = undefined;
  }

  close(): void {
    this.attach([]);
    for (const { socket } of this.#planes) socket.destroy();
  }

  /** Room in which the writer may put together what it writes next. */
  outbox(size: number): Buffer {
    if (this.#outbox.length < size)
      this.#outbox = Buffer.allocUnsafeSlow(SKEW_BYTES + size).subarray(SKEW_BYTES);
    return this.#outbox.subarray(0, size);
  }

  /** Resolves once the kernel has `bytes`, so that they arrive even if this process exits. */
  async write(bytes: Uint8Array): Promise<void> {
    if (this.#markAttached) await this.#attached;
    for (let at = 0; at < bytes.length;) {
      const { socket } = this.#planeAt(this.#sent);
      const piece = bytes.subarray(at, at + this.#stripeLeft(this.#sent));
      await new Promise<void>((resolve, reject) => {
        socket.write(piece, (error) => (error ? reject(new StreamEnded()) : resolve()));
      });
      at += piece.length;
      this.#sent += piece.length;
    }
  }

  /** The next whole units: at least one, and at most `most` bytes. */
  async readSome(most: number, unit = 1): Promise<Uint8Array> {
    let piece = await this.#read(unit, most);
    if (piece.length >= unit) return piece;
    const whole = Buffer.allocUnsafe(unit);
    for (let at = 0; ; piece = await this.#read(1, unit - at)) {
      whole.set(piece, at);
      at += piece.length;
      if (at === unit) return whole;
    }
  }

  readExactly(size: number): Promise<Uint8Array> {
    return this.readSome(size, size);
  }

  /** Whole units, or the first part of one that is very long or that a stripe's or ring's end cuts. */
  async #read(unit: number, most: number): Promise<Uint8Array> {
    if (this.#markAttached) await this.#attached;
    for (const each of this.#planes) each.release();
    const plane = this.#planeAt(this.#received);
    const stripeLeft = this.#stripeLeft(this.#received);
    const limit = Math.min(most, stripeLeft, plane.contiguous, MOST_AWAITED_BYTES);
    while (plane.available < Math.min(unit, limit)) {
      if (plane.ended) throw new StreamEnded();
      await new Promise<void>((resolve) => (this.#wakeReader = resolve));
    }
    let size = Math.min(limit, plane.available);
    if (size > unit) size -= size % unit;
    this.#received += size;
    return plane.take(size);
  }

  #planeAt(position: number): SocketInbox {
    if (this.#planes.length === 0) throw new StreamEnded();
    return this.#planes[Math.floor(position / STRIPE_BYTES) % this.#planes.length];
  }

  #stripeLeft(position: number): number {
    return this.#planes.length === 1 ? Infinity : STRIPE_BYTES - (position % STRIPE_BYTES);
  }
}
