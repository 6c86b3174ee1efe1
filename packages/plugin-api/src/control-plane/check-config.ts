import {
  checkKeys,
  checkOneOf,
  checkSignal,
  checkText,
  checkTimeout,
  checkWhole,
} from '../common/arguments.js';
import { ENGINES } from '../common/engines.js';
import type { CommunicatorConfig } from './communicator.js';

/** The largest job that any option, variable or imagined cluster may name. */
export const MAX_RANKS = 2 ** 20;
export const MAX_BUFFER_MIB = 65536;

const TEXTS = ['rootInfo', 'rankTable', 'topoFile', 'tuningFile', 'algo', 'name'] as const;

export const CONFIG_OPTIONS: readonly (keyof CommunicatorConfig)[] = [
  'rank',
  'size',
  ...TEXTS,
  'timeoutMs',
  'execTimeoutMs',
  'signal',
  'bufferSize',
  'deterministic',
  'engine',
];

/** `known` are the options that `call` takes. */
export function checkConfig(
  call: string,
  options: CommunicatorConfig,
  known: readonly string[] = CONFIG_OPTIONS,
): void {
  checkKeys(call, options, new Set(known));
  const { rank, size, bufferSize } = options;
  if (size !== undefined) checkWhole(call, 'size', size, 1, MAX_RANKS);
  if (rank !== undefined) checkWhole(call, 'rank', rank, 0, (size ?? MAX_RANKS) - 1);
  if (bufferSize !== undefined)
    checkWhole(call, 'bufferSize (in MiB)', bufferSize, 1, MAX_BUFFER_MIB);
  for (const name of TEXTS) checkText(call, name, options[name]);
  checkTimeout(call, 'timeoutMs', options.timeoutMs);
  checkTimeout(call, 'execTimeoutMs', options.execTimeoutMs);
  checkSignal(call, options.signal);
  checkOneOf(call, 'deterministic', options.deterministic, [false, true, 'strict']);
  checkOneOf(call, 'engine', options.engine, ENGINES);
}
