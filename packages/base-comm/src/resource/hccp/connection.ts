import type { Socket } from 'node:net';
import type { Keys } from '../../common/encryption/cipher.js';
import { RecordReader, RecordWriter } from '../../common/encryption/records.js';
import type { EncryptMode } from '../../config-mgr/encryption.js';
import { ByteQueue } from './byte-queue.js';

/** One HCCP frame: a JSON object behind its length. */
export interface Message {
  readonly type: string;
}

/** A socket after its handshake, with the bytes that were read beyond that. */
export interface RawSocket {
  readonly socket: Socket;
  readonly early: Uint8Array;
}

/** What a handshake has settled. */
export interface Session {
  readonly encrypted: boolean;
  readonly peerMode: EncryptMode;
  /** Each label gives other keys. Frames use those without one. */
  keys(label?: string): Keys;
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
  /** `garbled`: the peer does not speak HCCP, or a record failed authentication. */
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
  /** Missing until the peer has proved that it knows the secret. */
  session: Session | undefined;
  readonly #received = new ByteQueue();
  #frames = this.#received;
  #writer: RecordWriter | undefined;
  #reader: RecordReader | undefined;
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

  /** It has ended because of what arrived. */
  get garbled(): boolean {
    return this.#ended?.garbled ?? false;
  }

  trust(session: Session): void {
    this.session = session;
    if (!session.encrypted) return;
    const { outgoing, incoming } = session.keys();
    this.#writer = new RecordWriter(outgoing);
    this.#reader = new RecordReader(incoming);
    this.#frames = new ByteQueue();
  }

  send<M extends Message>(message: M | Buffer): void {
    if (!this.socket.writable) return;
    const frame = Buffer.isBuffer(message) ? message : encodeFrame(message);
    this.socket.write(
      this.#writer ? Buffer.concat(this.#writer.seal([frame], frame.length)) : frame,
    );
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
    return { socket, early: this.#received.take() };
  }

  readonly #onData = (chunk: Buffer): void => {
    this.#received.push(chunk);
    this.#wake?.();
  };

  #parse(): Message | undefined {
    if (!this.#has(LENGTH_BYTES)) return undefined;
    const size = LENGTH_BYTES + this.#frames.peek(LENGTH_BYTES).readUInt32BE();
    const limit = this.session ? AUTHENTICATED_FRAME_BYTES : UNAUTHENTICATED_FRAME_BYTES;
    if (size > limit) return this.#reject();
    if (!this.#has(size)) return undefined;
    try {
      const message = JSON.parse(this.#frames.take(size).toString('utf8', LENGTH_BYTES)) as Message;
      return typeof message.type === 'string' ? message : this.#reject();
    } catch {
      return this.#reject();
    }
  }

  /** Opens no more records than it must. */
  #has(size: number): boolean {
    const reader = this.#reader;
    while (reader && this.#frames.size < size && this.#received.size >= reader.wanted) {
      const plain = reader.open(this.#received.take(reader.wanted));
      if (plain) this.#frames.push(plain);
      else this.#reject();
    }
    return this.#frames.size >= size;
  }

  #reject(): undefined {
    this.#ended = new ConnectionEnded(true);
    this.#received.take();
    this.#frames.take();
    this.close();
    return undefined;
  }
}
