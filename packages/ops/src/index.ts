/**
 * Collective communication between processes, worker threads and hosts.
 *
 * @packageDocumentation
 */

export {
  type CommunicatorConfig,
  type DataType,
  type Engine,
  type ErrorCode,
  HcclError,
  type HcommPlugin,
  type Program,
  type RankGraph,
  type ReduceOp,
  type RootInfoOptions,
  type TypedArray,
  type WaitOptions,
} from '@hcomm/plugin-api';

// Communicators.
export type { ArrayKind } from './communicator/alloc.js';
export type { Communicator } from './communicator/communicator.js';
export type { SplitOptions } from './communicator/derive.js';
export {
  createRootInfo,
  type CreateRootInfoOptions,
  init,
  initAll,
  type InitAllOptions,
  type InitOptions,
  type PluginOption,
} from './communicator/init.js';
export type { PluginSource } from './communicator/plugin.js';

// Operators.
export { allGatherV, type AllGatherVOptions, allGatherVSync } from './all-gather-v/all-gather-v.js';
export { allGather, type AllGatherOptions, allGatherSync } from './all-gather/all-gather.js';
export { allReduce, type AllReduceOptions, allReduceSync } from './all-reduce/all-reduce.js';
export {
  allToAllV,
  allToAllVC,
  type AllToAllVCOptions,
  allToAllVCSync,
  type AllToAllVOptions,
  allToAllVSync,
} from './all-to-all-v/all-to-all-v.js';
export { allToAll, type AllToAllOptions, allToAllSync } from './all-to-all-v/all-to-all.js';
export { barrier, barrierSync } from './barrier/barrier.js';
export {
  type BatchItem,
  batchSendRecv,
  batchSendRecvSync,
} from './batch-send-recv/batch-send-recv.js';
export { broadcast, type BroadcastOptions, broadcastSync } from './broadcast/broadcast.js';
export {
  gather,
  type GatherOptions,
  gatherSync,
  gatherV,
  type GatherVOptions,
  gatherVSync,
} from './gather/gather.js';
export {
  allGatherObject,
  allGatherObjectSync,
  broadcastObject,
  type BroadcastObjectOptions,
  broadcastObjectSync,
} from './objects/objects.js';
export { recv, type RecvOptions, recvSync } from './recv/recv.js';
export {
  reduceScatterV,
  type ReduceScatterVOptions,
  reduceScatterVSync,
} from './reduce-scatter-v/reduce-scatter-v.js';
export {
  reduceScatter,
  type ReduceScatterOptions,
  reduceScatterSync,
} from './reduce-scatter/reduce-scatter.js';
export { reduce, type ReduceOptions, reduceSync } from './reduce/reduce.js';
export { scatter, type ScatterOptions, scatterSync } from './scatter/scatter.js';
export { send, type SendOptions, sendSync } from './send/send.js';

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
} from './op-common/entry/options.js';
export { partition } from './op-common/partition.js';

// Jobs.
export {
  launch,
  type LaunchEntry,
  type LaunchEnv,
  type LaunchError,
  type LaunchOptions,
  type OutputLine,
  type RankExit,
} from './launch/launch.js';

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
export {
  ccuUsage,
  type KernelLaunchOptions,
  type RegisteredKernel,
  registerKernel,
  type RegisterKernelOptions,
} from './communicator/register-kernel.js';

// Looking into calls.
export type { EngineChoice } from './communicator/explain-engine.js';
export { explain, type ExplainedCall, type Explanation } from './communicator/explain.js';
export type { CallEvent } from './diagnostics/call-channel.js';
export type { Collective, Plan } from './op-common/call.js';
