// Each communicator's latest array from `comm.alloc`: one half for inputs, one for outputs.
import type { CallOptions, Communicator } from '@hccl/ops';

export type Data = Int32Array | Float32Array;

/** In elements: six ranks' blocks of the workload's largest count, and some more. */
const HALF = 250_000;

const pools = new WeakMap<Communicator, Int32Array>();

/** A collective. It frees the previous pool, which the peers may still have mapped. */
export async function renewPool(comm: Communicator, options: CallOptions): Promise<void> {
  const previous = pools.get(comm);
  if (previous) comm.free(previous);
  pools.delete(comm);
  const pool = await comm.alloc(Int32Array, 2 * HALF, options);
  if (pool.some((element) => element !== 0)) throw new Error('Wrong result: alloc gave no zeros.');
  pools.set(comm, pool);
}

/** The start of one half, or nothing if there is no pool or no room. */
export function carve(
  comm: Communicator,
  half: 0 | 1,
  kind: Int32ArrayConstructor | Float32ArrayConstructor,
  length: number,
): Data | undefined {
  const pool = pools.get(comm);
  if (!pool || length > HALF) return undefined;
  return new kind(pool.buffer as ArrayBuffer, half * HALF * kind.BYTES_PER_ELEMENT, length);
}
