import { types } from 'node:util';
import {
  type DataType,
  ELEMENT_BYTES,
  HcclError,
  isReducible,
  type ReduceOp,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { expected, expectedPointer, wholes } from '../common/arguments.js';
import * as hccl from '../common/constants.js';
import type { Counts, Pointer } from '../common/types.js';

interface ArrayKind {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

/** A data type, with the class of array that `@hccl/ops` takes it in. */
export interface ElementType {
  readonly dtype: DataType;
  readonly kind: ArrayKind;
}

const TYPES = new Map<unknown, ElementType>([
  [hccl.HCCL_DATA_TYPE_INT8, { dtype: 'int8', kind: Int8Array }],
  [hccl.HCCL_DATA_TYPE_INT16, { dtype: 'int16', kind: Int16Array }],
  [hccl.HCCL_DATA_TYPE_INT32, { dtype: 'int32', kind: Int32Array }],
  [hccl.HCCL_DATA_TYPE_FP16, { dtype: 'fp16', kind: Uint16Array }],
  [hccl.HCCL_DATA_TYPE_FP32, { dtype: 'fp32', kind: Float32Array }],
  [hccl.HCCL_DATA_TYPE_INT64, { dtype: 'int64', kind: BigInt64Array }],
  [hccl.HCCL_DATA_TYPE_UINT64, { dtype: 'uint64', kind: BigUint64Array }],
  [hccl.HCCL_DATA_TYPE_UINT8, { dtype: 'uint8', kind: Uint8Array }],
  [hccl.HCCL_DATA_TYPE_UINT16, { dtype: 'uint16', kind: Uint16Array }],
  [hccl.HCCL_DATA_TYPE_UINT32, { dtype: 'uint32', kind: Uint32Array }],
  [hccl.HCCL_DATA_TYPE_FP64, { dtype: 'fp64', kind: Float64Array }],
  [hccl.HCCL_DATA_TYPE_BFP16, { dtype: 'bf16', kind: Uint16Array }],
  [hccl.HCCL_DATA_TYPE_INT128, { dtype: 'int128', kind: Uint8Array }],
  [hccl.HCCL_DATA_TYPE_HIF8, { dtype: 'hif8', kind: Uint8Array }],
  [hccl.HCCL_DATA_TYPE_FP8E4M3, { dtype: 'fp8e4m3', kind: Uint8Array }],
  [hccl.HCCL_DATA_TYPE_FP8E5M2, { dtype: 'fp8e5m2', kind: Uint8Array }],
  [hccl.HCCL_DATA_TYPE_FP8E8M0, { dtype: 'fp8e8m0', kind: Uint8Array }],
]);

const OPS = new Map<unknown, ReduceOp>([
  [hccl.HCCL_REDUCE_SUM, 'sum'],
  [hccl.HCCL_REDUCE_PROD, 'prod'],
  [hccl.HCCL_REDUCE_MAX, 'max'],
  [hccl.HCCL_REDUCE_MIN, 'min'],
]);

export function typeOf(what: string, dataType: hccl.HcclDataType): ElementType {
  return TYPES.get(dataType) ?? expected(what, dataType, 'an HCCL_DATA_TYPE_*');
}

/** The one type of an AlltoAll, which converts nothing. */
export function sharedType(sendType: hccl.HcclDataType, recvType: hccl.HcclDataType): ElementType {
  const type = typeOf('sendType', sendType);
  return recvType === sendType ? type : expected('recvType', recvType, `sendType, ${sendType}`);
}

export function opOf(op: hccl.HcclReduceOp, { dtype }: ElementType): ReduceOp {
  const name = OPS.get(op) ?? expected('op', op, 'an HCCL_REDUCE_*');
  if (isReducible(dtype)) return name;
  throw new HcclError('HCCL_E_NOT_SUPPORT', `${dtype} is only moved. Convert it to reduce it.`);
}

const NO_BYTES = new ArrayBuffer(0);

/** Casts a pointer: its first `count` elements, where they lie. */
export function cast(what: string, pointer: Pointer, type: ElementType, count: number): TypedArray {
  const { dtype, kind } = type;
  if (count === 0 && (pointer === null || pointer === undefined)) return new kind(NO_BYTES, 0, 0);
  const memory = types.isAnyArrayBuffer(pointer)
    ? { buffer: pointer, byteOffset: 0, byteLength: pointer.byteLength }
    : pointer;
  if (!memory || (memory === pointer && !ArrayBuffer.isView(pointer))) {
    expectedPointer(what, pointer, 'a typed array, a DataView or an ArrayBuffer');
  }
  if (count === 0) return new kind(NO_BYTES, 0, 0);
  const { buffer, byteOffset, byteLength } = memory;
  const bytes = count * ELEMENT_BYTES[dtype];
  if (byteLength < bytes) {
    refuse(`${what} has ${byteLength} bytes, but ${count} elements of ${dtype} need ${bytes}.`);
  }
  if (byteOffset % kind.BYTES_PER_ELEMENT !== 0) {
    refuse(
      `${what} starts at byte ${byteOffset} of its buffer, but ${dtype} needs a multiple of ${kind.BYTES_PER_ELEMENT}.`,
    );
  }
  return new kind(buffer, byteOffset, bytes / kind.BYTES_PER_ELEMENT);
}

interface Blocks {
  readonly counts: number[];
  readonly displs: number[];
  /** The elements that a buffer needs for them. */
  readonly extent: number;
}

/** Copies the counts and displacements of one block per rank. */
export function blocksOf(
  size: number,
  [countsName, givenCounts]: [string, Counts],
  [displsName, givenDispls]: [string, Counts],
): Blocks {
  const counts = wholes(countsName, givenCounts, size);
  const displs = wholes(displsName, givenDispls, size);
  const ends = counts.map((count, rank) => (count > 0 ? displs[rank] + count : 0));
  return { counts, displs, extent: ends.reduce((a, b) => Math.max(a, b)) };
}
