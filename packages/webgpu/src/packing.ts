import type { DeviceCopy } from '@hccl/ops';
import { wordAbove, wordBelow } from './flags.js';
import { STAGING_BYTES } from './staging-pool.js';

/** A copy, or part of one, with its place in a staging buffer. */
export interface Piece extends DeviceCopy<GPUBuffer> {
  /** Where its first byte is. That lies within its word as it does in `buffer`. */
  readonly at: number;
}

/** What passes through one staging buffer. */
export interface Load {
  readonly pieces: Piece[];
  bytes: number;
}

/** Small copies share a load, and large ones are cut into several. */
export function pack(copies: readonly DeviceCopy<GPUBuffer>[]): Load[] {
  const loads: Load[] = [];
  for (const { buffer, byteOffset, host } of copies) {
    for (let done = 0; done < host.length;) {
      if ((loads.at(-1)?.bytes ?? STAGING_BYTES) === STAGING_BYTES)
        loads.push({ pieces: [], bytes: 0 });
      const load = loads.at(-1)!;
      const start = byteOffset + done;
      const at = load.bytes + start - wordBelow(start);
      const length = Math.min(host.length - done, STAGING_BYTES - at);
      load.pieces.push({
        buffer,
        byteOffset: start,
        host: host.subarray(done, (done += length)),
        at,
      });
      load.bytes = wordAbove(at + length);
    }
  }
  return loads;
}
