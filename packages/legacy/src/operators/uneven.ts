// The collectives with a count for each rank.
import * as ops from '@hccl/ops';
import { expected, whole, wholes } from '../common/arguments.js';
import type { HcclDataType, HcclReduceOp, HcclResult } from '../common/constants.js';
import type { aclrtStream, Count, Counts, HcclComm, Pointer } from '../common/types.js';
import { blocksOf, cast, opOf, sharedType, typeOf } from './elements.js';
import { queueCollective } from './queue.js';

/** Puts rank `i`'s elements at `recvDispls[i]`. Gaps stay untouched. */
export function HcclAllGatherV(
  sendBuf: Pointer,
  sendCount: Count,
  recvBuf: Pointer,
  recvCounts: Counts,
  recvDispls: Counts,
  dataType: HcclDataType,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAllGatherV', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const { rank, size } = of.handle;
    const { counts, displs, extent } = blocksOf(
      size,
      ['recvCounts', recvCounts],
      ['recvDispls', recvDispls],
    );
    checkOwnCount('sendCount', sendCount, `recvCounts[${rank}]`, counts[rank]);
    const data = cast('sendBuf', sendBuf, type, counts[rank]);
    const own = { out: cast('recvBuf', recvBuf, type, extent), dtype: type.dtype, counts, displs };
    return (on, options) => ops.allGatherV(on, data, { ...options, ...own });
  });
}

/** Reduces, and gives rank `i` the block at `sendDispls[i]`. */
export function HcclReduceScatterV(
  sendBuf: Pointer,
  sendCounts: Counts,
  sendDispls: Counts,
  recvBuf: Pointer,
  recvCount: Count,
  dataType: HcclDataType,
  op: HcclReduceOp,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclReduceScatterV', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const { rank, size } = of.handle;
    const { counts, displs, extent } = blocksOf(
      size,
      ['sendCounts', sendCounts],
      ['sendDispls', sendDispls],
    );
    checkOwnCount('recvCount', recvCount, `sendCounts[${rank}]`, counts[rank]);
    const data = cast('sendBuf', sendBuf, type, extent);
    const out = cast('recvBuf', recvBuf, type, counts[rank]);
    const own = { out, dtype: type.dtype, op: opOf(op, type), counts, displs };
    return (on, options) => ops.reduceScatterV(on, data, { ...options, ...own });
  });
}

/** As `HcclAlltoAll`, with a count and a displacement for each peer. */
export function HcclAlltoAllV(
  sendBuf: Pointer,
  sendCounts: Counts,
  sdispls: Counts,
  sendType: HcclDataType,
  recvBuf: Pointer,
  recvCounts: Counts,
  rdispls: Counts,
  recvType: HcclDataType,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAlltoAllV', comm, stream, (of) => {
    const type = sharedType(sendType, recvType);
    const { rank, size } = of.handle;
    const send = blocksOf(size, ['sendCounts', sendCounts], ['sdispls', sdispls]);
    const recv = blocksOf(size, ['recvCounts', recvCounts], ['rdispls', rdispls]);
    checkOwnCount(
      `recvCounts[${rank}]`,
      recv.counts[rank],
      `sendCounts[${rank}]`,
      send.counts[rank],
    );
    const data = cast('sendBuf', sendBuf, type, send.extent);
    const own = {
      out: cast('recvBuf', recvBuf, type, recv.extent),
      dtype: type.dtype,
      sendCounts: send.counts,
      sendDispls: send.displs,
      recvCounts: recv.counts,
      recvDispls: recv.displs,
    };
    return (on, options) => ops.allToAllV(on, data, { ...options, ...own });
  });
}

/** `sendCountMatrix[i * size + j]` elements go from rank `i` to rank `j`. The buffers are packed. */
export function HcclAlltoAllVC(
  sendBuf: Pointer,
  sendCountMatrix: Counts,
  sendType: HcclDataType,
  recvBuf: Pointer,
  recvType: HcclDataType,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueCollective('HcclAlltoAllVC', comm, stream, (of) => {
    const type = sharedType(sendType, recvType);
    const { rank, size } = of.handle;
    const counts = wholes('sendCountMatrix', sendCountMatrix, size * size);
    let [sent, received] = [0, 0];
    for (let peer = 0; peer < size; peer++) {
      sent += counts[rank * size + peer];
      received += counts[peer * size + rank];
    }
    const data = cast('sendBuf', sendBuf, type, sent);
    const own = { out: cast('recvBuf', recvBuf, type, received), dtype: type.dtype, counts };
    return (on, options) => ops.allToAllVC(on, data, { ...options, ...own });
  });
}

/** This rank's block is described twice. */
function checkOwnCount(what: string, given: Count, other: string, count: number): void {
  if (whole(what, given) !== count) expected(what, given, `${other}, ${count}`);
}
