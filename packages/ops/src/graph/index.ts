export type { Graph, GraphStats, ReplayOptions } from './graph.js';
export { recordGraph, type RecordGraphOptions, recordGraphSync } from './record-graph.js';
