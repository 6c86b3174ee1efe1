/**
 * Collective communication between processes, worker threads and hosts.
 *
 * @packageDocumentation
 */

export {
  type CommunicatorConfig,
  type DataType,
  type Device,
  type DeviceArray,
  type DeviceCopy,
  type Engine,
  type ErrorCode,
  HcclError,
  type HcommPlugin,
  type Program,
  type RankGraph,
  type ReduceOp,
  type WireType,
  type RootInfoOptions,
  type Tag,
  type TypedArray,
  type GrowOptions,
  type WaitOptions,
} from '@hcomm/plugin-api';

// Communicators.
export type { ArrayKind } from './communicator/alloc.js';
export type { Communicator } from './communicator/communicator.js';
export type { SplitOptions } from './communicator/derive.js';
export * from './communicator/init.js';
export type { PluginSource } from './communicator/plugin.js';

// Operators.
export { allGatherV, type AllGatherVOptions, allGatherVSync } from './all-gather-v/all-gather-v.js';
export * from './all-gather/all-gather.js';
export * from './all-reduce/all-reduce.js';
export * from './all-to-all-v/all-to-all-v.js';
export * from './all-to-all-v/all-to-all.js';
export * from './barrier/barrier.js';
export * from './batch-send-recv/batch-send-recv.js';
export * from './broadcast/broadcast.js';
export * from './gather/gather.js';
export * from './objects/messages.js';
export * from './objects/objects.js';
export * from './recv/recv.js';
export * from './reduce-scatter-v/reduce-scatter-v.js';
export * from './reduce-scatter/reduce-scatter.js';
export * from './reduce/reduce.js';
export * from './scan/scan.js';
export * from './scatter/scatter-v.js';
export * from './scatter/scatter.js';
export * from './send/send.js';

// Their arguments.
export type { Arrays } from './op-common/entry/buckets.js';
export type {
  CallOptions,
  Counts,
  DataOptions,
  OutOptions,
  RecvCountsOption,
  OpOption,
  RootOption,
  WireOption,
} from './op-common/entry/options.js';
export { partition } from './op-common/partition.js';

// Jobs.
export { launch } from './launch/launch.js';
export type * from './launch/options.js';

// Graphs.
export type { Graph, GraphStats, ReplayOptions } from './graph/graph.js';
export { recordGraph, type RecordGraphOptions, recordGraphSync } from './graph/record-graph.js';

// Kernels.
export type {
  CcuQuota,
  CcuUsage,
  Kernel,
  KernelArguments,
  KernelBuilder,
  KernelParameters,
} from '@hcomm/plugin-api';
export * from './communicator/register-kernel.js';

// Looking into calls.
export { explain, type ExplainedCall, type Explanation } from './communicator/explain.js';
export type { CallEvent } from './diagnostics/call-event.js';
export type { Collective, Plan } from './op-common/call.js';
export type { EngineChoice } from './op-common/entry/engine.js';
export type {
  CollectiveKernel,
  KernelCall,
  KernelExample,
  KernelRank,
} from './communicator/collective-kernel.js';
