// A cursor is one task of a program, and how far it has come. A cached program keeps its cursors, so
// that a launch allocates next to nothing.
import {
  type Block,
  countOf,
  type DataType,
  ELEMENT_BYTES,
  type FoldTask,
  mixesTypes,
  type Program,
  type SendTask,
  type Slice,
} from '@hcomm/plugin-api';
import { byteLengthOf, isScaled } from '@hcomm/plugin-api/internal';
import type { TypeScriptHandle } from '../../common/channel-handle.js';
import { NO_BYTES, type Stream } from '../../common/stream.js';
import { NOTHING, type Piece, pieceOf } from '../../common/wasm-memory.js';
import type { ThreadEvent } from '../trace.js';
import { COPY, type Reduction, reductionOf, scaledReductionOf } from './kernels.js';
import { Faulted, NO_PEER, type Resumable } from './resumable.js';

const ENVELOPE_BYTES = 16;
/** The last byte of an envelope counts the padding behind it, in these. */
const PADDING_UNIT = 64;
const PIECE_BYTES = 256 * 1024;
/** Below this, copying twice costs less than waiting for the reader. */
const LEAST_RENDEZVOUS_BYTES = 4096;

/** What a cursor needs of its launch. */
export interface CursorHost {
  readonly call: number;
  readonly check: number;
  /** Look it up again after every wait, since the array may go. */
  piece(buffer: number, at: number, size: number): Piece;
  note(kind: ThreadEvent['kind'], peer?: number): void;
}

export interface Cursor {
  /** The peer that it waits for, or `NO_PEER`. */
  readonly awaited: number;
  begin(run: CursorHost): void;
  /** Goes on until it would wait, and gives whether it is done. It throws `Faulted`. */
  advance(run: CursorHost): boolean;
  /** Afterwards no peer reads this rank's arrays. It may still go on, with copies of them. */
  withdraw?(): void;
  abort?(): void;
}

const envelope = new Int32Array(ENVELOPE_BYTES / 4);
const envelopeBytes = new Uint8Array(envelope.buffer);

const wordAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

/** A message of scaled int8 is only moved, so its slices can count its bytes. */
function moved(block: Block, wire: DataType | undefined, dtype: DataType): Block {
  if (!isScaled(wire, dtype)) return block;
  return block.map((each) => ({ ...each, count: byteLengthOf(each.count, wire, dtype) }));
}

export class SendCursor implements Cursor {
  readonly awaited: number;
  readonly #source: Block;
  readonly #width: number;
  readonly #size: number;
  /** Negative within the envelope. */
  #sent = 0;
  #posted = false;

  constructor(
    { peer, source, wire }: SendTask,
    dtype: DataType,
    private readonly handle: TypeScriptHandle,
  ) {
    this.awaited = peer;
    this.#source = moved(source, wire, dtype);
    this.#width = ELEMENT_BYTES[wire ?? dtype];
    this.#size = countOf(this.#source) * this.#width;
  }

  begin(): void {
    this.#sent = -ENVELOPE_BYTES;
    this.#posted = false;
  }

