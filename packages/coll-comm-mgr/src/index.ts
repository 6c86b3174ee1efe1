import { ABI_VERSION } from '@hcomm/plugin-api';

// The hcomm plugin: `@hccl/ops` looks these four up by name.
export const abiVersion: number = ABI_VERSION;
export { createRootInfo } from './bootstrap/root-info.js';
export { ccu } from './ccu/symbol.js';
export { createCommunicator } from './communicator/communicator.js';

export { type Config, readConfig } from './config-mgr/config.js';
export { type HostStatus, hostStatus } from './dfx/status-client.js';
export type { CommunicatorStatus, RankStatus } from './dfx/status-server.js';
export * from './rank-graph/index.js';
export type { TraceRecord } from './trace/records.js';
