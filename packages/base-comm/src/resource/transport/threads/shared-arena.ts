// A WebAssembly memory takes 10 GiB of address space, and a kernel reaches only one. So many arrays
// share it. Its pages cannot be given back and an old array may still point at them, so no part is
// used twice: the memory goes when all its arrays have been collected.
import { randomInt } from 'node:crypto';
import {
  createMemory,
  type Memory,
  STAGING_BYTES,
  WasmMemory,
} from '../../../common/wasm-memory.js';

const LEAST_ARENA_BYTES = 128 * 2 ** 20;
const MOST_ARENA_BYTES = 2 ** 32;
const ALIGNMENT = 256;

/** One thread's array. It can be posted to that thread. */
export interface SharedPart {
  readonly memory: Memory;
  readonly id: number;
  readonly staging: number;
  readonly byteOffset: number;
  readonly byteLength: number;
}

/** Gives arrays to a fixed number of threads. The first of them keeps it. */
export class SharedArena {
  #id = 0;
  #used = 0;

  constructor(private readonly threads: number) {}

  /** A zero-filled part for each thread, or none if WebAssembly has no room. */
  allocate(byteLength: number): SharedPart[] {
    const { threads } = this;
    const stride = Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT;
    // A kernel reads a little past the last array.
    const needed = threads * stride + ALIGNMENT;
    let memory = WasmMemory.withId(this.#id)?.memory;
    if (!memory || this.#used + needed > memory.buffer.byteLength) {
      const used = threads * STAGING_BYTES;
      // Room for a second of this size, which may well be the same call's output.
      const wanted = Math.min(Math.max(used + 2 * needed, LEAST_ARENA_BYTES), MOST_ARENA_BYTES);
      memory = used + needed <= wanted ? createMemory(wanted, true) : undefined;
      if (!memory) return [];
      [this.#id, this.#used] = [randomInt(1, 2 ** 48), used];
    }
    const first = this.#used;
    this.#used += threads * stride;
    return Array.from({ length: threads }, (_, index) => ({
      memory,
      id: this.#id,
      staging: index * STAGING_BYTES,
      byteOffset: first + index * stride,
      byteLength,
    }));
  }
}

/** V8 does not count shared memory when it decides to collect. It counts these, which use no pages. */
const ballast = new WeakMap<ArrayBufferLike, ArrayBuffer>();

/** A buffer object of the part's own. Other threads read in place what is sent from it. */
export function bufferOf({ memory, id, staging, byteLength }: SharedPart): ArrayBufferLike {
  const buffer = structuredClone(memory.buffer);
  WasmMemory.share(memory, staging, id, buffer);
  ballast.set(buffer, new ArrayBuffer(byteLength));
  return buffer;
}
