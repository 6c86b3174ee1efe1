import type { Communicator } from '@hccl/ops';

export type Arrays = 'ordinary' | 'alloc';

interface Allocator {
  alloc(kind: typeof Float32Array, length: number): Promise<Float32Array>;
}

export async function arrayOf(
  comm: Communicator,
  arrays: string,
  length: number,
): Promise<Float32Array> {
  if (arrays === 'ordinary') return new Float32Array(length);
  return (comm as unknown as Allocator).alloc(Float32Array, length);
}
