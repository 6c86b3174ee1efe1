import { Socket } from 'node:net';
import { runtime } from '@hcomm/plugin-api/internal';
import { NO_BYTES } from '../../../common/stream.js';
import type { RawSocket } from '../../hccp/connection.js';

const RING_BYTES = 512 * 1024;
const READ_BYTES = 192 * 1024;

/** What a socket has received, in one ring. Node would allocate a buffer for every read. */
export class SocketInbox {
  readonly socket: Socket;
  ended = false;
  readonly #ring: Uint8Array;
  #received: number;
  #consumed = 0;
  #paused = false;

  constructor(
    { socket, early }: RawSocket,
    private readonly onChange: () => void,
  ) {
    this.#ring = new Uint8Array(RING_BYTES * Math.ceil((early.length + READ_BYTES) / RING_BYTES));
    this.#ring.set(early);
    this.#received = early.length;
    this.ended = socket.destroyed || socket.readableEnded;
    if (runtime() !== 'node') this.socket = socket.on('data', this.#copyIn);
    else this.socket = this.ended ? socket : this.#takeOver(socket);
    const end = (): void => {
      this.ended = true;
      onChange();
    };
    this.socket.on('end', end).on('close', end).unref();
  }

  /** As in `Traffic`. */
  get received(): number {
    return this.#paused || this.ended ? -1 : this.#received;
  }

  /** The next bytes that lie side by side. */
  peek(most: number): Uint8Array {
    const at = this.#consumed % this.#ring.length;
    const size = Math.min(most, this.#received - this.#consumed);
    return size === 0 ? NO_BYTES : this.#ring.subarray(at, at + size);
  }

  consume(size: number): void {
    this.#consumed += size;
    if (!this.#paused || !this.#hasRoom()) return;
    this.#paused = false;
    this.socket.resume();
  }

  #hasRoom(): boolean {
    return this.#received - this.#consumed + READ_BYTES <= this.#ring.length;
  }

  /** Where the read may go that comes next. */
  readonly #room = (): Uint8Array => {
    const at = this.#received % this.#ring.length;
    return this.#ring.subarray(at, at + READ_BYTES);
  };

  /** Gives whether another read has room. */
  readonly #onRead = (size: number): boolean => {
    this.#received += size;
    this.#paused = !this.#hasRoom();
    this.onChange();
    return !this.#paused;
  };

  readonly #copyIn = (chunk: Buffer): void => {
    let at = 0;
    for (let size; at < chunk.length && !this.#paused; at += size) {
      this.#onRead((size = chunk.copy(this.#room(), 0, at)));
    }
    if (this.#paused) this.socket.pause();
    if (at < chunk.length) this.socket.unshift(chunk.subarray(at));
  };

  /** Only a new socket accepts `onread`, so it gets the old one's handle, as in `node:cluster`. */
  #takeOver(old: Socket): Socket {
    const owner = old as unknown as { _handle: unknown };
    const onread = { buffer: this.#room, callback: this.#onRead };
    const options = { handle: owner._handle, allowHalfOpen: true, onread };
    owner._handle = null;
    old.destroy();
    return new Socket(options).on('error', () => undefined);
  }
}
