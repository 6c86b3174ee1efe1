// They leave their arguments alone, and resolve to new tensors for the caller to dispose of.
import { tensorOperators } from '@hccl/ops/framework';
import { TENSORS } from './tensors.js';

const operators = tensorOperators(TENSORS);

/** Reduces tensors over all ranks. */
export const allReduce = operators.allReduce;

/** Reduces tensors to the root. The other ranks get `undefined`. */
export const reduce = operators.reduce;

/** Gives every rank the root's tensors. */
export const broadcast = operators.broadcast;

/** Joins all ranks' tensors along the first axis. */
export const allGather = operators.allGather;

/** Joins all ranks' tensors along the first axis, on the root. The others get `undefined`. */
export const gather = operators.gather;

/** Reduces tensors, and gives rank `i` block `i` of the first axis. */
export const reduceScatter = operators.reduceScatter;

/** Gives rank `i` block `i` of the first axis of the root's tensors. */
export const scatter = operators.scatter;

/** Sends block `j` of the first axis to rank `j`. */
export const allToAll = operators.allToAll;

/** Sends tensors to one rank. */
export const send = operators.send;

/** Receives tensors with the shapes and types of those given. */
export const recv = operators.recv;
