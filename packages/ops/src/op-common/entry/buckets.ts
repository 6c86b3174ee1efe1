import {
  bytesOf,
  type DataType,
  type DeviceArray,
  ELEMENT_BYTES,
  type Executable,
  type Phase,
  type ReduceOp,
  type TypedArray,
} from '@hcomm/plugin-api';
import { expected, refuse, show, typedArrayName } from '@hcomm/plugin-api/internal';
import { mapTree } from '../../common/tree.js';
import { canHold, checkDisjoint, countOf, overlap, resultArray, typeOf } from './arrays.js';
import type { Context } from './context.js';
import { checkOp, type OutOptions, type OpOption, type WireOption } from './options.js';
import { runPhases } from './phases.js';

/** Arrays in lists and records, nested at will, that go in one call: a model's gradients, say. */
export type Arrays =
  | readonly (TypedArray | DeviceArray | Arrays)[]
  | { readonly [key: string]: TypedArray | DeviceArray | Arrays };

/** From this size an array is sent from where it is; smaller ones are packed into buckets. */
export const UNPACKED_BYTES = 256 * 1024;
const BUCKET_BYTES = 1024 * 1024;

interface Item {
  readonly name: string;
  readonly dtype: DataType;
  readonly bytes: number;
  readonly data: TypedArray;
  readonly out: TypedArray;
}

interface Bucket {
  readonly dtype: DataType;
  readonly items: Item[];
  bytes: number;
}

export function isArrays(data: unknown): data is Arrays {
  if (Array.isArray(data)) return typeof data[0] !== 'number';
  return !ArrayBuffer.isView(data) && Object.prototype.toString.call(data) === '[object Object]';
}

/** Every array of a call that takes one or several. */
export function arraysOf(
  data: TypedArray | Arrays,
  { out }: OutOptions<TypedArray | Arrays>,
): unknown[] {
  return isArrays(data) ? [data, out ?? []].flatMap(flatten) : [data, out];
}

const flatten = (node: unknown): unknown[] =>
  isArrays(node) ? Object.values(node).flatMap(flatten) : [node];

/** A call would pass over the arrays that are not plain properties, and still resolve. */
function checkRecord(call: string, what: string, record: object): void {
  const remedy = 'Pass a list, or a plain object whose own properties are the arrays';
  const own = Object.keys(record);
  let depth = 0;
  for (let at = record as object | null; at; at = Reflect.getPrototypeOf(at), depth++) {
    if (depth > 0 && Object.hasOwn(at, 'isPrototypeOf')) break;
    for (const key of Reflect.ownKeys(at)) {
      const property = Reflect.getOwnPropertyDescriptor(at, key)!;
      const listed = depth === 0 && typeof key === 'string' && property.enumerable;
      if (listed ? !property.get : !hidesArray(record, own, key)) continue;
      const where = property.get ? 'behind a getter' : 'not an own, enumerable property';
      refuse(`${call}: ${what}[${show(String(key))}] is ${where}. ${remedy}.`);
    }
  }
  if (own.length === 0 && depth > 1)
    refuse(`${call}: ${what} holds no arrays of its own. ${remedy}.`);
}

/** Whether a property gives an array that is in none of the `own` ones. */
function hidesArray(record: object, own: readonly string[], key: string | symbol): boolean {
  try {
    const value = Reflect.get(record, key) as TypedArray;
    if (!typedArrayName(value) || value.length === 0) return false;
    return !own.some((name) => overlap(value, Reflect.get(record, name) as TypedArray));
  } catch {
    // A getter that throws gives no array, and an own property that is none is refused later.
    return false;
  }
}

interface Leaf {
  readonly name: string;
  /** Unlike the name, it is not cut short, and is the same for `[x]` and `{ 0: x }`. */
  readonly place: string;
  readonly array: TypedArray;
}

function leavesOf(call: string, what: string, arrays: unknown): Leaf[] {
  const isBranch = (node: unknown, path: string): boolean => {
    if (!isArrays(node)) return false;
    if (!Array.isArray(node)) checkRecord(call, what + path, node);
    return true;
  };
  const leaves: Leaf[] = [];
  mapTree(arrays, { name: `${call}: ${what}`, isBranch }, (array, name, keys) =>
    leaves.push({ name, place: keys.join('\0'), array: array as TypedArray }),
  );
  return leaves;
}