  advance(run: CursorHost): boolean {
    const { stream } = this.handle;
    while (this.#sent < this.#size) {
      if (!(this.#posted ? this.#completePost(stream) : this.#write(run, stream))) break;
    }
    if (this.#sent < this.#size || !stream.flushed) {
      if (stream.ended('outgoing')) throw new Faulted({ kind: 'closed', peer: this.awaited });
      return false;
    }
    run.note('sent', this.awaited);
    return true;
  }

  withdraw(): void {
    if (this.#posted) this.handle.stream.rendezvous?.cancel();
  }

  #completePost({ rendezvous }: Stream): boolean {
    const taken = rendezvous?.complete();
    if (taken === undefined) return false;
    this.#sent += taken;
    this.#posted = false;
    return true;
  }

  #write(run: CursorHost, stream: Stream): boolean {
    const head = this.#head(run);
    const parts = head.length > 0 ? [head] : [];
    let at = Math.max(this.#sent, 0);
    for (const { buffer, offset, count } of this.#source) {
      const size = count * this.#width - at;
      if (size > 0) {
        const piece = run.piece(buffer, offset * this.#width + at, size);
        const first = parts.length === (head.length > 0 ? 1 : 0);
        if (first && size >= LEAST_RENDEZVOUS_BYTES && stream.rendezvous?.post(head, piece)) {
          this.#sent += head.length;
          return (this.#posted = true);
        }
        parts.push(piece.bytes);
        // The next slice may be read in place.
        if (piece.memory && size >= LEAST_RENDEZVOUS_BYTES && stream.rendezvous) break;
      }
      at = Math.max(0, -size);
    }
    const taken = stream.write(parts);
    this.#sent += taken;
    return taken > 0;
  }

  /** What is left of the envelope. */
  #head({ call, check }: CursorHost): Uint8Array {
    if (this.#sent >= 0) return NO_BYTES;
    envelope[0] = call;
    envelope[1] = check;
    envelope[2] = this.#size;
    envelope[3] = this.#size / 2 ** 32;
    return this.#sent === -ENVELOPE_BYTES ? envelopeBytes : envelopeBytes.subarray(this.#sent);
  }
}

interface Sender {
  readonly peer: number;
  readonly handle: TypeScriptHandle;
  /** Its place among the operands. */
  readonly position: number;
}

export class FoldCursor implements Cursor {
  awaited = NO_PEER;
  readonly #senders: Sender[];
  readonly #target: Block;
  readonly #dtype: DataType;
  readonly #scales: boolean;
  readonly #width: number;
  readonly #size: number;
  /** One per slice of the target, since their types may differ. */
  readonly #reductions: Reduction[];
  readonly #pieces: Piece[];
  /** How many envelopes have been checked, and then the place in the target. */
  #opened = 0;
  #index = 0;
  #at = 0;
  /** What is left of the padding behind the last checked envelope. */
  #padding = 0;

  constructor(
    private readonly task: FoldTask,
    { dtype, op }: Program,
    handleOf: (peer: number) => TypeScriptHandle,
  ) {
    const { operands, wire, divisor } = task;
    this.#senders = operands.flatMap((peer, position) =>
      typeof peer === 'number' ? { peer, handle: handleOf(peer), position } : [],
    );
    const target = this.#senders.length > 0 ? moved(task.target, wire, dtype) : task.target;
    const converts = target === task.target && mixesTypes(task, dtype);
    const slices = [
      ...target,
      ...operands.flatMap((each) => (typeof each === 'number' ? [] : each)),
    ];
    this.#target = target;
    this.#dtype = dtype;
    this.#scales = converts && slices.some((slice) => isScaled(slice.dtype, dtype));
    this.#width = ELEMENT_BYTES[wire ?? dtype];
    this.#size = countOf(target) * this.#width;
    this.#reductions = target.map((slice, index) => {
      const types = operands.map(
        (each) => (typeof each === 'number' ? wire : each[index].dtype) ?? dtype,
      );
      if (types.length === 1 && divisor === 1 && !converts) return COPY;
      return (this.#scales ? scaledReductionOf : reductionOf)(
        op,
        slice.dtype ?? dtype,
        types,
        divisor,
      );
    });
    this.#pieces = operands.map(() => NOTHING);
  }

  begin(run: CursorHost): void {
    this.#opened = this.#index = this.#at = this.#padding = 0;
    if (this.#senders.length > 0) run.note('stalled', this.#senders[0].peer);
  }

  advance(run: CursorHost): boolean {
    const senders = this.#senders;
    while (this.#padding > 0 || this.#opened < senders.length) {
      const moved =
        this.#padding > 0
          ? this.#skipPadding(senders[this.#opened - 1])
          : this.#open(run, senders[this.#opened]);
      if (!moved) return false;
    }
    for (const target = this.#target; this.#index < target.length; this.#index++, this.#at = 0) {
      while (this.#at < target[this.#index].count) {
        const advanced = this.#reduceReady(run, target[this.#index]);
        // They would keep the arrays alive.
        for (let i = 0; i < this.#pieces.length; i++) this.#pieces[i] = NOTHING;
        if (!advanced) return false;
      }
    }
    for (let i = 0; i < senders.length; i++) run.note('received', senders[i].peer);
    return true;
  }

  /** Checks a message's envelope before a single byte of the target is written. */
  #open(run: CursorHost, sender: Sender): boolean {
    const head = this.#peek(sender, ENVELOPE_BYTES);
    if (head.length === 0) return false;
    const { peer, handle } = sender;
    run.note('resumed', peer);
    const call = wordAt(head, 0);
    const check = wordAt(head, 4);
    const bytes = (wordAt(head, 8) >>> 0) + (wordAt(head, 12) & 0xffffff) * 2 ** 32;
    this.#padding = head[ENVELOPE_BYTES - 1] * PADDING_UNIT;
    handle.stream.consume(ENVELOPE_BYTES);
    if (call !== (run.call | 0) || check !== (run.check | 0) || bytes !== this.#size) {
      throw new Faulted({ kind: 'mismatch', peer, call, check, bytes, expectedBytes: this.#size });
    }
    if (++this.#opened < this.#senders.length)
      run.note('stalled', this.#senders[this.#opened].peer);
    return true;
  }

  #skipPadding(sender: Sender): boolean {
    const size = Math.min(this.#peek(sender, 1).length, this.#padding);
    if (size > 0) sender.handle.stream.consume(size);
    this.#padding -= size;
    return size > 0;
  }

  /** Fills some of a slice, as far as every peer's elements have come. */
  #reduceReady(run: CursorHost, slice: Slice): boolean {
    const { operands } = this.task;
    const senders = this.#senders;
    const pieces = this.#pieces;
    const width = this.#width;
    let count = Math.min(slice.count - this.#at, PIECE_BYTES / width);
    for (let i = 0; i < senders.length; i++) {
      const bytes = this.#peek(senders[i], width);
      if (bytes.length === 0) return false;
      count = Math.min(count, Math.floor(bytes.length / width));
      const inPlace = senders[i].handle.stream.rendezvous?.peeked;
      pieces[senders[i].position] = inPlace ?? pieceOf(bytes);
    }
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i];
      const { bytes, memory, address } = pieces[i];
      if (typeof operand !== 'number') pieces[i] = this.#elements(run, operand[this.#index], count);
      else if (bytes.length > count * width) {
        pieces[i] = { bytes: bytes.subarray(0, count * width), memory, address };
      }
    }
    this.#reductions[this.#index].run(this.#elements(run, slice, count), pieces);
    for (let i = 0; i < senders.length; i++) {
      if (senders[i].handle.stream.consume(count * width) !== false) continue;
      // The sender has withdrawn them, and sends them again. Only a plain receive can be repeated.
      if (operands.length === 1) return true;
      throw new Faulted({ kind: 'closed', peer: senders[i].peer });
    }
    this.#at += count;
    return true;
  }

  #peek({ peer, handle: { stream } }: Sender, least: number): Uint8Array {
    const bytes = stream.peek(least);
    if (bytes.length > 0) return bytes;
    if (stream.ended('incoming')) throw new Faulted({ kind: 'closed', peer });
    this.awaited = peer;
    return bytes;
  }

  #elements(run: CursorHost, { buffer, offset, dtype }: Slice, count: number): Piece {
    const width = ELEMENT_BYTES[dtype ?? this.#dtype];
    if (this.#scales) {
      const [at, size] = [this.#at, count].map((n) => byteLengthOf(n, dtype, this.#dtype));
      return run.piece(buffer, offset * width + at, size);
    }
    return run.piece(buffer, (offset + this.#at) * width, count * width);
  }
}

/** Any other task. */
export class ResumableCursor implements Cursor {
  awaited = NO_PEER;
  #work: Resumable | undefined;

  constructor(private readonly start: (run: CursorHost) => Resumable) {}

  begin(run: CursorHost): void {
    this.#work = this.start(run);
  }

  advance(): boolean {
    const step = this.#work!.next();
    if (step.done) this.#work = undefined;
    else this.awaited = step.value;
    return step.done === true;
  }

  abort(): void {
    this.#work?.return();
    this.#work = undefined;
  }
}
