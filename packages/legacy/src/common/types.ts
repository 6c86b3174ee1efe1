import type { HcclDataType, HcclSendRecvType } from './constants.js';

/** An out-parameter: the call writes `value`. */
export interface Box<T> {
  value?: T;
}

/** A `void *`: only its bytes count, and it may be longer than needed. `null` holds no elements. */
export type Pointer = ArrayBufferView | ArrayBufferLike | null;

/** A `uint64_t`. */
export type Count = number | bigint;

/** A `uint64_t *`. It may be longer than needed. */
export type Counts = ArrayLike<Count>;

/** An opaque handle. */
export interface HcclComm {
  readonly kind: 'HcclComm';
}

/** An opaque handle. */
export interface aclrtStream {
  readonly kind: 'aclrtStream';
}

/** It holds the job's secret, so pass it on privately. */
export type HcclRootInfo = string;

/** A field beats its `HCCL_*` variable. All ranks give the same. */
export interface HcclCommConfig {
  /** Staging memory, in MiB. */
  hcclBufferSize?: number;
  /** 2 makes every reduction equal a plain loop over the ranks. Results repeat with 0 and 1 too. */
  hcclDeterministic?: 0 | 1 | 2;
  hcclCommName?: string;
  /** As `HCCL_ALGO`. */
  hcclAlgo?: string;
  /** The seconds that a call may take; 0 means for ever. */
  hcclExecTimeOut?: number;
}

export interface HcclSendRecvItem {
  sendRecvType: HcclSendRecvType;
  buf: Pointer;
  count: Count;
  dataType: HcclDataType;
  remoteRank: number;
}
