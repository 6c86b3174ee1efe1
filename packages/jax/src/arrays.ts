import type { DataType, TypedArray } from '@hccl/ops';
import type { Framework, Staged } from '@hccl/ops/framework';
import { deviceArray } from '@hccl/webgpu';
import { Array as JaxArray, getWebGPUDevice, numpy as np, tree } from '@jax-js/jax';

const TYPES: Record<string, { readonly dtype: DataType; readonly kind: string } | undefined> = {
  float16: { dtype: 'fp16', kind: 'Float16Array' },
  float32: { dtype: 'fp32', kind: 'Float32Array' },
  float64: { dtype: 'fp64', kind: 'Float64Array' },
  int32: { dtype: 'int32', kind: 'Int32Array' },
  uint32: { dtype: 'uint32', kind: 'Uint32Array' },
};

function typeOf({ dtype }: JaxArray): { readonly dtype: DataType; readonly kind: string } {
  const type = TYPES[dtype];
  if (!type) throw new Error(`an array of ${dtype} cannot travel. Convert it with astype.`);
  return type;
}

const sizeOf = (shape: readonly number[]): number => shape.reduce((size, n) => size * n, 1);

function onHost(
  operand: TypedArray,
  { dtype, device }: JaxArray,
  shape: readonly number[],
): Staged<JaxArray> {
  const toTensor = (): JaxArray => np.array(operand, { shape: [...shape], dtype, device });
  return { operand, toTensor, release() {} };
}

/** jax-js takes no buffer from outside. But nothing else has seen that of a new array. */
function onGpu(like: JaxArray, shape: readonly number[], source?: GPUBuffer): Staged<JaxArray> {
  const { dtype } = typeOf(like);
  const device = getWebGPUDevice();
  const array = np.zeros([...shape], { dtype: like.dtype, device: 'webgpu' });
  const buffer = array.ref.gpuBufferSync();
  if (source) {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, buffer, 0, Math.min(source.size, buffer.size));
    device.queue.submit([encoder.finish()]);
  }
  const operand = deviceArray(device, buffer, { dtype, length: array.size });
  return { operand, toTensor: () => array, release: () => array.dispose() };
}

export const ARRAYS: Framework<JaxArray> = {
  noun: 'a jax-js Array, outside jit and grad',
  isTensor: (value) => value instanceof JaxArray,
  shapeOf: ({ shape }) => shape,
  copy(array) {
    typeOf(array);
    if (array.device === 'webgpu') return onGpu(array, array.shape, array.ref.gpuBufferSync());
    return onHost(array.ref.dataSync() as TypedArray, array, array.shape);
  },
  blank(like, shape) {
    if (like.device === 'webgpu') return onGpu(like, shape);
    const kinds = globalThis as unknown as Record<string, new (length: number) => TypedArray>;
    return onHost(new kinds[typeOf(like).kind](sizeOf(shape)), like, shape);
  },
  consume(data) {
    for (const leaf of tree.leaves(data)) {
      if (leaf instanceof JaxArray && leaf.refCount > 0) leaf.dispose();
    }
  },
};