function itemsOf(
  call: string,
  arrays: Arrays,
  { out = arrays, dtype: named }: OutOptions<Arrays>,
): Item[] {
  const leaves = leavesOf(call, 'data', arrays);
  const outs = out === arrays ? leaves : leavesOf(call, 'out', out);
  if (
    !isArrays(out) ||
    outs.length !== leaves.length ||
    outs.some(({ place }, i) => place !== leaves[i].place)
  ) {
    expected(call, 'out', out, 'a list or record with the same keys as data');
  }
  const applies = named !== undefined && leaves.some(({ array }) => canHold(array, named));
  const items = leaves.map(({ name, array: data }, i): Item => {
    // In a mixed list, `dtype` is about the arrays that can hold it.
    const dtype = typeOf(
      call,
      `data${name}`,
      data,
      applies && !canHold(data, named) ? undefined : named,
    );
    const result = resultArray(
      `${call}, at ${name}`,
      outs[i].array ?? null,
      data,
      dtype,
      countOf(data, dtype),
    );
    const same = overlap(data, result) && data.byteOffset === result.byteOffset;
    return { name, dtype, bytes: data.byteLength, data: same ? result : data, out: result };
  });
  checkDisjoint(
    call,
    items.flatMap(({ name, data, out: array }) =>
      data === array
        ? [{ name: `data${name}`, array, written: true }]
        : [
            { name: `data${name}`, array: data, written: false },
            { name: `out${name}`, array, written: true },
          ],
    ),
  );
  return items;
}

function bucketsOf(items: readonly Item[]): Bucket[] {
  const buckets: Bucket[] = [];
  const filling = new Map<DataType, Bucket>();
  for (const item of items) {
    const { dtype, bytes } = item;
    const small = bytes < UNPACKED_BYTES;
    let bucket = small ? filling.get(dtype) : undefined;
    if (!bucket || bucket.bytes + bytes > BUCKET_BYTES) {
      buckets.push((bucket = { dtype, items: [], bytes: 0 }));
      if (small) filling.set(dtype, bucket);
    }
    bucket.items.push(item);
    bucket.bytes += bytes;
  }
  // An empty call is still checked against the other ranks'.
  return buckets.length > 0 ? buckets : [{ dtype: 'fp32', items: [], bytes: 0 }];
}

/** Starts `allReduce` or `broadcast` (if there is a `root`) on several arrays, in few transfers. */
export function startBucketed(
  context: Context,
  arrays: Arrays,
  options: OutOptions<Arrays> & OpOption & WireOption,
  root?: number,
): unknown {
  const operator = root === undefined ? 'allReduce' : 'broadcast';
  const items = itemsOf(operator, arrays, options);
  // A graph fuses small arrays by itself, so it records each as a call of its own.
  const recording = context.runner.mode === 'recording';
  const buckets = recording ? items.flatMap((item) => bucketsOf([item])) : bucketsOf(items);
  const { algo, wire } = options;
  // In a mixed list, `wire` is about the arrays of fp32.
  const hasFloats = buckets.some(({ dtype }) => dtype === 'fp32');
  let op: ReduceOp | undefined;
  const plans = buckets.map(({ dtype, bytes, items: [first, second] }) => {
    op = root === undefined ? checkOp(operator, options, dtype) : undefined;
    const inPlace = second !== undefined || first?.data === first?.out;
    const count = bytes / ELEMENT_BYTES[dtype];
    const own = dtype === 'fp32' || !hasFloats ? wire : undefined;
    return context.plans.prepare({ operator, dtype, count, op, root, inPlace, algo, wire: own });
  });
  const result = options.out ?? arrays;
  if (recording) {
    for (const [index, { name, data, out }] of items.entries()) {
      context.runner.collective(plans[index], data, out, {
        ...options,
        label: (options.label ?? '') + name,
      });
    }
    return result;
  }
  const fields = {
    operator,
    op,
    root,
    wire,
    arrays: items.length,
    counts: items
      .map(({ name, dtype, data }) => `${name} ${countOf(data, dtype)} ${dtype}`)
      .join(', '),
  };
  const algorithm = [...new Set(plans.map(({ algorithm }) => algorithm))].join(', ');
  const sends = root === undefined || root === context.rank;
  const receives = root !== context.rank;
  const loaded = plans.map(({ executable }) => executable);
  const phases = transfers(context, buckets, loaded, sends, receives);
  return runPhases(context, { fields, algorithm, phases, result: () => result }, options);
}

/** Room for packing, per communicator. Phases of different calls never overlap, so they share it. */
const staging = new WeakMap<object, Uint8Array>();

function* transfers(
  { handle }: Context,
  buckets: readonly Bucket[],
  loaded: readonly Executable[],
  sends: boolean,
  receives: boolean,
): Generator<Phase, void> {
  for (const [index, { items, bytes }] of buckets.entries()) {
    const executable = loaded[index];
    if (items.length === 1) {
      yield { executable, input: items[0].data, output: items[0].out };
      continue;
    }
    if ((staging.get(handle)?.length ?? -1) < bytes) staging.set(handle, new Uint8Array(bytes));
    const packed = staging.get(handle)!.subarray(0, bytes);
    let at = 0;
    const slots = items.map((item) => packed.subarray(at, (at += item.bytes)));
    if (sends) items.forEach((item, i) => slots[i].set(intact(item, item.data)));
    yield { executable, input: packed, output: packed };
    if (receives) items.forEach((item, i) => intact(item, item.out).set(slots[i]));
  }
}

function intact({ name, bytes }: Item, array: TypedArray): Uint8Array {
  if (array.byteLength === bytes) return bytesOf(array);
  return refuse(`The array at ${name} was detached or resized while its call was running.`);
}
