export * from './rank-graph/index.js';
