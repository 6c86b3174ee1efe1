// Checks of users' arguments, for every layer. An option that is `undefined` counts as left out.
import { typedArrayName } from './data-types.js';
import { HcclError } from './error.js';
import { printable } from './printable.js';

const LONGEST_SHOWN = 60;

export function refuse(message: string): never {
  throw new HcclError('HCCL_E_PARA', message);
}

/** A user's value, short and harmless enough for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return printable(JSON.stringify(value.slice(0, LONGEST_SHOWN)));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = typedArrayName(value) ?? Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}

/** Refuses `value` as argument `what` of `call`. */
export function expected(call: string, what: string, value: unknown, wanted: string): never {
  return refuse(`${call}: ${what} is ${show(value)}; expected ${wanted}.`);
}

export function checkKeys(call: string, options: unknown, known: ReadonlySet<string>): void {
  if (typeof options !== 'object' || options === null) refuseOptions(call, options, known);
  for (const key in options) if (!known.has(key)) refuseOptions(call, options, known, key);
}

function refuseOptions(
  call: string,
  options: unknown,
  known: ReadonlySet<string>,
  key?: string,
): never {
  const names = [...known].join(', ');
  if (key === undefined || ArrayBuffer.isView(options)) {
    expected(call, 'the options argument', options, `an object with any of ${names}`);
  }
  return refuse(`${call}: there is no option ${show(key)}; expected one of ${names}.`);
}

export function checkTimeout(call: string, what: string, value: unknown): void {
  if (value === undefined || (typeof value === 'number' && value > 0)) return;
  expected(call, what, value, 'a number of milliseconds above 0, or Infinity');
}

export function checkSignal(call: string, value: unknown): void {
  if (value === undefined || typeof (value as AbortSignal)?.addEventListener === 'function') return;
  expected(call, 'signal', value, 'an AbortSignal');
}

export function checkText(call: string, what: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'string') expected(call, what, value, 'a string');
}

export function checkOneOf(
  call: string,
  what: string,
  value: unknown,
  choices: readonly unknown[],
): void {
  if (value === undefined || choices.includes(value)) return;
  expected(call, what, value, `one of ${choices.map(show).join(', ')}`);
}

export function checkWhole(
  call: string,
  what: string,
  value: unknown,
  least: number,
  most: number,
): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) {
    return value + 0;
  }
  const range =
    most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return expected(call, what, value, `a whole number ${range}`);
}
