import type { Socket } from 'node:net';

/** One HCCP frame: a JSON object behind its length. */
export interface Message {
  readonly type: string;
}

/** A socket after its handshake, with the bytes that were read beyond that. */
export interface RawSocket {
  readonly socket: Socket;
  readonly early: Uint8Array;
}

/** Node has no public way to a socket's descriptor. -1 once the socket is destroyed. */
export function descriptorOf(socket: Socket): number {
  return (socket as unknown as { _handle: { fd: number } | null })._handle?.fd ?? -1;
}

const LENGTH_BYTES = 4;
/** What a peer may send before it has proved that it knows the secret, and after. */
const UNAUTHENTICATED_FRAME_BYTES = 1024;
const AUTHENTICATED_FRAME_BYTES = 256 * 1024 * 1024;

export class ConnectionEnded extends Error {
  /** `garbled`: the peer does not speak HCCP. */
  constructor(readonly garbled: boolean) {
    super(garbled ? 'the peer does not speak HCCP' : 'the connection ended');
  }
}

export function encodeFrame(message: Message): Buffer {
  const text = JSON.stringify(message);
  const frame = Buffer.allocUnsafe(LENGTH_BYTES + Buffer.byteLength(text));
  frame.writeUInt32BE(frame.write(text, LENGTH_BYTES));
  return frame;
}

/** Frames on a socket. They are parsed only when asked for, because raw data may follow. */
export class Connection {
  #chunks: Buffer[] = [];
  #buffered = 0;
  #limit = UNAUTHENTICATED_FRAME_BYTES;
  #ended: ConnectionEnded | undefined;
  #wake: (() => void) | undefined;
  /** Settles when the peer has closed its side, or we have. */
  readonly ended: Promise<void>;

  constructor(readonly socket: Socket) {
    socket.setNoDelay(true).on('data', this.#onData);
    socket.on('error', () => undefined);
    this.ended = new Promise((resolve) => {
      const end = (): void => {
        this.#ended ??= new ConnectionEnded(false);
        this.#wake?.();
        resolve();
      };
      socket.on('end', end).on('close', end);
    });
    // A failed write would destroy the socket, and with it the peer's unread last words.
    const write = socket._write.bind(socket);
    socket._write = (chunk, encoding, done) => write(chunk, encoding, () => done());
    socket._writev = undefined;
  }

  trust(): void {
    this.#limit = AUTHENTICATED_FRAME_BYTES;
  }

  send<M extends Message>(message: M | Buffer): void {
    if (!this.socket.writable) return;
    this.socket.write(Buffer.isBuffer(message) ? message : encodeFrame(message));
  }

  /** Rejects with `ConnectionEnded` after the last frame. */
  async next<M extends Message>(): Promise<M> {
    for (;;) {
      const message = this.#parse();
      if (message) return message as M;
      if (this.#ended) throw this.#ended;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  /** Closes once everything has been sent. */
  finish(): void {
    this.socket.destroySoon();
  }

  close(): void {
    this.socket.destroy();
  }

  /** Ends the framing and gives the socket away. */
  unwrap(): RawSocket {
    const { socket } = this;
    socket.off('data', this.#onData);
    Reflect.deleteProperty(socket, '_write');
    return { socket, early: Buffer.concat(this.#chunks.splice(0)) };
  }

  readonly #onData = (chunk: Buffer): void => {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    this.#wake?.();
  };

  #parse(): Message | undefined {
    if (this.#buffered < LENGTH_BYTES) return undefined;
    const size = LENGTH_BYTES + this.#head(LENGTH_BYTES).readUInt32BE();
    if (size > this.#limit) return this.#garbled();
    if (this.#buffered < size) return undefined;
    const head = this.#head(size);
    if (head.length === size) this.#chunks.shift();
    else this.#chunks[0] = head.subarray(size);
    this.#buffered -= size;
    try {
      const message = JSON.parse(head.toString('utf8', LENGTH_BYTES, size)) as Message;
      return typeof message.type === 'string' ? message : this.#garbled();
    } catch {
      return this.#garbled();
    }
  }

  #head(size: number): Buffer {
    if (this.#chunks[0].length < size) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }

  #garbled(): undefined {
    this.#ended = new ConnectionEnded(true);
    this.#chunks = [];
    this.#buffered = 0;
    this.close();
    return undefined;
  }
}
