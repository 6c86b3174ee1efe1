export { HcclError, type TypedArray } from '@hcomm/plugin-api';
export * from './api/index.js';

export * from './internal.js';
