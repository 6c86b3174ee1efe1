/**
 * L2: communicators, their rank graph, and programs that run on them. It is also the default hcomm
 * plugin: `@hccl/ops` looks up `abiVersion`, `createCommunicator`, `createRootInfo` and `ccu`.
 *
 * @module
 */
import { ABI_VERSION } from '@hcomm/plugin-api';

/** The version of the plugin interface that this package implements. */
export const abiVersion: number = ABI_VERSION;
export { createRootInfo } from './bootstrap/root-info.js';
export { ccu } from './ccu/symbol.js';
export { createCommunicator } from './communicator/communicator.js';

export {
  type CommunicatorConfig,
  type CommunicatorHandle,
  HcclError,
  type RankGraph,
} from '@hcomm/plugin-api';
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
