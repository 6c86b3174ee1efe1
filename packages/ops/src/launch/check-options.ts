import { constants } from 'node:os';
import { inspect } from 'node:util';
import { refuse } from '@hcomm/plugin-api/internal';
import type { LaunchOptions } from './options.js';

const MAX_SIZE = 65_536;
/** More than this on one host is a typing error that would exhaust its memory. */
const MAX_LOCAL_RANKS = 1024;

interface Rule {
  readonly expected: string;
  readonly accepts: (value: unknown, options: LaunchOptions) => boolean;
}

const isBetween = (value: unknown, least: number, most: number): boolean =>
  typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;

const isListOf = (value: unknown, accepts: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(accepts);

const isText = (value: unknown): boolean => typeof value === 'string' && !value.includes('\0');

const isCatchable = (name: unknown): boolean =>
  Object.hasOwn(constants.signals, String(name)) && name !== 'SIGKILL' && name !== 'SIGSTOP';

const RULES: Record<keyof LaunchOptions, Rule> = {
  size: {
    expected: `a whole number from 1 to ${MAX_SIZE}`,
    accepts: (value) => isBetween(value, 1, MAX_SIZE),
  },
  mode: {
    expected: "'process' or 'worker'",
    accepts: (value) => value === 'process' || value === 'worker',
  },
  args: { expected: 'an array of strings', accepts: (value) => isListOf(value, isText) },
  env: {
    expected: 'an object, or a function from a rank to an object',
    accepts: (value) => typeof value === 'function' || (typeof value === 'object' && !!value),
  },
  ranks: {
    expected: 'an array of one or more different ranks below size',
    accepts: (value, { size }) =>
      isListOf(value, (rank) => isBetween(rank, 0, size - 1)) &&
      value.length > 0 &&
      new Set(value).size === value.length,
  },
  hosts: {
    expected: 'an array of a host name for each rank, without mode or ranks',
    // ssh would take a leading dash for an option, and may put a name into a ProxyCommand.
    accepts: (value, { size, mode = 'process', ranks }) =>
      isListOf(value, (host) => typeof host === 'string' && /^[\w:][\w.:%@-]*$/.test(host)) &&
      value.length === size &&
      mode === 'process' &&
      !ranks,
  },
  graceMs: {
    expected: 'a number of milliseconds, 0 or more',
    accepts: (value) => typeof value === 'number' && value >= 0,
  },
  keepGoing: { expected: 'true or false', accepts: (value) => typeof value === 'boolean' },
  maxRestarts: {
    expected: 'a whole number, 0 or more',
    accepts: (value) => isBetween(value, 0, Number.MAX_SAFE_INTEGER),
  },
  output: {
    expected: "'labelled', 'plain' or a function",
    accepts: (value) => value === 'labelled' || value === 'plain' || typeof value === 'function',
  },
  forwardSignals: {
    expected: 'an array of the names of signals that a process can catch',
    accepts: (value) => isListOf(value, isCatchable),
  },
  signal: {
    expected: 'an AbortSignal',
    accepts: (value) => typeof (value as AbortSignal | null)?.throwIfAborted === 'function',
  },
};

export function checkOptions(options: LaunchOptions): void {
  if (typeof options !== 'object' || options === null) {
    refuse(`launch needs options such as { size: 4 }, but got ${inspect(options)}.`);
  }
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(RULES, name));
  if (unknown !== undefined) {
    const known = Object.keys(RULES).join(', ');
    refuse(`launch has no option ${inspect(unknown)}. Its options are ${known}.`);
  }
  for (const [name, { expected, accepts }] of Object.entries(RULES)) {
    const value: unknown = options[name as keyof LaunchOptions];
    if ((value !== undefined || name === 'size') && !accepts(value, options)) {
      refuse(`The launch option ${name} must be ${expected}, but is ${inspect(value)}.`);
    }
  }
  const localSize = options.ranks?.length ?? options.size;
  if (localSize > MAX_LOCAL_RANKS) {
    refuse(
      `One host runs at most ${MAX_LOCAL_RANKS} ranks, not ${localSize}. Use fewer, or more hosts.`,
    );
  }
}
