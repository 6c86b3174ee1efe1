import type { Communicator } from '@hccl/ops';

export type Arrays = 'ordinary' | 'alloc';

export async function arrayOf(
  comm: Communicator,
  arrays: string,
  length: number,
): Promise<Float32Array> {
  return arrays === 'alloc' ? comm.alloc(Float32Array, length) : new Float32Array(length);
}
