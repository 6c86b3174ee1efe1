// A record is two Noise messages: a length, and that many bytes. The length is sealed too, or
// changing it could make the reader wait for bytes that never come.
import { Cipher, TAG_BYTES } from './cipher.js';

const HEADER_BYTES = 2 + TAG_BYTES;
/** Fits Noise's 65,535 with its tag, and ends on a cache line. */
export const RECORD_BYTES = 65_472;

/** Takes the first `size` bytes off `parts`. */
export function shiftBytes(parts: Uint8Array[], size: number): Uint8Array[] {
  const taken: Uint8Array[] = [];
  for (let left = size; left > 0; left -= taken.at(-1)!.length) {
    taken.push(parts[0].subarray(0, left));
    if (parts[0].length > left) parts[0] = parts[0].subarray(left);
    else parts.shift();
  }
  return taken;
}

export class RecordWriter {
  readonly #cipher: Cipher;

  constructor(key: Uint8Array) {
    this.#cipher = new Cipher(key);
  }

  /** The records of the first `size` bytes of `parts`, in pieces. */
  seal(parts: readonly Uint8Array[], size: number): Buffer[] {
    const rest = [...parts];
    const pieces: Buffer[] = [];
    for (let at = 0; at < size; at += RECORD_BYTES) {
      const length = Math.min(size - at, RECORD_BYTES);
      pieces.push(
        ...this.#cipher.encrypt([Uint8Array.of(length >> 8, length)]),
        ...this.#cipher.encrypt(shiftBytes(rest, length)),
      );
    }
    return pieces;
  }
}

export class RecordReader {
  /** The size of what `open` takes next. */
  wanted = HEADER_BYTES;
  readonly #cipher: Cipher;
  #inRecord = false;

  constructor(key: Uint8Array) {
    this.#cipher = new Cipher(key);
  }

  /** A record's bytes, which are none for its header. Nothing if it fails authentication. */
  open(sealed: Uint8Array): Buffer | undefined {
    const plain = this.#cipher.decrypt(sealed);
    if (!plain) return undefined;
    this.#inRecord = !this.#inRecord;
    this.wanted = this.#inRecord ? plain.readUInt16BE() + TAG_BYTES : HEADER_BYTES;
    return this.#inRecord ? plain.subarray(0, 0) : plain;
  }
}
