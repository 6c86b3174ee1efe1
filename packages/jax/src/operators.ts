// Like any function of jax-js, they take ownership of their arguments.
import { tensorOperators } from '@hccl/ops/framework';
import { ARRAYS } from './arrays.js';

const operators = tensorOperators(ARRAYS);

/** Reduces arrays over all ranks. */
export const allReduce = operators.allReduce;

/** Reduces arrays to the root. The other ranks get `undefined`. */
export const reduce = operators.reduce;

/** Gives every rank the root's arrays. */
export const broadcast = operators.broadcast;

/** Joins all ranks' arrays along the first axis. */
export const allGather = operators.allGather;

/** Joins all ranks' arrays along the first axis, on the root. The others get `undefined`. */
export const gather = operators.gather;

/** Reduces arrays, and gives rank `i` block `i` of the first axis. */
export const reduceScatter = operators.reduceScatter;

/** Gives rank `i` block `i` of the first axis of the root's arrays. */
export const scatter = operators.scatter;

/** Sends block `j` of the first axis to rank `j`. */
export const allToAll = operators.allToAll;

/** Sends arrays to one rank. */
export const send = operators.send;

/** Receives arrays with the shapes and types of those given. */
export const recv = operators.recv;
