/** Bytes per element of every type that can be sent. */
export const ELEMENT_BYTES = {
  int8: 1,
  int16: 2,
  int32: 4,
  int64: 8,
  uint8: 1,
  uint16: 2,
  uint32: 4,
  uint64: 8,
  fp16: 2,
  bf16: 2,
  fp32: 4,
  fp64: 8,
  int128: 16,
  hif8: 1,
  fp8e4m3: 1,
  fp8e5m2: 1,
  fp8e8m0: 1,
} as const;

/** The type of an array's elements. */
export type DataType = keyof typeof ELEMENT_BYTES;

/** Every `DataType`. */
export const DATA_TYPES = Object.keys(ELEMENT_BYTES) as readonly DataType[];

/** Every `ReduceOp`. */
export const REDUCE_OPS = ['sum', 'prod', 'max', 'min', 'and', 'or', 'xor', 'avg'] as const;

/** How a reduction combines elements. `avg` is for floats, and the bitwise ones for integers. */
export type ReduceOp = (typeof REDUCE_OPS)[number];

/** Whether it is a float with arithmetic: `fp16`, `bf16`, `fp32` or `fp64`. */
export function isFloat(dtype: DataType): boolean {
  return dtype === 'fp32' || dtype === 'fp64' || dtype === 'fp16' || dtype === 'bf16';
}

/** Whether it can be reduced. `int128` and the 8-bit floats are only moved. */
export function isReducible(dtype: DataType): boolean {
  return DATA_TYPES.indexOf(dtype) <= DATA_TYPES.indexOf('fp64');
}

/** Whether it is `and`, `or` or `xor`. */
export const isBitwise = (op: string | undefined): boolean =>
  op === 'and' || op === 'or' || op === 'xor';

/** Whether `op` is defined on elements of `dtype`. */
export function canReduce(dtype: DataType, op: ReduceOp): boolean {
  if (op === 'avg') return isFloat(dtype);
  return isReducible(dtype) && !(isBitwise(op) && isFloat(dtype));
}

/** Any typed array, with `Float16Array` where the `lib` in use has it. */
export type TypedArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  // Naming Float16Array would switch type checking off for users whose `lib` lacks it.
  // eslint-disable-next-line @typescript-eslint/no-redundant-type-constituents -- `never` in our lib
  | (typeof globalThis extends { Float16Array: { prototype: infer T } } ? T : never)
  | Float32Array
  | Float64Array;

// eslint-disable-next-line @typescript-eslint/unbound-method -- it is bound below
const readTag = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Int8Array.prototype),
  Symbol.toStringTag,
)?.get as (this: unknown) => string | undefined;

/** `'Float32Array'` and the like, for a typed array of any realm; otherwise `undefined`. */
export const typedArrayName: (value: unknown) => string | undefined =
  // V8 inlines a bound getter, but not one that a variable holds.
  Function.prototype.call.bind(readTag);

const NO_BYTES = new Uint8Array(0);

/** A view of an array's bytes. Empty if the array is detached. */
export function bytesOf(array: TypedArray): Uint8Array {
  const { buffer, byteOffset, byteLength } = array;
  return byteLength === 0 ? NO_BYTES : new Uint8Array(buffer, byteOffset, byteLength);
}
