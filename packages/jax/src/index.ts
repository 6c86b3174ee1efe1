/**
 * HCCL's operators on the arrays and pytrees of jax-js, and a sharded optimiser.
 *
 * @packageDocumentation
 */
export * from './operators.js';
export {
  type AdamState,
  type ShardedAdam,
  shardedAdam,
  type ShardedAdamOptions,
} from './sharded-adam.js';
