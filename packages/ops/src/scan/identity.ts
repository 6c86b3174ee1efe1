import { type DataType, ELEMENT_BYTES, type ReduceOp } from '@hcomm/plugin-api';

const FLOAT_BITS: Partial<Record<DataType, { one: bigint; infinity: bigint }>> = {
  fp16: { one: 0x3c00n, infinity: 0x7c00n },
  bf16: { one: 0x3f80n, infinity: 0x7f80n },
  fp32: { one: 0x3f80n << 16n, infinity: 0x7f80n << 16n },
  fp64: { one: 0x3ffn << 52n, infinity: 0x7ffn << 52n },
};

/** The bytes of the element that `op` combines with any other to give that other. */
export function identityOf(dtype: DataType, op: ReduceOp): Uint8Array {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(bitsOf(dtype, op));
  return bytes.subarray(0, ELEMENT_BYTES[dtype]);
}

function bitsOf(dtype: DataType, op: ReduceOp): bigint {
  const float = FLOAT_BITS[dtype];
  const sign = 1n << BigInt(8 * ELEMENT_BYTES[dtype] - 1);
  const unsigned = dtype.startsWith('uint');
  switch (op) {
    case 'prod':
      return float?.one ?? 1n;
    case 'and':
      return 2n * sign - 1n;
    case 'min':
      return float?.infinity ?? (unsigned ? 2n * sign : sign) - 1n;
    case 'max':
      return unsigned ? 0n : sign | (float?.infinity ?? 0n);
    default:
      return 0n;
  }
}
