import { Socket } from 'node:net';

const RING_BYTES = 512 * 1024;
const READ_BYTES = 192 * 1024;
/** The most that may be waited for at once. A read always has room beside it. */
export const MOST_AWAITED_BYTES = 128 * 1024;

/** A socket after its handshake, with the bytes that were read beyond that. */
export interface RawSocket {
  readonly socket: Socket;
  readonly early: Uint8Array;
}

/** What a socket has received, in one ring. Node would allocate a buffer for every read. */
export class SocketInbox {
  readonly socket: Socket;
  ended = false;
  readonly #ring: Uint8Array;
  /** Bytes so far that were received, that were taken, and whose room is free again. */
  #received: number;
  #taken = 0;
  #released = 0;
  #paused = false;

  constructor(
    { socket, early }: RawSocket,
    private readonly onChange: () => void,
  ) {
    this.#ring = new Uint8Array(RING_BYTES * Math.ceil((early.length + READ_BYTES) / RING_BYTES));
    this.#ring.set(early);
    this.#received = early.length;
    this.ended = socket.destroyed || socket.readableEnded;
    this.socket = this.ended ? socket : this.#takeOver(socket);
    const end = (): void => {
      this.ended = true;
      onChange();
    };
    this.socket.on('end', end).on('close', end).unref();
  }

  get available(): number {
    return this.#received - this.#taken;
  }

  /** How many of the next bytes will lie side by side. */
  get contiguous(): number {
    return this.#ring.length - (this.#taken % this.#ring.length);
  }

  /** A view that holds until `release`. */
  take(size: number): Uint8Array {
    const at = this.#taken % this.#ring.length;
    this.#taken += size;
    return this.#ring.subarray(at, at + size);
  }

  release(): void {
    this.#released = this.#taken;
    if (!this.#paused || !this.#hasRoom()) return;
    this.#paused = false;
    this.socket.resume();
  }

  #hasRoom(): boolean {
    return this.#received - this.#released + READ_BYTES <= this.#ring.length;
  }

  /** Only a new socket accepts `onread`, so it gets the old one's handle, as in `node:cluster`. */
  #takeOver(old: Socket): Socket {
    const owner = old as unknown as { _handle: unknown };
    const onread = {
      buffer: (): Uint8Array => {
        const at = this.#received % this.#ring.length;
        return this.#ring.subarray(at, at + READ_BYTES);
      },
      callback: (size: number): boolean => {
        this.#received += size;
        this.#paused = !this.#hasRoom();
        this.onChange();
        return !this.#paused;
      },
    };
    const options = { handle: owner._handle, allowHalfOpen: true, onread };
    owner._handle = null;
    old.destroy();
    return new Socket(options).on('error', () => undefined);
  }
}
