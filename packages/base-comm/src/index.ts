/**
 * L3: endpoints, channels, memory and Threads, with one-sided and two-sided primitives over shared
 * memory and TCP. It knows no ranks.
 *
 * @module
 */
export { HcclError, type TypedArray } from '@hcomm/plugin-api';
export { createEndpoint } from './api/endpoint.js';
export type * from './api/types.js';
