/**
 * For adapters: the operators on the tensors of a machine-learning framework. `@hccl/tfjs` and
 * `@hccl/jax` are built on it.
 *
 * @module
 */
export { type Framework, mapTensors, type Staged, type Tree } from './framework.js';
export { type TensorOperator, type TensorOperators, tensorOperators } from './operators.js';
