import { expected, typedArrayName } from '@hcomm/plugin-api/internal';
import { optionNames } from '../op-common/entry/options.js';
import type { ParameterValue, ParameterValues } from './definition.js';

/** The common options, and the other fields of a signature. */
export const RESERVED_NAMES = [
  ...optionNames('op', 'root', 'out', 'dtype'),
  ...['operator', 'count', 'algorithm', 'deterministic', 'definition', 'refused'],
];

const isNumber = (value: unknown): value is number =>
  typeof value === 'number' && !Number.isNaN(value);

/** A copy of `value`, which must be of the kind of `like`. */
export function checkParameter(
  call: string,
  name: string,
  value: unknown,
  like: ParameterValue,
): ParameterValue {
  if (typeof like === 'string' || typeof like === 'boolean') {
    if (typeof value === typeof like) return value as ParameterValue;
    expected(call, name, value, `a ${typeof like}`);
  }
  if (typeof like === 'number') {
    return isNumber(value) ? value + 0 : expected(call, name, value, 'a number');
  }
  if (Array.isArray(value) || typedArrayName(value) !== undefined) {
    const numbers = Array.from(value as ArrayLike<unknown>);
    if (numbers.every(isNumber)) return Object.freeze(numbers);
  }
  const others = value === like ? 'a number, a string, a boolean or ' : '';
  return expected(call, name, value, `${others}an array of numbers`);
}

/** Every parameter, from `given` or else its default. */
export function readParameters(
  call: string,
  defaults: ParameterValues,
  given: Readonly<Record<string, unknown>>,
): ParameterValues {
  const values: Record<string, ParameterValue> = {};
  for (const name in defaults) {
    const [value, usual] = [given[name], defaults[name]];
    values[name] = value === undefined ? usual : checkParameter(call, name, value, usual);
  }
  return values;
}

/** Each value as it appears in a signature. Different values have different texts. */
export function textOf(value: ParameterValue): string {
  if (typeof value === 'object') return `[${value.join()}]`;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}
