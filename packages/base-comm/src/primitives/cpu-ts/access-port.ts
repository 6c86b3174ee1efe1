import {
  bytesOf,
  CHANNEL_NOTIFIES,
  DATA_TYPES,
  ELEMENT_BYTES,
  isReducible,
  type Program,
  REDUCE_OPS,
  type TypedArray,
} from '@hcomm/plugin-api';
import { type SocketStream, StreamEnded } from '../../common/socket-stream.js';
import { foldBytes } from './kernels.js';
import { Notifies } from './notifies.js';

export const FRAME = { write: 0, read: 1, fence: 2, notify: 3, reply: 4, refusal: 5 } as const;
export const OVERWRITE = 0xff;

const HEADER_BYTES = 24;
const PIECE_BYTES = 64 * 1024;

/** The header of a frame on the one-sided stream. Offset and size are in bytes. */
export interface Frame {
  readonly kind: number;
  readonly dtype: number;
  readonly op: number;
  readonly key: number;
  readonly offset: number;
  readonly size: number;
}

/** Bytes that are looked up again after every wait. They come back short if their array is gone. */
export type Region = () => Uint8Array;

interface Access {
  readonly key: number;
  region: Region;
}

export class AccessRefused extends Error {}

const NOWHERE: Region = () => new Uint8Array(0);

function encode({ kind, dtype, op, key, offset, size }: Frame): Uint8Array {
  const header = Buffer.alloc(HEADER_BYTES);
  header.set([kind, dtype, op]);
  header.writeUInt32LE(key, 4);
  header.writeBigUInt64LE(BigInt(offset), 8);
  header.writeBigUInt64LE(BigInt(size), 16);
  return header;
}

function decode(bytes: Uint8Array): Frame {
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const [kind, dtype, op] = bytes;
  const [offset, size] = [8, 16].map((at) => Number(view.getBigUint64(at, true)));
  return { kind, dtype, op, key: view.getUint32(4, true), offset, size };
}

/** Both ends of one-sided traffic on one channel: it sends requests and serves the peer's. */
export class AccessPort {
  readonly notifies = new Notifies();
  readonly #exposed = new Map<number, TypedArray>();
  readonly #replies = new Notifies();
  #requests: Promise<unknown> = Promise.resolve();
  #frames: Promise<unknown> = Promise.resolve();
  #awaited: { frame: Frame; local: Region } | undefined;
  /** The peer's write and read that are under way. */
  #written: Access | undefined;
  #read: Access | undefined;
  #replying = false;
  #refusing = false;
  #ended: Error | undefined;

  constructor(private readonly stream: SocketStream) {
    this.#serve().catch(() => this.end(new StreamEnded()));
  }

  expose(key: number, memory: TypedArray): void {
    this.#exposed.set(key, memory);
  }

  /** Afterwards not even an access that is under way touches the memory. */
  conceal(key: number): void {
    this.#exposed.delete(key);
    if (this.#replying && this.#read?.key === key) {
      const copy = this.#read.region().slice();
      this.#read.region = () => copy;
    }
    if (this.#written?.key === key) {
      this.#written.region = NOWHERE;
      this.#refuse();
    }
  }

  /** Requests go one at a time, so that no write overtakes a read. */
  request(frame: Frame, local: Region = NOWHERE): Promise<void> {
    const done = this.#requests.then(async () => {
      if (this.#ended) throw this.#ended;
      const answered = frame.kind === FRAME.read || frame.kind === FRAME.fence;
      if (answered) this.#awaited = { frame, local };
      await this.#transmit(frame, frame.kind === FRAME.write ? local : undefined);
      if (answered) await this.#replies.wait(0);
    });
    this.#requests = done.catch(() => undefined);
    return done.catch((error: unknown) =>
      Promise.reject(error instanceof StreamEnded ? (this.#ended ?? error) : (error as Error)),
    );
  }

  /** Ends the stream for both sides. */
  end(why: Error): void {
    this.#ended ??= why;
    this.stream.close();
    this.notifies.end(this.#ended);
    this.#replies.end(this.#ended);
  }

  #transmit(frame: Frame, payload?: Region): Promise<void> {
    const done = this.#frames.then(async () => {
      if (frame.kind === FRAME.reply && frame.size === 0) this.#replying = false;
      await this.stream.write(encode(frame));
      for (let at = 0; payload && at < frame.size; at += PIECE_BYTES) {
        if (this.#ended) throw this.#ended;
        const piece = payload().slice(at, at + PIECE_BYTES);
        if (piece.length === 0) throw new StreamEnded();
        if (frame.kind === FRAME.reply && at + PIECE_BYTES >= frame.size) this.#replying = false;
        await this.stream.write(piece);
      }
    });
    this.#frames = done.catch(() => this.end(new StreamEnded()));
    return done;
  }

