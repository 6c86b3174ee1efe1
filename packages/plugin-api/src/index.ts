/**
 * The contract between `@hccl/ops` and an hcomm plugin: programs and their builders, the rank graph,
 * the communicator's interfaces and `HcclError`.
 *
 * @module
 */
export {
  bytesOf,
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  isFloat,
  isReducible,
  REDUCE_OPS,
  type ReduceOp,
  type TypedArray,
} from './common/data-types.js';
export * from './common/device-array.js';
export * from './common/engines.js';
export * from './common/error.js';

export type * from './control-plane/communicator.js';
export * from './control-plane/memory.js';
export type * from './control-plane/rank-graph.js';

export * from './data-plane/ccu.js';
export {
  CONVERTIBLE_TYPES,
  mixesTypes,
  WIRE_TYPES,
  type WireType,
} from './data-plane/conversion.js';
export type {
  ByShape,
  Condition,
  Kernel,
  KernelArguments,
  KernelBuilder,
  KernelEvent,
  KernelParameters,
  KernelValues,
  LocalAddress,
  RemoteAddress,
  Scalar,
  Value,
  ValueList,
  Variable,
} from './data-plane/kernel.js';
export type * from './data-plane/launcher.js';
export {
  ARGUMENTS,
  ARITHMETIC,
  type Arithmetic,
  type Instruction,
  type Microcode,
  NUMBER_TYPES,
  type NumberLocation,
  type NumberType,
  ON_CHIP,
  type Word,
} from './data-plane/microcode.js';
export { formatProgram } from './data-plane/print.js';
export * from './data-plane/program.js';
export * from './data-plane/result.js';
export * from './data-plane/schedule-builder.js';
export { type Signature, type SignatureFields, signatureOf } from './data-plane/signature.js';
export * from './data-plane/tasks.js';
export { countOf, unroll, type UnrolledStep } from './data-plane/windows.js';

export * from './plugin/abi.js';
export type * from './plugin/resources.js';
export type * from './plugin/messenger.js';
