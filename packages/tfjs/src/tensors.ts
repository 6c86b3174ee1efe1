import type { Framework, Staged } from '@hccl/ops/framework';
import { deviceArray } from '@hccl/webgpu';
import * as tf from '@tensorflow/tfjs';

type Dtype = 'float32' | 'int32';

/** What is used of the webgpu backend. */
interface GpuBackend {
  readonly device: GPUDevice;
  readonly tensorMap: {
    get(dataId: object): { readonly resource?: unknown } | undefined;
    has(dataId: object): boolean;
  };
}

function dtypeOf({ dtype }: tf.Tensor): Dtype {
  if (dtype === 'float32' || dtype === 'int32') return dtype;
  throw new Error(`a tensor of ${dtype} cannot travel. Cast it to float32 or int32.`);
}

/** That backend keeps small and new tensors on the host. */
function livesOnGpu({ dataId, size }: tf.Tensor): boolean {
  if (tf.getBackend() !== 'webgpu' || size === 0) return false;
  const { tensorMap } = tf.backend() as unknown as GpuBackend;
  return tensorMap.has(dataId) && Boolean(tensorMap.get(dataId)!.resource);
}

function copyOnGpu(tensor: tf.Tensor): Staged<tf.Tensor> {
  const { device } = tf.backend() as unknown as GpuBackend;
  const dtype = dtypeOf(tensor) === 'int32' ? 'int32' : 'fp32';
  const { tensorRef, buffer } = tensor.dataToGPU();
  // The call outlasts any `tidy` that it is made in.
  tf.keep(tensorRef);
  return {
    operand: deviceArray(device, buffer as GPUBuffer, { dtype, length: tensor.size }),
    toTensor() {
      // A reshaped tensor shares the data, and the shape, of its source.
      const result = tf.reshape(tensorRef, tensor.shape);
      tensorRef.dispose();
      return result;
    },
    release: () => tensorRef.dispose(),
  };
}

function onHost(
  operand: Float32Array | Int32Array,
  shape: readonly number[],
  dtype: Dtype,
): Staged<tf.Tensor> {
  return { operand, toTensor: () => tf.tensor(operand, [...shape], dtype), release() {} };
}

export const TENSORS: Framework<tf.Tensor> = {
  noun: 'a tf.Tensor',
  isTensor: (value) => value instanceof tf.Tensor,
  shapeOf: ({ shape }) => shape,
  copy(tensor) {
    const dtype = dtypeOf(tensor);
    if (livesOnGpu(tensor)) return copyOnGpu(tensor);
    // Some backends hand out the tensor's own array.
    return onHost(tensor.dataSync<Dtype>().slice(), tensor.shape, dtype);
  },
  blank(like, shape) {
    const [dtype, size] = [dtypeOf(like), tf.util.sizeFromShape([...shape])];
    if (!livesOnGpu(like)) return onHost(tf.util.getTypedArrayFromDType(dtype, size), shape, dtype);
    // Unlike `zeros`, `fill` runs on the GPU.
    const zeros = tf.fill([...shape], 0, dtype);
    const staged = copyOnGpu(zeros);
    zeros.dispose();
    return staged;
  },
};
