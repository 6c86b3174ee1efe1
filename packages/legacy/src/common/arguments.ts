import { inspect } from 'node:util';
import { HcclError } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Box } from './types.js';

function describe(what: string, value: unknown, wanted: string): string {
  const brief = { depth: 0, maxArrayLength: 4, maxStringLength: 40, breakLength: Infinity };
  return `${what} is ${inspect(value, brief)}; expected ${wanted}.`;
}

export function expected(what: string, value: unknown, wanted: string): never {
  return refuse(describe(what, value, wanted));
}

/** As `expected`, for what is a pointer in C: a missing one has a code of its own. */
export function expectedPointer(what: string, value: unknown, wanted: string): never {
  const code = value === null || value === undefined ? 'HCCL_E_PTR' : 'HCCL_E_PARA';
  throw new HcclError(code, describe(what, value, wanted));
}

export function whole(
  what: string,
  value: unknown,
  least = 0,
  most = Number.MAX_SAFE_INTEGER,
): number {
  const number = typeof value === 'bigint' ? Number(value) : (value as number);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} on` : `${least} to ${most}`;
  return expected(what, value, `a whole number from ${range}`);
}

export function text(what: string, value: unknown, wanted: string): string {
  return typeof value === 'string' ? value : expectedPointer(what, value, wanted);
}

/** A copy of the first `length` entries of a C array. */
export function entries(what: string, list: unknown, length: number): unknown[] {
  const given = (Array.isArray(list) || ArrayBuffer.isView(list) ? list : {}) as ArrayLike<unknown>;
  if (!(given.length >= length)) expectedPointer(what, list, `an array of ${length} or more`);
  return Array.from({ length }, (_, index) => given[index]);
}

export function wholes(what: string, list: unknown, length: number, most?: number): number[] {
  return entries(what, list, length).map((value, i) => whole(`${what}[${i}]`, value, 0, most));
}

export function distinct(what: string, list: unknown, length: number, most?: number): number[] {
  const numbers = wholes(what, list, length, most);
  return new Set(numbers).size === length ? numbers : expected(what, list, 'no number twice');
}

/** Checked before the work, so that nothing is made that could not be handed over. */
export function checkBox(what: string, box: Box<unknown>): void {
  const isBox = typeof box === 'object' && box !== null && !Array.isArray(box) && !('kind' in box);
  if (!isBox || Object.isFrozen(box)) expectedPointer(what, box, 'a { value } box to write to');
}

/** Goes by a tag, so that a handle also works with another copy of this package. */
export function liveHandle<T extends { readonly kind: string; readonly destroyed: boolean }>(
  what: string,
  given: unknown,
  kind: T['kind'],
): T {
  const handle = given as T | null | undefined;
  if (handle?.kind !== kind) expectedPointer(what, given, `an ${kind}, the value of its box`);
  return handle.destroyed ? refuse(`${what} is destroyed. Make a new one.`) : handle;
}