  async #serve(): Promise<never> {
    for (;;) {
      const frame = decode(await this.stream.readExactly(HEADER_BYTES));
      if (this.#ended) throw this.#ended;
      if (frame.kind === FRAME.write) {
        const access = (this.#written = this.#resolve(frame));
        await this.#receive(frame, () => (access?.region ?? NOWHERE)());
        this.#written = undefined;
      } else if (frame.kind === FRAME.read || frame.kind === FRAME.fence) {
        this.#reply(frame);
      } else if (frame.kind === FRAME.notify && frame.key < CHANNEL_NOTIFIES) {
        if (!this.#refusing) this.notifies.record(frame.key);
      } else if (frame.kind === FRAME.reply && this.#awaited?.frame.size === frame.size) {
        await this.#receive(this.#awaited.frame, this.#awaited.local);
        this.#awaited = undefined;
        this.#replies.record(0);
      } else if (frame.kind === FRAME.refusal) {
        this.end(new AccessRefused());
      } else {
        throw new StreamEnded();
      }
    }
  }

  #reply(frame: Frame): void {
    // A peer waits for each reply, so a second request now breaks the protocol.
    if (this.#replying) throw new StreamEnded();
    const access = (this.#read = frame.kind === FRAME.read ? this.#resolve(frame) : undefined);
    if (this.#refusing) return;
    this.#replying = true;
    const reply = { ...frame, kind: FRAME.reply, size: access ? frame.size : 0 };
    this.#transmit(reply, access && (() => access.region())).then(
      () => {
        if (this.#read === access) this.#read = undefined;
      },
      () => undefined,
    );
  }

  /** Finds the exposed bytes that `frame` names. After one refusal, everything is refused. */
  #resolve(frame: Frame): Access | undefined {
    if (this.#refusing) return undefined;
    const { key, offset, size, op } = frame;
    const memory = this.#exposed.get(key);
    const dtype = DATA_TYPES.at(frame.dtype);
    const reducible =
      dtype &&
      isReducible(dtype) &&
      op < REDUCE_OPS.indexOf('avg') &&
      size % ELEMENT_BYTES[dtype] === 0;
    if (memory && offset + size <= memory.byteLength && (op === OVERWRITE || reducible)) {
      return { key, region: () => bytesOf(memory).subarray(offset, offset + size) };
    }
    this.#refuse();
    return undefined;
  }

  #refuse(): void {
    if (this.#refusing) return;
    this.#refusing = true;
    const refusal = { kind: FRAME.refusal, dtype: 0, op: 0, key: 0, offset: 0, size: 0 };
    this.#transmit(refusal).catch(() => undefined);
  }

  async #receive({ size, dtype, op }: Frame, region: Region): Promise<void> {
    for (let at = 0; at < size; at += PIECE_BYTES) {
      const piece = await this.stream.readExactly(Math.min(PIECE_BYTES, size - at));
      if (this.#ended) throw this.#ended;
      const target = region().subarray(at, at + piece.length);
      if (target.length < piece.length) continue;
      if (op === OVERWRITE) target.set(piece);
      else
        foldBytes(DATA_TYPES[dtype], REDUCE_OPS[op] as Program['op'], target, [target, piece], 1);
    }
  }
}
