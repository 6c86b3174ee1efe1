/**
 * The contract between `@hccl/ops` and an hcomm plugin: programs and their builders, the rank graph,
 * the communicator's interfaces and `HcclError`.
 *
 * @module
 */
export * from './common/data-types.js';
export * from './common/engines.js';
export * from './common/error.js';
export * from './common/printable.js';

export type * from './control-plane/communicator.js';
export * from './control-plane/memory.js';
export type * from './control-plane/rank-graph.js';

export * from './data-plane/ccu.js';
export * from './data-plane/conversion.js';
export * from './data-plane/kernel.js';
export type * from './data-plane/launcher.js';
export * from './data-plane/microcode.js';
export * from './data-plane/print.js';
export * from './data-plane/program.js';
export * from './data-plane/result.js';
export * from './data-plane/schedule-builder.js';
export * from './data-plane/signature.js';
export * from './data-plane/tasks.js';
export * from './data-plane/windows.js';

export * from './plugin/abi.js';
export type * from './plugin/resources.js';
