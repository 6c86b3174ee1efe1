/**
 * Reads HCCL's cluster files: rank tables, root info and topology files.
 *
 * @module
 */
export { type RankTableOptions, readRankTable } from './read-rank-table.js';
export type { RankTable, TableFormat, TableLink, TableRank } from './table.js';
