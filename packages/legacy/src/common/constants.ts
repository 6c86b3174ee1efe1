// HCCL's enums, with its numbers.

/** `HCCL_SUCCESS` or an `HCCL_E_*`. `aclGetRecentErrMsg` has the details of a failure. */
export type HcclResult =
  0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 13 | 19 | 20 | 21 | 22 | 24;
export const HCCL_SUCCESS = 0;
export const HCCL_E_PARA = 1;
export const HCCL_E_PTR = 2;
export const HCCL_E_MEMORY = 3;
export const HCCL_E_INTERNAL = 4;
export const HCCL_E_NOT_SUPPORT = 5;
export const HCCL_E_NOT_FOUND = 6;
export const HCCL_E_UNAVAIL = 7;
export const HCCL_E_SYSCALL = 8;
export const HCCL_E_TIMEOUT = 9;
export const HCCL_E_OPEN_FILE_FAILURE = 10;
export const HCCL_E_TCP_CONNECT = 11;
export const HCCL_E_TCP_TRANSFER = 13;
export const HCCL_E_NETWORK = 19;
export const HCCL_E_AGAIN = 20;
export const HCCL_E_REMOTE = 21;
export const HCCL_E_SUSPENDING = 22;
export const HCCL_E_OOM = 24;
/** The `aclrt*` functions give an `HcclResult` too. */
export const ACL_SUCCESS = 0;

/** An `HCCL_DATA_TYPE_*`. Those from `INT128` on are only moved, never reduced. */
export type HcclDataType = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 14 | 15 | 16 | 17;
export const HCCL_DATA_TYPE_INT8 = 0;
export const HCCL_DATA_TYPE_INT16 = 1;
export const HCCL_DATA_TYPE_INT32 = 2;
export const HCCL_DATA_TYPE_FP16 = 3;
export const HCCL_DATA_TYPE_FP32 = 4;
export const HCCL_DATA_TYPE_INT64 = 5;
export const HCCL_DATA_TYPE_UINT64 = 6;
export const HCCL_DATA_TYPE_UINT8 = 7;
export const HCCL_DATA_TYPE_UINT16 = 8;
export const HCCL_DATA_TYPE_UINT32 = 9;
export const HCCL_DATA_TYPE_FP64 = 10;
export const HCCL_DATA_TYPE_BFP16 = 11;
export const HCCL_DATA_TYPE_INT128 = 12;
export const HCCL_DATA_TYPE_HIF8 = 14;
export const HCCL_DATA_TYPE_FP8E4M3 = 15;
export const HCCL_DATA_TYPE_FP8E5M2 = 16;
export const HCCL_DATA_TYPE_FP8E8M0 = 17;

/** An `HCCL_REDUCE_*`. */
export type HcclReduceOp = 0 | 1 | 2 | 3;
export const HCCL_REDUCE_SUM = 0;
export const HCCL_REDUCE_PROD = 1;
export const HCCL_REDUCE_MAX = 2;
export const HCCL_REDUCE_MIN = 3;

/** `HCCL_SEND` or `HCCL_RECV`. */
export type HcclSendRecvType = 0 | 1;
export const HCCL_SEND = 0;
export const HCCL_RECV = 1;
