import type { HcclDataType, HcclSendRecvType } from './constants.js';

/** An out-parameter: the call writes `value`. */
export interface Box<T> {
  /** What the call wrote. */
  value?: T;
}

/** A `void *`: only its bytes count, and it may be longer than needed. `null` holds no elements. */
export type Pointer = ArrayBufferView | ArrayBufferLike | null;

/** A `uint64_t`. */
export type Count = number | bigint;

/** A `uint64_t *`. It may be longer than needed. */
export type Counts = ArrayLike<Count>;

/** The opaque handle of a communicator. */
export interface HcclComm {
  /** Tells it from other handles. */
  readonly kind: 'HcclComm';
}

/** The opaque handle of a stream. */
export interface aclrtStream {
  /** Tells it from other handles. */
  readonly kind: 'aclrtStream';
}

/** A bootstrap server. It holds the job's secret, so pass it on privately. */
export type HcclRootInfo = string;

/** A communicator's settings. A field beats its `HCCL_*` variable. All ranks give the same. */
export interface HcclCommConfig {
  /** Staging memory, in MiB. */
  hcclBufferSize?: number;
  /** 2 makes every reduction equal a plain loop over the ranks. Results repeat with 0 and 1 too. */
  hcclDeterministic?: 0 | 1 | 2;
  /** What errors and `HcclGetCommName` call the communicator. */
  hcclCommName?: string;
  /** As `HCCL_ALGO`. */
  hcclAlgo?: string;
  /** The seconds that a call may take; 0 means for ever. */
  hcclExecTimeOut?: number;
}

/** One send or receive of `HcclBatchSendRecv`. */
export interface HcclSendRecvItem {
  /** `HCCL_SEND` or `HCCL_RECV`. */
  sendRecvType: HcclSendRecvType;
  /** What is sent, or where it arrives. */
  buf: Pointer;
  /** In elements. */
  count: Count;
  /** The type of the elements. */
  dataType: HcclDataType;
  /** The peer. */
  remoteRank: number;
}
