export { readAnyRankTable } from './rank-table/read-any-rank-table.js';
