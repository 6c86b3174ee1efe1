import type { DataType } from './data-types.js';

/**
 * Elements in the memory of a device. An async call takes one wherever it takes a typed array, whose
 * location is the host. `@hccl/webgpu` makes them.
 */
export interface DeviceArray<Buffer = object> {
  /** Tells it from other values, in any realm. */
  readonly [Symbol.toStringTag]: 'DeviceArray';
  /** The device that holds it. */
  readonly location: Device<Buffer>;
  /** The device's own handle of the memory. */
  readonly buffer: Buffer;
  /** The type of its elements. */
  readonly dtype: DataType;
  /** Where in `buffer` it starts, in elements. */
  readonly offset: number;
  /** The number of its elements. */
  readonly length: number;
}

/** Bytes to move between a device and the host. */
export interface DeviceCopy<Buffer = object> {
  /** The device's side. */
  readonly buffer: Buffer;
  /** Where in `buffer` they start. */
  readonly byteOffset: number;
  /** The host's side, which gives their number. */
  readonly host: Uint8Array;
}

/** Memory that only copies reach. A copy that fails rejects; it never leaves zeros. */
export interface Device<Buffer = object> {
  /** Why an array cannot be read or written, with the remedy. Nothing if it can. */
  problemWith(array: DeviceArray<Buffer>, access: 'read' | 'write'): string | undefined;
  /** Copies to the host. It settles once it has let go of both sides. */
  read(copies: readonly DeviceCopy<Buffer>[]): Promise<void>;
  /** Copies to the device. It settles once it has let go of both sides. */
  write(copies: readonly DeviceCopy<Buffer>[]): Promise<void>;
  /** New memory, for a result. */
  allocate(dtype: DataType, length: number): DeviceArray<Buffer>;
}

/** Whether a value is in the memory of a device. */
export function isDeviceArray(value: unknown): value is DeviceArray {
  return (value as DeviceArray | null | undefined)?.[Symbol.toStringTag] === 'DeviceArray';
}
