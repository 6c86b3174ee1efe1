import {
  bytesOf,
  CHANNEL_NOTIFIES,
  DATA_TYPES,
  ELEMENT_BYTES,
  type Program,
  REDUCE_OPS,
  type TypedArray,
} from '@hcomm/plugin-api';
import { canReduce } from '@hcomm/plugin-api/internal';
import type { TypeScriptHandle } from '../../common/channel-handle.js';
import { NO_BYTES } from '../../common/stream.js';
import { pieceOf } from '../../common/wasm-memory.js';
import { COPY, reductionOf } from './kernels.js';
import { Faulted, flush, NO_PEER, Notifies, peek, type Resumable, write } from './resumable.js';

export const FRAME = { write: 0, read: 1, fence: 2, notify: 3, reply: 4, refusal: 5 } as const;
export const OVERWRITE = 0xff;

const HEADER_BYTES = 24;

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
type Region = () => Uint8Array;

interface Access {
  readonly key: number;
  region: Region;
}

const NOWHERE: Region = () => NO_BYTES;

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
  readonly #notifies: Notifies;
  readonly #exposed = new Map<number, TypedArray>();
  readonly #serving = this.#serve();
  /** The reply and the refusal that are still to be sent, in that order. */
  readonly #answers: Resumable[] = [];
  #requesting = false;
  #transmitting = false;
  #awaited: { frame: Frame; local: Region } | undefined;
  /** The peer's write and read that are under way. */
  #written: Access | undefined;
  #read: Access | undefined;
  #refusing = false;
  #ended: 'closed' | 'refused' | undefined;

  constructor(
    private readonly handle: TypeScriptHandle,
    private readonly wake: () => void,
  ) {
    this.#notifies = new Notifies(wake);
    handle.onReady = wake;
    wake();
  }

  expose(key: number, memory: TypedArray): void {
    this.#exposed.set(key, memory);
  }

  /** Afterwards not even an access that is under way touches the memory. */
  revoke(key: number): void {
    this.#exposed.delete(key);
    if (this.#read?.key === key) {
      const copy = this.#read.region().slice();
      this.#read.region = () => copy;
    }
    if (this.#written?.key === key) {
      this.#written.region = NOWHERE;
      this.#refuse();
    }
  }

  /** Serves the peer until that would wait. */
  advance(): void {
    if (this.#ended) return;
    try {
      this.#serving.next();
      while (this.#answers[0]?.next().done) this.#answers.shift();
    } catch {
      this.end('closed');
    }
  }

  /** Requests go one at a time, so that no write overtakes a read. */
  *request(peer: number, frame: Frame, local: Region = NOWHERE): Resumable {
    while (this.#requesting) yield this.#await(peer);
    this.#requesting = true;
    try {
      if (frame.kind === FRAME.read || frame.kind === FRAME.fence) this.#awaited = { frame, local };
      yield* this.#transmit(peer, frame, frame.kind === FRAME.write ? local : undefined);
      while (this.#awaited) yield this.#await(peer);
      if (frame.kind === FRAME.write || frame.kind === FRAME.notify)
        yield* flush(this.handle, peer);
      this.#requesting = false;
      this.wake();
    } catch (error) {
      // A refusal may have arrived before the stream ended.
      this.advance();
      throw this.#ended ? new Faulted({ kind: this.#ended, peer }) : error;
    } finally {
      // A request that is cut short leaves the stream unusable.
      if (this.#requesting) this.end('closed');
    }
  }

  *takeNotify(peer: number, notify: number): Resumable {
    while (!this.#notifies.take(notify)) yield this.#await(peer);
  }

  /** Ends the stream for both sides. */
  end(why: 'closed' | 'refused'): void {
    this.#ended ??= why;
    this.handle.close();
  }

  #await(peer: number): number {
    if (this.#ended) throw new Faulted({ kind: this.#ended, peer });
    return peer;
  }

  *#transmit(peer: number, frame: Frame, payload?: Region): Resumable {
    while (this.#transmitting) yield this.#await(peer);
    this.#transmitting = true;
    const size = payload ? frame.size : 0;
    const payloadFrom = (at: number): Uint8Array[] => {
      const bytes = (payload ?? NOWHERE)();
      if (bytes.length < size) throw new Faulted({ kind: 'closed', peer });
      return size > 0 ? [bytes.subarray(at)] : [];
    };
    yield* write(this.handle, encode(frame), size, payloadFrom, peer);
    this.#transmitting = false;
    this.wake();
  }

  *#serve(): Resumable {
    for (;;) {
      const frame = decode(yield* peek(this.handle, HEADER_BYTES, NO_PEER));
      this.handle.stream.consume(HEADER_BYTES);
      if (frame.kind === FRAME.write) {
        const access = (this.#written = this.#resolve(frame));
        yield* this.#receive(access ? frame : { ...frame, op: OVERWRITE }, () =>
          (access?.region ?? NOWHERE)(),
        );
        this.#written = undefined;
      } else if (frame.kind === FRAME.read || frame.kind === FRAME.fence) {
        // A peer waits for each reply, so a second request now breaks the protocol.
        if (this.#answers.length > 0 && !this.#refusing) return this.end('closed');
        const access = frame.kind === FRAME.read ? this.#resolve(frame) : undefined;
        if (!this.#refusing) this.#answers.push(this.#reply(frame, (this.#read = access)));
      } else if (frame.kind === FRAME.notify && frame.key < CHANNEL_NOTIFIES) {
        if (!this.#refusing) this.#notifies.record(frame.key);
      } else if (frame.kind === FRAME.reply && this.#awaited?.frame.size === frame.size) {
        yield* this.#receive(this.#awaited.frame, this.#awaited.local);
        this.#awaited = undefined;
      } else {
        return this.end(frame.kind === FRAME.refusal ? 'refused' : 'closed');
      }
    }
  }

  *#reply(request: Frame, access: Access | undefined): Resumable {
    const reply = { ...request, kind: FRAME.reply, size: access ? request.size : 0 };
    yield* this.#transmit(NO_PEER, reply, access && (() => access.region()));
    this.#read = undefined;
  }

  /** Finds the exposed bytes that `frame` names. After one refusal, everything is refused. */
  #resolve(frame: Frame): Access | undefined {
    if (this.#refusing) return undefined;
    const { key, offset, size, op } = frame;
    const memory = this.#exposed.get(key);
    const dtype = DATA_TYPES.at(frame.dtype);
    const reducible =
      dtype &&
      op < REDUCE_OPS.indexOf('avg') &&
      canReduce(dtype, REDUCE_OPS[op]) &&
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
    this.#answers.push(this.#transmit(NO_PEER, refusal));
    this.wake();
  }

  *#receive({ size, dtype, op }: Frame, region: Region): Resumable {
    const type = DATA_TYPES[dtype];
    const width = op === OVERWRITE ? 1 : ELEMENT_BYTES[type];
    const reduction =
      op === OVERWRITE ? COPY : reductionOf(REDUCE_OPS[op] as Program['op'], type, [type, type], 1);
    for (let at = 0; at < size;) {
      const ready = yield* peek(this.handle, width, NO_PEER);
      const piece = ready.subarray(0, Math.min(size - at, ready.length - (ready.length % width)));
      const target = region().subarray(at, (at += piece.length));
      if (target.length === piece.length) {
        const into = pieceOf(target);
        reduction.run(into, op === OVERWRITE ? [pieceOf(piece)] : [into, pieceOf(piece)]);
      }
      this.handle.stream.consume(piece.length);
    }
  }
}
