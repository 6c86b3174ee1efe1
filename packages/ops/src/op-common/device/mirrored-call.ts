import { type DataType, type DeviceArray, isDeviceArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { mapTree } from '../../common/tree.js';
import { canHold, needsNaming } from '../entry/arrays.js';
import { isArrays } from '../entry/buckets.js';
import type { Entry } from '../entry/entry.js';
import type { CallOptions, OutOptions, RootOption } from '../entry/options.js';
import { type Mirror, mirrorsOf } from './mirrors.js';

/** The options of any operator that bear on its device arrays. */
export interface DeviceOptions extends OutOptions<unknown>, RootOption {
  readonly displs?: unknown;
  readonly recvDispls?: unknown;
}

export interface Operand {
  /** Its place among the arguments, such as `data[2]`. */
  readonly path: string;
  readonly mirror: Mirror;
}

/** A call's arguments, with mirrors in place of its device arrays. */
export interface MirroredCall {
  readonly data: unknown;
  readonly options: DeviceOptions;
  readonly isList: boolean;
  /** Those in `data`. */
  readonly inputs: readonly Operand[];
  /** Those in `out`. */
  readonly outputs: readonly Operand[];
}

/** Nothing if neither `data` nor `out` has a device array where the operator takes arrays. */
export function mirrorCall(
  entry: Entry<unknown, CallOptions>,
  data: unknown,
  options: DeviceOptions,
): MirroredCall | undefined {
  const { name } = entry;
  const isList = entry.arrays !== undefined && isArrays(data);
  const walk = { name: `${name}: data`, isBranch: (node: unknown) => isList && isArrays(node) };
  const map = (tree: unknown, visit: (array: DeviceArray, path: string) => unknown): unknown =>
    mapTree(tree, walk, (leaf, path) => (isDeviceArray(leaf) ? visit(leaf, path) : leaf));

  const arrays: DeviceArray[] = [];
  for (const tree of [data, options.out]) map(tree, (array) => arrays.push(array));
  if (arrays.length === 0) return undefined;
  const mirrors = mirrorsOf(arrays);
  const replace = (what: string, tree: unknown, operands: Operand[]): unknown =>
    map(tree, (array, path) => {
      operands.push({ path: what + path, mirror: mirrors.get(array)! });
      return mirrors.get(array)!.host;
    });

  const [inputs, outputs]: Operand[][] = [[], []];
  const call = { data: replace('data', data, inputs), options, isList, inputs, outputs };
  if (isList && entry.transfer) {
    // Each item of a batch has its own dtype.
    for (const [i, item] of (call.data as DeviceOptions[]).entries()) {
      const own = inputs.filter(({ path }) => path.startsWith(`data[${i}]`));
      if (own.length > 0) Object.assign(item, { dtype: dtypeOf(name, own, item.dtype) });
    }
    return call;
  }
  const out = replace('out', options.out, outputs);
  const dtype = dtypeOf(name, [...inputs, ...outputs], options.dtype);
  return { ...call, options: { ...options, out, dtype } };
}

/** The `dtype` option that makes the mirrors have the types of their arrays. */
function dtypeOf(
  call: string,
  operands: readonly Operand[],
  named: DataType | undefined,
): DataType | undefined {
  const dtype = named ?? operands.map(({ mirror }) => mirror.array.dtype).find(needsNaming);
  for (const { path, mirror } of operands) {
    const own = mirror.array.dtype;
    if (own === dtype || !(needsNaming(own) || (dtype && canHold(mirror.host, dtype)))) continue;
    refuse(`${call}: ${path} is ${own}, but the call's dtype is ${dtype}. Make a call for each.`);
  }
  return dtype;
}
