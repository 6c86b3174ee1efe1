import {
  bytesOf,
  type Device,
  type DeviceArray,
  type DeviceCopy,
  ELEMENT_BYTES,
  type TypedArray,
} from '@hcomm/plugin-api';
import { memo } from '../../common/memo.js';
import { kindFor } from '../entry/arrays.js';

/** A device array, and the host array that stands in for it. */
export interface Mirror {
  readonly array: DeviceArray;
  readonly host: TypedArray;
}

const ALIGN_BYTES = 16;

export const startOf = ({ offset, dtype }: DeviceArray): number => offset * ELEMENT_BYTES[dtype];
const endOf = ({ offset, length, dtype }: DeviceArray): number =>
  (offset + length) * ELEMENT_BYTES[dtype];

/**
 * The mirrors of one buffer overlap as their arrays do, so an operator's checks hold for both.
 * Their pages take no memory until they are touched.
 */
export function mirrorsOf(arrays: readonly DeviceArray[]): Map<DeviceArray, Mirror> {
  const byBuffer = new Map<object, DeviceArray[]>();
  for (const array of arrays) memo(byBuffer, array.buffer, () => []).push(array);
  const kinds = globalThis as unknown as Record<string, Uint8ArrayConstructor>;
  const mirrors = new Map<DeviceArray, Mirror>();
  for (const sharing of byBuffer.values()) {
    const first = sharing.reduce((least, array) => Math.min(least, startOf(array)), Infinity);
    const base = first - (first % ALIGN_BYTES);
    const memory = new ArrayBuffer(
      sharing.reduce((most, array) => Math.max(most, endOf(array)), 0) - base,
    );
    for (const array of sharing) {
      const Kind = kinds[kindFor(array.dtype)];
      const length = (endOf(array) - startOf(array)) / Kind.BYTES_PER_ELEMENT;
      mirrors.set(array, { array, host: new Kind(memory, startOf(array) - base, length) });
    }
  }
  return mirrors;
}

/** The copies of one call. */
export class Copies {
  readonly #started: Promise<unknown>[] = [];

  /** Moves whole mirrors, with one request to each device. */
  ofMirrors(access: 'read' | 'write', mirrors: readonly Mirror[]): Promise<unknown> {
    return this.start(
      access,
      mirrors.map(({ array, host }) => ({
        array,
        byteOffset: startOf(array),
        host: bytesOf(host),
      })),
    );
  }

  /** A failure counts as handled, since the call may fail before it waits for this. */
  start(
    access: 'read' | 'write',
    copies: readonly { array: DeviceArray; byteOffset: number; host: Uint8Array }[],
  ): Promise<unknown> {
    const byDevice = new Map<Device, DeviceCopy[]>();
    for (const { array, byteOffset, host } of copies) {
      memo(byDevice, array.location, () => []).push({ buffer: array.buffer, byteOffset, host });
    }
    const requests = [...byDevice].map(([device, each]) => device[access](each));
    const all = Promise.all(requests);
    this.#started.push(Promise.allSettled([all, ...requests]));
    return all;
  }

  /** Resolves when no copy touches any memory, whether or not they succeeded. */
  idle(): Promise<unknown> {
    return Promise.all(this.#started);
  }
}
