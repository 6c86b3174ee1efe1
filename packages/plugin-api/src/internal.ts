/**
 * Helpers that our own layers share. No plugin needs them.
 * It is no public API: a minor release may change it, so those packages depend on this one with `~`.
 *
 * @module
 */
export * from './common/arguments.js';
export { canReduce, isBitwise, typedArrayName } from './common/data-types.js';
export { printable } from './common/printable.js';
export { runtime } from './common/runtime.js';
export * from './control-plane/check-config.js';
export {
  byteLengthOf,
  conversionProblem,
  isHalf,
  isScaled,
  messageBytes,
  MIXABLE_TYPES,
  roomOf,
  SCALED_ELEMENTS,
} from './data-plane/conversion.js';
export { flattenArguments } from './data-plane/kernel.js';
export { isRegister, registerIn, registerWord } from './data-plane/microcode.js';
export { formatSlice, formatTask, ON_CHIP_MEMORY, REGISTERS } from './data-plane/print.js';
export { hashText, mixHash } from './data-plane/signature.js';
export { stretchIndex, stretchProgram } from './data-plane/stretch.js';
export { repeatOf } from './data-plane/windows.js';
