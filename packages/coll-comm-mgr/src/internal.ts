/**
 * What `@hccl/cli` and `@hccl/legacy` need beyond the plugin.
 * It is no public API: a minor release may change it, so those packages depend on this one with `~`.
 *
 * @module
 */
export { readConfig } from './config-mgr/config.js';
export { withoutOuterJob } from './config-mgr/outer-job.js';
export { findPlacement } from './config-mgr/placement.js';
export { readTuningFile, TUNING_FILE_VERSION } from './config-mgr/tuning-file.js';
export { type HostStatus, hostStatus } from './dfx/status/client.js';
export type { CommunicatorStatus, RankStatus } from './dfx/status/server.js';
export { discoverRankGraph } from './rank-graph/discover.js';
export { readJsonFile } from './rank-graph/rank-table/json-file.js';
export { planeAddresses } from './rank-graph/topo-addr-info/plane-addresses.js';
export type { TraceRecord } from './trace/records.js';

// What the reader of `group_list` tables builds on.
export type { Fields } from './rank-graph/rank-table/fields.js';
export { openRankTable } from './rank-graph/rank-table/read-rank-table.js';
export { type Device, serverCluster } from './rank-graph/rank-table/server-cluster.js';
export { deviceIpReader } from './rank-graph/rank-table/server-list.js';
export { readRankIds, Unique } from './rank-graph/rank-table/unique.js';
