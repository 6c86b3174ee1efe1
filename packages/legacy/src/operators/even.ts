// The collectives in which all ranks have the same count.
import * as ops from '@hccl/ops';
import { expected, whole } from '../common/arguments.js';
import type { HcclDataType, HcclReduceOp, HcclResult } from '../common/constants.js';
import type { aclrtStream, Count, HcclComm, Pointer } from '../common/types.js';
import { cast, opOf, sharedType, typeOf } from './elements.js';
import { queueCollective } from './queue.js';

/** Reduces `count` elements over all ranks. `recvBuf` may be `sendBuf`. */
export function HcclAllReduce(
  sendBuf: Pointer,
  recvBuf: Pointer,
  count: Count,
  dataType: HcclDataType,
  op: HcclReduceOp,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAllReduce', comm, stream, () => {
    const type = typeOf('dataType', dataType);
    const length = whole('count', count);
    const data = cast('sendBuf', sendBuf, type, length);
    const out = cast('recvBuf', recvBuf, type, length);
    const own = { out, dtype: type.dtype, op: opOf(op, type) };
    return (on, options) => ops.allReduce(on, data, { ...options, ...own });
  });
}

/** Reduces to the root. Elsewhere `recvBuf` is not used. */
export function HcclReduce(
  sendBuf: Pointer,
  recvBuf: Pointer,
  count: Count,
  dataType: HcclDataType,
  op: HcclReduceOp,
  root: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclReduce', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const length = whole('count', count);
    const target = of.checkRank('root', root);
    const data = cast('sendBuf', sendBuf, type, length);
    const out = target === of.handle.rank ? cast('recvBuf', recvBuf, type, length) : undefined;
    const own = { out, dtype: type.dtype, op: opOf(op, type), root: target };
    return (on, options) => ops.reduce(on, data, { ...options, ...own });
  });
}

/** Copies the root's elements to all ranks. */
export function HcclBroadcast(
  buf: Pointer,
  count: Count,
  dataType: HcclDataType,
  root: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclBroadcast', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const data = cast('buf', buf, type, whole('count', count));
    const own = { dtype: type.dtype, root: of.checkRank('root', root) };
    return (on, options) => ops.broadcast(on, data, { ...options, ...own });
  });
}

/** Gives rank `i` the root's block `i`. Elsewhere `sendBuf` is not used. */
export function HcclScatter(
  sendBuf: Pointer,
  recvBuf: Pointer,
  recvCount: Count,
  dataType: HcclDataType,
  root: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclScatter', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const { rank, size } = of.handle;
    const block = whole('recvCount', recvCount);
    const source = of.checkRank('root', root);
    const data = source === rank ? cast('sendBuf', sendBuf, type, block * size) : null;
    const own = { out: cast('recvBuf', recvBuf, type, block), dtype: type.dtype, root: source };
    return (on, options) => ops.scatter(on, data, { ...options, ...own });
  });
}

/** Joins `sendCount` elements of each rank, in rank order. */
export function HcclAllGather(
  sendBuf: Pointer,
  recvBuf: Pointer,
  sendCount: Count,
  dataType: HcclDataType,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAllGather', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const block = whole('sendCount', sendCount);
    const data = cast('sendBuf', sendBuf, type, block);
    const own = { out: cast('recvBuf', recvBuf, type, block * of.handle.size), dtype: type.dtype };
    return (on, options) => ops.allGather(on, data, { ...options, ...own });
  });
}

/** Reduces, and gives rank `i` block `i`. */
export function HcclReduceScatter(
  sendBuf: Pointer,
  recvBuf: Pointer,
  recvCount: Count,
  dataType: HcclDataType,
  op: HcclReduceOp,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclReduceScatter', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const block = whole('recvCount', recvCount);
    const data = cast('sendBuf', sendBuf, type, block * of.handle.size);
    const out = cast('recvBuf', recvBuf, type, block);
    const own = { out, dtype: type.dtype, op: opOf(op, type) };
    return (on, options) => ops.reduceScatter(on, data, { ...options, ...own });
  });
}

/** Sends block `j` to rank `j`. The counts are per peer, and equal, as are the types. */
export function HcclAlltoAll(
  sendBuf: Pointer,
  sendCount: Count,
  sendType: HcclDataType,
  recvBuf: Pointer,
  recvCount: Count,
  recvType: HcclDataType,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAlltoAll', comm, stream, (of) => {
    const type = sharedType(sendType, recvType);
    const block = whole('sendCount', sendCount);
    if (whole('recvCount', recvCount) !== block)
      expected('recvCount', recvCount, `sendCount, ${block}`);
    const length = block * of.handle.size;
    const data = cast('sendBuf', sendBuf, type, length);
    const own = { out: cast('recvBuf', recvBuf, type, length), dtype: type.dtype };
    return (on, options) => ops.allToAll(on, data, { ...options, ...own });
  });
}

/** Holds the stream until every rank has reached its own barrier. */
export function HcclBarrier(comm: HcclComm, stream: aclrtStream): HcclResult {
  return queueCollective('HcclBarrier', comm, stream, () => ops.barrier);
}
