// HCCL's enums, with its numbers.

/** `HCCL_SUCCESS` or an `HCCL_E_*`. `aclGetRecentErrMsg` has the details of a failure. */
export type HcclResult =
  0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 13 | 19 | 20 | 21 | 22 | 24;
/** No error. */
export const HCCL_SUCCESS = 0;
/** Bad argument, or the ranks disagree. */
export const HCCL_E_PARA = 1;
/** Null pointer. */
export const HCCL_E_PTR = 2;
/** Memory error. */
export const HCCL_E_MEMORY = 3;
/** Internal error. */
export const HCCL_E_INTERNAL = 4;
/** Not supported. */
export const HCCL_E_NOT_SUPPORT = 5;
/** Not found. */
export const HCCL_E_NOT_FOUND = 6;
/** Resource unavailable. */
export const HCCL_E_UNAVAIL = 7;
/** A system call failed. */
export const HCCL_E_SYSCALL = 8;
/** Timed out. */
export const HCCL_E_TIMEOUT = 9;
/** A file could not be opened. */
export const HCCL_E_OPEN_FILE_FAILURE = 10;
/** A TCP connection could not be made. */
export const HCCL_E_TCP_CONNECT = 11;
/** A TCP transfer failed. */
export const HCCL_E_TCP_TRANSFER = 13;
/** Network error. */
export const HCCL_E_NETWORK = 19;
/** Not ready: try again. */
export const HCCL_E_AGAIN = 20;
/** Another rank failed. */
export const HCCL_E_REMOTE = 21;
/** The communicator is suspended. */
export const HCCL_E_SUSPENDING = 22;
/** Out of memory. */
export const HCCL_E_OOM = 24;
/** The `aclrt*` functions give an `HcclResult` too. */
export const ACL_SUCCESS = 0;

/** An `HCCL_DATA_TYPE_*`. Those from `INT128` on are only moved, never reduced. */
export type HcclDataType = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 14 | 15 | 16 | 17;
/** Signed 8-bit integers. */
export const HCCL_DATA_TYPE_INT8 = 0;
/** Signed 16-bit integers. */
export const HCCL_DATA_TYPE_INT16 = 1;
/** Signed 32-bit integers. */
export const HCCL_DATA_TYPE_INT32 = 2;
/** IEEE 754 half precision. */
export const HCCL_DATA_TYPE_FP16 = 3;
/** IEEE 754 single precision. */
export const HCCL_DATA_TYPE_FP32 = 4;
/** Signed 64-bit integers. */
export const HCCL_DATA_TYPE_INT64 = 5;
/** Unsigned 64-bit integers. */
export const HCCL_DATA_TYPE_UINT64 = 6;
/** Unsigned 8-bit integers. */
export const HCCL_DATA_TYPE_UINT8 = 7;
/** Unsigned 16-bit integers. */
export const HCCL_DATA_TYPE_UINT16 = 8;
/** Unsigned 32-bit integers. */
export const HCCL_DATA_TYPE_UINT32 = 9;
/** IEEE 754 double precision. */
export const HCCL_DATA_TYPE_FP64 = 10;
/** bfloat16. */
export const HCCL_DATA_TYPE_BFP16 = 11;
/** Signed 128-bit integers. Only moved. */
export const HCCL_DATA_TYPE_INT128 = 12;
/** HiFloat8. Only moved. */
export const HCCL_DATA_TYPE_HIF8 = 14;
/** 8-bit floats with a 4-bit exponent. Only moved. */
export const HCCL_DATA_TYPE_FP8E4M3 = 15;
/** 8-bit floats with a 5-bit exponent. Only moved. */
export const HCCL_DATA_TYPE_FP8E5M2 = 16;
/** 8-bit powers of two. Only moved. */
export const HCCL_DATA_TYPE_FP8E8M0 = 17;

/** An `HCCL_REDUCE_*`. */
export type HcclReduceOp = 0 | 1 | 2 | 3;
/** The sum. */
export const HCCL_REDUCE_SUM = 0;
/** The product. */
export const HCCL_REDUCE_PROD = 1;
/** The largest. */
export const HCCL_REDUCE_MAX = 2;
/** The smallest. */
export const HCCL_REDUCE_MIN = 3;

/** `HCCL_SEND` or `HCCL_RECV`. */
export type HcclSendRecvType = 0 | 1;
/** The item sends. */
export const HCCL_SEND = 0;
/** The item receives. */
export const HCCL_RECV = 1;
