// `@hccl/ops` checks its users' options itself. These checks serve those who call L2 directly.
import { inspect } from 'node:util';
import {
  type CommunicatorConfig,
  ENGINES,
  HcclError,
  type LaunchOptions,
  type RootInfoOptions,
} from '@hcomm/plugin-api';
import { MAX_RANKS } from '../common/limits.js';

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];
type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

export const MAX_BUFFER_MIB = 65536;

const text: Rule = ['a string', (value: unknown): boolean => typeof value === 'string'];
const timeout: Rule = [
  'a number of milliseconds above 0, or Infinity',
  (value: unknown): boolean => typeof value === 'number' && value > 0,
];
const signal: Rule = [
  'an AbortSignal',
  (value: unknown): boolean =>
    typeof (value as AbortSignal | null)?.addEventListener === 'function',
];
const whole = (least: number, most: number): Rule => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
];
const oneOf = (choices: readonly unknown[]): Rule => [
  `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`,
  (value) => choices.includes(value),
];

export const LAUNCH_OPTIONS: Rules<LaunchOptions> = {
  timeoutMs: timeout,
  signal,
  engine: oneOf(ENGINES),
};

export const LOAD_OPTIONS = { name: text };

export const ROOT_INFO_OPTIONS: Rules<RootInfoOptions> = { address: text };

export const COMMUNICATOR_OPTIONS: Rules<CommunicatorConfig> = {
  rank: whole(0, MAX_RANKS - 1),
  size: whole(1, MAX_RANKS),
  rootInfo: text,
  rankTable: text,
  topoFile: text,
  ...LAUNCH_OPTIONS,
  execTimeoutMs: timeout,
  bufferSize: whole(1, MAX_BUFFER_MIB),
  deterministic: oneOf([false, true, 'strict']),
  algo: text,
  tuningFile: text,
  name: text,
};

function refuse(call: string, problem: string): never {
  throw new HcclError('HCCL_E_PARA', `${call}: ${problem}.`);
}

const show = (value: unknown): string => inspect(value, { depth: -1, maxStringLength: 60 });

/** Refuses an unknown option or a bad value. One that is `undefined` counts as left out. */
export function checkOptions(
  call: string,
  options: unknown,
  rules: Readonly<Record<string, Rule>>,
): void {
  if (typeof options !== 'object' || options === null) {
    refuse(call, `the options argument is ${show(options)}; expected an object`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name)) {
      const names = Object.keys(rules).join(', ');
      refuse(call, `there is no option ${show(name)}; expected one of ${names}`);
    }
    const [expected, holds] = rules[name];
    if (!holds(value)) refuse(call, `${name} is ${show(value)}; expected ${expected}`);
  }
}
