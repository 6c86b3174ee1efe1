import { type BatchItem, batchSendRecv, recv, send } from '@hccl/ops';
import { entries, expectedPointer, whole } from '../common/arguments.js';
import { HCCL_RECV, HCCL_SEND, type HcclDataType, type HcclResult } from '../common/constants.js';
import type { aclrtStream, Count, HcclComm, HcclSendRecvItem, Pointer } from '../common/types.js';
import type { Comm, Lane } from '../communicator/comm.js';
import { cast, typeOf } from './elements.js';
import { queueTransfers } from './queue.js';

/** Sends to `peerRank`. There are no tags: the sends and receives of two ranks pair up in order. */
export function HcclSend(
  buf: Pointer,
  count: Count,
  dataType: HcclDataType,
  peerRank: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueTransfers('HcclSend', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const data = cast('buf', buf, type, whole('count', count));
    const own = { dtype: type.dtype, to: of.checkRank('peerRank', peerRank) };
    return [[`to ${own.to}`], (on, options) => send(on, data, { ...options, ...own })];
  });
}

/** Receives from `peerRank`. The count and type must be those of the send. */
export function HcclRecv(
  buf: Pointer,
  count: Count,
  dataType: HcclDataType,
  peerRank: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueTransfers('HcclRecv', comm, stream, (of) => {
    const type = typeOf('dataType', dataType);
    const data = cast('buf', buf, type, whole('count', count));
    const own = { dtype: type.dtype, from: of.checkRank('peerRank', peerRank) };
    return [[`from ${own.from}`], (on, options) => recv(on, data, { ...options, ...own })];
  });
}

function batchItemOf(of: Comm, what: string, item: unknown): BatchItem {
  if (typeof item !== 'object' || item === null) expectedPointer(what, item, 'an HcclSendRecvItem');
  const { sendRecvType, buf, count, dataType, remoteRank } = item as HcclSendRecvItem;
  const sends = whole(`${what}.sendRecvType`, sendRecvType, HCCL_SEND, HCCL_RECV) === HCCL_SEND;
  const type = typeOf(`${what}.dataType`, dataType);
  const data = cast(`${what}.buf`, buf, type, whole(`${what}.count`, count));
  const peer = of.checkRank(`${what}.remoteRank`, remoteRank);
  const { dtype } = type;
  return sends ? { send: data, to: peer, dtype } : { recv: data, from: peer, dtype };
}

/** Runs the first `itemNum` items together, as one piece of the stream's work. */
export function HcclBatchSendRecv(
  items: readonly HcclSendRecvItem[],
  itemNum: number,
  comm: HcclComm,
  stream: aclrtStream,
): HcclResult {
  return queueTransfers('HcclBatchSendRecv', comm, stream, (of) => {
    const given = entries('items', items, whole('itemNum', itemNum));
    const batch = given.map((item, index) => batchItemOf(of, `items[${index}]`, item));
    const lanes = batch.map((item): Lane => ('to' in item ? `to ${item.to}` : `from ${item.from}`));
    return [lanes, (on, options) => batchSendRecv(on, batch, options)];
  });
}
