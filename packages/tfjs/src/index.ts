/**
 * Data-parallel training for TensorFlow.js, and HCCL's operators on its tensors.
 *
 * @packageDocumentation
 */
export { assertInSync } from './assert-in-sync.js';
export { distribute } from './distribute.js';
export { minimize, type MinimizeOptions } from './minimize.js';
export * from './operators.js';
export { shard } from './shard.js';
export type { Weights } from './weights.js';
