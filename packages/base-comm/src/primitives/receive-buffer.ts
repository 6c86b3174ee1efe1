import type { Executor } from '../common/channel-handle.js';
import { Driver } from './native/driver.js';

/** The allocator reuses smaller ones by itself. */
const LEAST_REUSED_BYTES = 256 * 1024;
const KEPT_MS = 1000;

let expiry: NodeJS.Timeout | undefined;

/** A whole buffer to receive into, for its receiver to keep. It is not zeroed. */
export function receiveBuffer(executor: Executor, length: number): Uint8Array {
  if (executor !== 'native' || length < LEAST_REUSED_BYTES || !Driver.get().pins) {
    return Buffer.allocUnsafeSlow(length);
  }
  const { addon } = Driver.get();
  expiry = expiry?.refresh() ?? setTimeout(() => addon.dropBuffers(), KEPT_MS).unref();
  const reused = addon.reuseBuffer(length);
  if (reused) return new Uint8Array(reused);
  const bytes = Buffer.allocUnsafeSlow(length);
  addon.keepBuffer(bytes);
  return bytes;
}
