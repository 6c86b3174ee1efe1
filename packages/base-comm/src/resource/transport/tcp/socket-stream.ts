import { SKEW_BYTES } from '../../../common/skew.js';
import { type Direction, NO_BYTES, type Stream, type Traffic } from '../../../common/stream.js';
import type { RawSocket } from '../../hccp/connection.js';
import { SocketInbox } from './socket-inbox.js';

/** With several sockets, stripe `k` of a stream travels on socket `k % sockets`. */
const STRIPE_BYTES = 128 * 1024;
const MOST_WRITTEN_BYTES = 256 * 1024;

/** A stream over one socket per plane, on the event loop. */
export class SocketStream implements Stream {
  readonly #planes: SocketInbox[];
  readonly #sentOn = new Map<SocketInbox, number>();
  #outbox = NO_BYTES;
  #sent = 0;
  #received = 0;
  /** Bytes from both sides of a stripe's or a ring's end, put side by side. */
  #joined = NO_BYTES;
  /** Node still holds the outbox. */
  #writing = false;
  #writeFailed = false;

  constructor(
    sockets: readonly RawSocket[],
    private readonly onReady: () => void,
  ) {
    this.#planes = sockets.map((raw) => new SocketInbox(raw, onReady));
  }

  write(parts: readonly Uint8Array[]): number {
    if (!this.flushed) return 0;
    const total = parts.reduce((sum, part) => sum + part.length, 0);
    const size = Math.min(total, MOST_WRITTEN_BYTES, this.#stripeLeft(this.#sent));
    if (this.#outbox.length < size) {
      this.#outbox = Buffer.allocUnsafeSlow(SKEW_BYTES + size).subarray(SKEW_BYTES);
    }
    for (let i = 0, at = 0; at < size; at += parts[i++].length) {
      this.#outbox.set(parts[i].subarray(0, size - at), at);
    }
    const plane = this.#planeAt(this.#sent);
    const { socket } = plane;
    this.#sentOn.set(plane, (this.#sentOn.get(plane) ?? 0) + size);
    socket.write(this.#outbox.subarray(0, size), this.#onWritten);
    // Mostly the kernel has taken all of it by now.
    this.#writing = socket.writableLength > 0;
    this.#writeFailed = !socket.writable;
    this.#sent += size;
    return size;
  }

  get flushed(): boolean {
    return !this.#writing && !this.#writeFailed;
  }

  peek(least: number): Uint8Array {
    while (this.#joined.length < least) {
      const next = this.#planeAt(this.#received).peek(this.#stripeLeft(this.#received));
      if (next.length === 0 || (next.length >= least && this.#joined.length === 0)) return next;
      const piece = next.subarray(0, least - this.#joined.length);
      this.#joined = Buffer.concat([this.#joined, piece]);
      this.#free(piece.length);
    }
    return this.#joined;
  }

  consume(size: number): void {
    if (this.#joined.length > 0) this.#joined = this.#joined.subarray(size);
    else this.#free(size);
  }

  ended(direction: Direction): boolean {
    return direction === 'incoming' ? this.#planeAt(this.#received).ended : this.#writeFailed;
  }

  close(): void {
    for (const { socket } of this.#planes) socket.destroy();
  }

  traffic(): Traffic[] {
    return this.#planes.map((each) => ({
      sent: this.#sentOn.get(each) ?? 0,
      received: each.received,
    }));
  }

  /** Node also calls it, a tick later, for a write that ended at once. */
  readonly #onWritten = (error?: Error | null): void => {
    if (!this.#writing || this.#planeAt(this.#sent - 1).socket.writableLength > 0) return;
    this.#writing = false;
    this.#writeFailed = Boolean(error);
    this.onReady();
  };

  #free(size: number): void {
    this.#planeAt(this.#received).consume(size);
    this.#received += size;
  }

  #planeAt(position: number): SocketInbox {
    return this.#planes[Math.floor(position / STRIPE_BYTES) % this.#planes.length];
  }

  #stripeLeft(position: number): number {
    return this.#planes.length === 1 ? Infinity : STRIPE_BYTES - (position % STRIPE_BYTES);
  }
}
