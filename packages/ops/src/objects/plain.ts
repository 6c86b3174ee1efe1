// Small values of the usual kinds as bytes. V8's serializer takes several microseconds to set up,
// which is longer than a message takes to another rank of the host.
import { isProxy } from 'node:util/types';
import { bytesOf, type TypedArray } from '@hcomm/plugin-api';

const MOST_BYTES = 2048;
const MOST_OBJECTS = 32;

const CONSTANTS: readonly unknown[] = [undefined, null, false, true];
const [NUMBER, LATIN1, UTF16, LIST, RECORD, FIRST_ARRAY] = [4, 5, 6, 7, 8, 9];
const ARRAYS = [
  Float32Array,
  Float64Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
];
const PROTOTYPES: readonly unknown[] = ARRAYS.map(({ prototype }) => prototype);

/** Each value is a byte for its kind, and for most a length of two bytes and then the contents. */
class Writer {
  readonly bytes = Buffer.alloc(MOST_BYTES);
  at = 0;
  seen: object[] = [];

  value(value: unknown): boolean {
    if (typeof value === 'string') return this.#text(value);
    if (typeof value === 'number') {
      if (this.at + 9 > MOST_BYTES) return false;
      this.bytes[this.at] = NUMBER;
      this.at = this.bytes.writeDoubleLE(value, this.at + 1);
      return true;
    }
    if (typeof value === 'object' && value !== null)
      return this.#isNew(value) && this.#object(value);
    const constant = CONSTANTS.indexOf(value);
    return constant >= 0 && this.#head(constant, 0, 0);
  }

  /** Only V8 keeps the identity of an object that appears twice. */
  #isNew(object: object): boolean {
    return !this.seen.includes(object) && this.seen.push(object) <= MOST_OBJECTS;
  }

  #head(kind: number, length: number, leastBytes: number): boolean {
    if (this.at + 3 + leastBytes > MOST_BYTES) return false;
    this.bytes[this.at] = kind;
    this.at = this.bytes.writeUInt16LE(length, this.at + 1);
    return true;
  }

  #text(text: string): boolean {
    const { bytes, at } = this;
    if (!this.#head(LATIN1, text.length, 2 * text.length)) return false;
    let all = 0;
    for (let i = 0; i < text.length; i++) all |= bytes[at + 3 + i] = text.charCodeAt(i);
    if (all > 0xff) bytes[at] = UTF16;
    this.at += all > 0xff ? bytes.write(text, this.at, 'utf16le') : text.length;
    return true;
  }

  #object(object: object): boolean {
    if (isProxy(object)) return false;
    const prototype: unknown = Object.getPrototypeOf(object);
    if (prototype === Object.prototype) {
      const keys = Object.keys(object);
      const entry = (key: string): boolean =>
        key !== '__proto__' &&
        this.#text(key) &&
        this.value((object as Record<string, unknown>)[key]);
      return this.#head(RECORD, keys.length, keys.length) && keys.every(entry);
    }
    if (prototype === Array.prototype && Array.isArray(object)) {
      const { length } = object;
      if (!this.#head(LIST, length, length) || Object.keys(object).length !== length) return false;
      for (let i = 0; i < length; i++) if (!(i in object) || !this.value(object[i])) return false;
      return true;
    }
    const kind = PROTOTYPES.indexOf(prototype);
    if (kind < 0 || !ArrayBuffer.isView(object)) return false;
    const { buffer, byteLength, length } = object as TypedArray;
    const isWhole =
      length > 0 && buffer.byteLength === byteLength && (buffer as ArrayBuffer).resizable === false;
    if (!isWhole || !this.#isNew(buffer) || !this.#head(FIRST_ARRAY + kind, length, byteLength))
      return false;
    this.bytes.set(bytesOf(object as TypedArray), this.at);
    this.at += byteLength;
    return true;
  }
}

/** Missing while it is in use, since a getter may send a message too. */
let spare: Writer | undefined;

/** Nothing if the value is too large, or holds anything but primitives, plain objects and arrays. */
export function writePlain(value: unknown): Buffer | undefined {
  const writer = spare ?? new Writer();
  spare = undefined;
  const fits = writer.value(value);
  const bytes = fits ? Buffer.allocUnsafe(writer.at) : undefined;
  if (bytes) writer.bytes.copy(bytes, 0, 0, writer.at);
  writer.at = 0;
  writer.seen = [];
  spare = writer;
  return bytes;
}

export function readPlain(bytes: Buffer): unknown {
  let at = 0;
  const read = (): unknown => {
    const kind = bytes[at];
    if (kind === NUMBER) return bytes.readDoubleLE((at += 9) - 8);
    const length = bytes.readUInt16LE((at += 3) - 2);
    if (kind < NUMBER) return CONSTANTS[kind];
    if (kind === LATIN1) return bytes.toString('latin1', at, (at += length));
    if (kind === UTF16) return bytes.toString('utf16le', at, (at += 2 * length));
    if (kind === LIST) {
      const list = [];
      while (list.length < length) list.push(read());
      return list;
    }
    if (kind === RECORD) {
      const record: Record<string, unknown> = {};
      for (let i = 0; i < length; i++) record[read() as string] = read();
      return record;
    }
    const array = new ARRAYS[kind - FIRST_ARRAY](length);
    bytes.copy(bytesOf(array), 0, at, (at += array.byteLength));
    return array;
  };
  return read();
}
