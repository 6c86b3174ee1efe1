import type { CcuQuota, Microcode } from '@hcomm/plugin-api';
import { BUFFER_BYTES } from './language/builder.js';

/** The resources of a CCU, unless a quota says otherwise. */
export const DEFAULT_QUOTA: CcuQuota = Object.freeze({
  instructions: 32_768,
  registers: 4096,
  buffers: 1024,
  missions: 64,
});

/** What microcode holds of the quota while it is loaded. */
export function needsOf(microcode: Microcode): Omit<CcuQuota, 'missions'> {
  const { instructions, registers, onChipBytes } = microcode;
  return {
    instructions: instructions.length,
    registers,
    buffers: Math.ceil(onChipBytes / BUFFER_BYTES),
  };
}
