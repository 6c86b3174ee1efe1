import { runtime } from '@hcomm/plugin-api/internal';

// Node's types leave WebAssembly to the DOM's.
export interface Memory {
  readonly buffer: ArrayBufferLike;
}

declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: boolean }) => Memory;
};

const WASM_PAGE_BYTES = 65536;
/** The part of a memory in which one thread's kernels keep what lies elsewhere. */
export const STAGING_BYTES = WASM_PAGE_BYTES;

/** Nothing under `--jitless`, above 4 GiB, or if address space is limited. */
export function createMemory(bytes: number, shared: boolean): Memory | undefined {
  const pages = Math.ceil(bytes / WASM_PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  } catch {
    return undefined;
  }
}

const byBuffer = new WeakMap<ArrayBufferLike, WasmMemory>();
const byId = new Map<number, WeakRef<WasmMemory>>();
const collected = new FinalizationRegistry<number>((id) => {
  if (!byId.get(id)?.deref()) byId.delete(id);
});

/** A WebAssembly memory, as one thread knows it. Kernels work on its bytes where they lie. */
export class WasmMemory {
  readonly region: Region;

  constructor(
    readonly memory: Memory,
    /** Where this thread's staging bytes start. */
    readonly staging: number,
    /** All threads that share it know it by this. */
    readonly id = 0,
  ) {
    this.region = new Region(new Uint8Array(memory.buffer), this);
  }

  /** Peers can read in place what lies in `buffer`, which is one of the memory's, while it lives. */
  static share(memory: Memory, staging: number, id: number, buffer: ArrayBufferLike): void {
    let known = WasmMemory.withId(id);
    if (!known) {
      byId.set(id, new WeakRef((known = new WasmMemory(memory, staging, id))));
      collected.register(known, id);
    }
    byBuffer.set(buffer, known);
  }

  static withId(id: number): WasmMemory | undefined {
    return byId.get(id)?.deref();
  }
}

/** A run of bytes, and its place in a WebAssembly memory if it has one. */
export interface Piece {
  readonly bytes: Uint8Array;
  readonly memory: WasmMemory | undefined;
  readonly address: number;
}

export const pieceOf = (bytes: Uint8Array): Piece => ({ bytes, memory: undefined, address: 0 });
export const NOTHING: Piece = pieceOf(new Uint8Array(0));

const PIECES_KEPT = 8;

/** The bytes of an array. A view costs as much as copying a KiB, so it keeps the last few. */
export class Region {
  readonly size: number;
  readonly #buffer: ArrayBufferLike;
  readonly #byteOffset: number;
  readonly #pieces: Piece[] = [];
  #made = 0;

  constructor(
    { buffer, byteOffset, byteLength }: ArrayBufferView,
    private readonly memory = byBuffer.get(buffer),
  ) {
    this.#buffer = buffer;
    this.#byteOffset = byteOffset;
    this.size = byteLength;
  }

  piece(at: number, size: number): Piece {
    const address = this.#byteOffset + at;
    const pieces = this.#pieces;
    for (let i = 0; i < pieces.length; i++) {
      if (pieces[i].address === address && pieces[i].bytes.length === size) return pieces[i];
    }
    const bytes = new Uint8Array(this.#buffer, address, size);
    return (pieces[this.#made++ % PIECES_KEPT] = { bytes, memory: this.memory, address });
  }
}

/** Below this a call into Node costs more than it saves. */
const LEAST_FILLED_BYTES = 256;
/** Only Node's is known to be `memcpy`. */
const fills = runtime() !== 'deno';
const { fill } = Buffer.prototype as {
  fill: (this: Uint8Array, value: Uint8Array, start: number, end: number) => void;
};

/**
 * For bytes that do not overlap. V8 copies shared memory a word at a time, or a byte at a time if
 * the two sides differ in alignment, which is 3 to 40 times as slow as Node's `fill`.
 */
export function copyBytes(into: Uint8Array, at: number, from: Uint8Array): void {
  if (from.length < LEAST_FILLED_BYTES || !fills) into.set(from, at);
  else fill.call(into, from, at, at + from.length);
}
