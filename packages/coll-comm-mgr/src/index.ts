/**
 * L2: communicators, their rank graph, and programs that run on them. It is also the default hcomm
 * plugin: `@hccl/ops` looks up `abiVersion`, `createCommunicator`, `joinCommunicator`,
 * `createRootInfo`, `createLaunchTable`, `loadStretched`, `ccu`, `convertibleTypes`, `scaledInt8` and
 * `bitwise`.
 *
 * @module
 */
import { ABI_VERSION, CONVERTIBLE_TYPES, type DataType } from '@hcomm/plugin-api';

/** The version of the plugin interface that this package implements. */
export const abiVersion: number = ABI_VERSION;
/** The types between which its folds convert, on every engine. */
export const convertibleTypes: readonly DataType[] = CONVERTIBLE_TYPES;
/** They also convert to and from scaled int8. */
export const scaledInt8 = true;
/** Its folds have the ops `and`, `or` and `xor`, on every engine. */
export const bitwise = true;
export { createRootInfo } from './bootstrap/root-info.js';
export { ccu } from './ccu/symbol.js';
export {
  createCommunicator,
  createLaunchTable,
  joinCommunicator,
  loadStretched,
} from './communicator/create.js';

export {
  type CommunicatorConfig,
  type CommunicatorHandle,
  HcclError,
  type RankGraph,
} from '@hcomm/plugin-api';
export type { CommChannel, CommMem, CommThread, RemoteMem } from '@hcomm/base-comm';
export { acquireResources } from './communicator/acquire-resources.js';
export type { ChannelOptions, CommResources } from './resource-mgr/rank-resources.js';
export {
  type CollectiveProgram,
  loadProgram,
  type LoadProgramOptions,
} from './communicator/load-program.js';
export type { HostWiring } from './rank-graph/layers.js';
export {
  type ClusterShape,
  type SyntheticOptions,
  syntheticRankGraph,
} from './rank-graph/synthetic.js';
