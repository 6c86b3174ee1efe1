export { readRankTable, type RankTableOptions } from './read-rank-table.js';
export type { RankTable, TableFormat, TableRank } from './table.js';
export { readTuningFile, TUNING_FILE_VERSION } from '../../config-mgr/tuning-file.js';

// What a reader of `group_list` tables builds on.
export type { Fields } from './fields.js';
export type { Device } from './server-cluster.js';
export { deviceIpReader } from './server-list.js';
export { readRankIds, Unique } from './unique.js';
