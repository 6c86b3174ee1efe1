import type { Communicator } from '@hccl/ops';

/** The memory of a benchmark: ordinary, or from `comm.alloc`. It is kept while it is large enough. */
export class Arena {
  readonly #rooms: Uint8Array[] = [];

  constructor(
    private readonly comm: Communicator,
    private readonly mapped: boolean,
  ) {}

  /** One array of at least each size. All ranks must ask for the same. */
  async take(sizes: readonly number[]): Promise<Uint8Array[]> {
    for (const [index, bytes] of sizes.entries()) {
      const old = this.#rooms.at(index);
      if (old && old.length >= bytes) continue;
      if (old && this.mapped) this.comm.free(old);
      this.#rooms[index] = this.mapped ? await this.comm.alloc(Uint8Array, bytes) : ordinary(bytes);
    }
    return this.#rooms.slice(0, sizes.length);
  }
}

function ordinary(bytes: number): Uint8Array {
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    throw new Error(`Cannot allocate the arrays, of ${bytes} bytes each. Ask for smaller sizes.`, {
      cause,
    });
  }
}
