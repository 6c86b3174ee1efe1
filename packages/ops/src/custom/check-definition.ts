import { REDUCE_OPS } from '@hcomm/plugin-api';
import { checkOneOf, checkText, expected, refuse, show } from '@hcomm/plugin-api/internal';
import { COLLECTIVES } from '../op-common/call.js';
import { keyOf } from '../op-common/selector/algo-setting.js';
import type { OperatorDefinition } from './definition.js';
import { checkParameter, RESERVED_NAMES } from './parameters.js';

/** What `run` is called among an operator's algorithms. */
export const DEFAULT_ALGORITHM = 'Default';

const NAME = /^[A-Za-z]\w{0,63}$/;
/** Users define these themselves too, as the tutorial does. Their fingerprint tells them apart. */
const OPEN_NAMES = ['scan', 'exscan', 'scatterV'];
const RESERVED = [...COLLECTIVES, 'send', 'recv', 'batchSendRecv'].filter(
  (name) => !OPEN_NAMES.includes(name),
);
const MOST_TAGS = 16;

/** The type of each field. A `?` marks those that may be left out. */
export type Fields = Readonly<Record<string, string>>;

const ALGORITHM: Fields = {
  name: 'string',
  run: 'function',
  window: 'function?',
  foldsOnce: 'boolean?',
  refuses: 'function?',
  when: 'function?',
  why: 'string?',
};

const OPERATOR: Fields = {
  name: 'string',
  result: 'function',
  run: 'function',
  parameters: 'object?',
  reduces: 'boolean or array?',
  rooted: 'boolean?',
  inPlace: 'boolean?',
  uneven: 'boolean?',
  memory: 'array?',
  context: 'function?',
  refuses: 'function?',
  outputCount: 'function?',
  window: 'function?',
  foldsOnce: 'boolean?',
  resources: 'function?',
  algorithms: 'array?',
  example: 'function?',
};

export function checkFields(call: string, what: string, value: unknown, fields: Fields): void {
  const names = Object.keys(fields).join(', ');
  if (kindOf(value) !== 'object') expected(call, what, value, `an object with any of ${names}`);
  const given = value as Record<string, unknown>;
  const stray = Object.keys(given).find((key) => !Object.hasOwn(fields, key));
  if (stray !== undefined) {
    refuse(`${call}: ${what} has no field ${show(stray)}; expected one of ${names}.`);
  }
  for (const [key, type] of Object.entries(fields)) {
    if (given[key] === undefined && type.endsWith('?')) continue;
    const wanted = type.replace('?', '');
    if (wanted.split(' or ').includes(kindOf(given[key]))) continue;
    expected(call, key, given[key], `${/^[ao]/.test(wanted) ? 'an' : 'a'} ${wanted}`);
  }
}

function kindOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** Names go into signatures, `HCCL_ALGO` and command lines, which read them in any case. */
export function checkName(
  call: string,
  what: string,
  name: unknown,
  taken: readonly string[] = [],
): void {
  if (typeof name !== 'string' || !NAME.test(name)) {
    expected(call, what, name, 'a letter and up to 63 more letters, digits or underscores');
  }
  const twin = taken.find((each) => keyOf(each) === keyOf(name));
  if (twin) refuse(`${call}: ${what} ${show(name)} is taken by ${show(twin)}. Choose another.`);
}

export function checkDefinition(definition: OperatorDefinition): void {
  const call = 'defineOperator';
  checkFields(call, 'the definition', definition, OPERATOR);
  const { name, parameters = {}, reduces, memory = [], algorithms = [] } = definition;
  checkName(call, 'the name', name, RESERVED);

  for (const [key, value] of Object.entries(parameters)) {
    checkName(call, 'the parameter name', key, RESERVED_NAMES);
    checkParameter(call, key, value, value);
  }
  if (typeof reduces === 'object') {
    if (reduces.length === 0) expected(call, 'reduces', reduces, 'at least one op');
    for (const op of reduces) checkOneOf(call, 'an op of reduces', op ?? null, REDUCE_OPS);
  }
  for (const tag of memory) checkText(call, 'a tag of memory', tag ?? null);
  if (memory.length > MOST_TAGS) refuse(`${call}: memory has more than ${MOST_TAGS} tags.`);

  const names = [DEFAULT_ALGORITHM, 'NA'];
  for (const algorithm of algorithms) {
    checkFields(call, 'an algorithm', algorithm, ALGORITHM);
    checkName(call, 'the algorithm name', algorithm.name, names);
    names.push(algorithm.name);
  }

  if (definition.inPlace && definition.outputCount) {
    refuse(`${call}: in place the result is data itself. Leave out inPlace or outputCount.`);
  }
  if (memory.length > 0 && !definition.resources) {
    refuse(`${call}: an operator with memory needs resources, if only () => ({}).`);
  }
  if (definition.resources && [definition, ...algorithms].some(({ window }) => window)) {
    refuse(
      `${call}: only sends, receives and reductions can be windowed. Leave out window or resources.`,
    );
  }
}
