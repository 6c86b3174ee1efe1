import type { Socket } from 'node:net';

/** With several sockets, stripe `k` of a stream travels on socket `k % sockets`. */
const STRIPE_BYTES = 128 * 1024;
const READ_AHEAD_BYTES = 512 * 1024;

/** A socket after its handshake, with the bytes that were read beyond that. */
export interface RawSocket {
  readonly socket: Socket;
  readonly early: Uint8Array;
}

interface Plane {
  readonly socket: Socket;
  readonly chunks: Uint8Array[];
  buffered: number;
  ended: boolean;
}

export class StreamEnded extends Error {}

/** The TCP transport in TypeScript. It has one reader and one writer at a time. */
export class SocketStream {
  #planes: Plane[] = [];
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
    this.#planes = sockets.map((raw) => this.#adopt(raw));
    this.#markAttached();
    this.#markAttached = undefined;
  }

  close(): void {
    this.attach([]);
    for (const { socket } of this.#planes) socket.destroy();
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

  /** The next bytes: at least one, and at most `most`. */
  async readSome(most: number): Promise<Uint8Array> {
    if (this.#markAttached) await this.#attached;
    const plane = this.#planeAt(this.#received);
    while (plane.chunks.length === 0) {
      if (plane.ended) throw new StreamEnded();
      await new Promise<void>((resolve) => (this.#wakeReader = resolve));
    }
    const head = plane.chunks[0];
    const size = Math.min(most, head.length, this.#stripeLeft(this.#received));
    if (size === head.length) plane.chunks.shift();
    else plane.chunks[0] = head.subarray(size);
    this.#received += size;
    plane.buffered -= size;
    if (plane.buffered < READ_AHEAD_BYTES) plane.socket.resume();
    return head.subarray(0, size);
  }

  async readExactly(size: number): Promise<Uint8Array> {
    let piece = await this.readSome(size);
    if (piece.length === size) return piece;
    const whole = Buffer.allocUnsafe(size);
    for (let at = 0; ; piece = await this.readSome(size - at)) {
      whole.set(piece, at);
      at += piece.length;
      if (at === size) return whole;
    }
  }

  #adopt({ socket, early }: RawSocket): Plane {
    const chunks = early.length > 0 ? [early] : [];
    const ended = socket.destroyed || socket.readableEnded;
    const plane: Plane = { socket, chunks, buffered: early.length, ended };
    const end = (): void => {
      plane.ended = true;
      this.#wakeReader?.();
    };
    socket.on('end', end).on('close', end);
    socket.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      plane.buffered += chunk.length;
      if (plane.buffered >= READ_AHEAD_BYTES) socket.pause();
      this.#wakeReader?.();
    });
    socket.unref();
    return plane;
  }

  #planeAt(position: number): Plane {
    if (this.#planes.length === 0) throw new StreamEnded();
    return this.#planes[Math.floor(position / STRIPE_BYTES) % this.#planes.length];
  }

  #stripeLeft(position: number): number {
    return this.#planes.length === 1 ? Infinity : STRIPE_BYTES - (position % STRIPE_BYTES);
  }
}
