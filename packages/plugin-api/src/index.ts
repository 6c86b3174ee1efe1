export * from './common/data-types.js';
export * from './common/engines.js';
export * from './common/error.js';
export type * from './control-plane/rank-graph.js';
export * from './data-plane/program.js';
export * from './data-plane/schedule-builder.js';
export * from './data-plane/tasks.js';
export * from './data-plane/windows.js';
