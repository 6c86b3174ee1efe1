import type { AllocatedPart, TypedArray } from '@hcomm/plugin-api';
import { typedArrayName } from '@hcomm/plugin-api/internal';

/** The memory of an array from `comm.alloc`. */
export interface OwnedAllocation {
  readonly allocation: AllocatedPart;
  readonly bytes: number;
  /** The unsettled calls that have a part of it, with their operators. */
  readonly calls: Map<object, string>;
}

const KEY = Symbol.for('hccl.ops.allocations.2');

/** All copies of this package on a thread share it, since any of them may start a call. */
const allocations = ((globalThis as { [KEY]?: WeakMap<object, OwnedAllocation> })[KEY] ??=
  new WeakMap());

export function addAllocation(allocation: AllocatedPart, bytes: number): void {
  allocations.set(allocation.buffer, { allocation, bytes, calls: new Map() });
}

export function allocationOf(array: unknown): OwnedAllocation | undefined {
  return typedArrayName(array) ? allocations.get((array as TypedArray).buffer) : undefined;
}

/** Keeps `comm.free` from the arrays of a call, until the returned function is called. */
export function retain(operator: string, arrays: readonly unknown[]): (() => void) | undefined {
  let retained: OwnedAllocation[] | undefined;
  for (const array of arrays) {
    const owned = allocationOf(array);
    if (owned) (retained ??= []).push(owned);
  }
  if (!retained) return undefined;
  const release = (): void => retained.forEach(({ calls }) => calls.delete(release));
  for (const { calls } of retained) calls.set(release, operator);
  return release;
}
