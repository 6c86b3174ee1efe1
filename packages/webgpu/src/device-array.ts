import type { DataType, DeviceArray } from '@hccl/ops';
import { DATA_TYPES, ELEMENT_BYTES } from '@hcomm/plugin-api';
import { checkKeys, checkOneOf, checkWhole, expected } from '@hcomm/plugin-api/internal';
import { memoryOf } from './gpu-memory.js';

/** The options of {@link deviceArray}. */
export interface DeviceArrayOptions {
  /** The type of the elements, such as `'fp32'`. */
  readonly dtype: DataType;
  /** The index of the first element. 0 by default. */
  readonly offset?: number;
  /** The number of elements. By default, all the rest. */
  readonly length?: number;
}

const OPTIONS = new Set(['dtype', 'offset', 'length']);

/**
 * A `GPUBuffer`, or part of one, as an operand for any async operator of `@hccl/ops`. A call needs
 * the usage `COPY_SRC` to read it, and `COPY_DST` to write it.
 */
export function deviceArray(
  device: GPUDevice,
  buffer: GPUBuffer,
  options: DeviceArrayOptions,
): DeviceArray<GPUBuffer> {
  const call = 'deviceArray';
  if (typeof device?.createBuffer !== 'function') expected(call, 'device', device, 'a GPUDevice');
  if (typeof buffer?.mapAsync !== 'function') expected(call, 'buffer', buffer, 'a GPUBuffer');
  checkKeys(call, options, OPTIONS);
  const { dtype } = options;
  checkOneOf(call, 'dtype', dtype ?? null, DATA_TYPES);
  const capacity = Math.floor(buffer.size / ELEMENT_BYTES[dtype]);
  const offset = checkWhole(call, 'offset', options.offset ?? 0, 0, capacity);
  const rest = capacity - offset;
  const length = checkWhole(call, 'length', options.length ?? rest, 0, rest);
  return memoryOf(device).arrayOf(buffer, dtype, offset, length);
}
