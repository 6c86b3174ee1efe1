import { type Direction, NO_BYTES, type Stream, type Traffic } from '../stream.js';
import type { Keys } from './cipher.js';
import { RECORD_BYTES, RecordReader, RecordWriter, shiftBytes } from './records.js';

const MOST_SEALED_BYTES = 4 * RECORD_BYTES;

/** Any stream, in records. The addon's counterpart is in native/transport/encryption. */
export class EncryptedStream implements Stream {
  /** A record has failed authentication. */
  corrupt = false;
  readonly #writer: RecordWriter;
  readonly #reader: RecordReader;
  #unsent: Uint8Array[] = [];
  readonly #gathered: Uint8Array[] = [];
  #gatheredBytes = 0;
  #plain = NO_BYTES;

  constructor(
    private readonly inner: Stream,
    keys: Keys,
  ) {
    this.#writer = new RecordWriter(keys.outgoing);
    this.#reader = new RecordReader(keys.incoming);
  }

  /** The last byte counts as taken only once all records are out, so that the caller comes back. */
  write(parts: readonly Uint8Array[]): number {
    if (this.#unsent.length > 0) return Number(this.#send());
    const total = parts.reduce((sum, part) => sum + part.length, 0);
    const size = Math.min(total, MOST_SEALED_BYTES);
    this.#unsent = this.#writer.seal(parts, size);
    return this.#send() ? size : size - 1;
  }

  get flushed(): boolean {
    return this.inner.flushed;
  }

  peek(least: number): Uint8Array {
    while (this.#plain.length < least) {
      const next = this.#openNext();
      if (!next) return NO_BYTES;
      this.#plain = this.#plain.length > 0 ? Buffer.concat([this.#plain, next]) : next;
    }
    return this.#plain;
  }

  consume(size: number): void {
    this.#plain = this.#plain.subarray(size);
  }

  ended(direction: Direction): boolean {
    return this.corrupt || this.inner.ended(direction);
  }

  close(): void {
    this.inner.close();
  }

  traffic(): Traffic[] {
    return this.inner.traffic?.() ?? [];
  }

  #send(): boolean {
    while (this.#unsent.length > 0) {
      const taken = this.inner.write(this.#unsent);
      if (taken === 0) return false;
      shiftBytes(this.#unsent, taken);
    }
    return true;
  }

  #openNext(): Uint8Array | undefined {
    const { wanted } = this.#reader;
    while (!this.corrupt) {
      const piece = this.inner.peek(1).subarray(0, wanted - this.#gatheredBytes);
      if (piece.length === 0) return undefined;
      let plain: Buffer | undefined;
      if ((this.#gatheredBytes += piece.length) < wanted) {
        this.#gathered.push(new Uint8Array(piece));
      } else {
        const earlier = this.#gathered.splice(0);
        plain = this.#reader.open(earlier.length > 0 ? Buffer.concat([...earlier, piece]) : piece);
        this.#gatheredBytes = 0;
        this.corrupt = !plain;
      }
      this.inner.consume(piece.length);
      if (plain) return plain;
    }
    return undefined;
  }
}
