import { isIP } from 'node:net';
import type { Grammar } from './variables.js';

export const anyText: Grammar<string> = { expected: 'a text', parse: (text) => text };

export function wholeNumber(least: number, most: number): Grammar<number> {
  return {
    expected: `a whole number from ${least} to ${most}`,
    parse: (text) => (/^\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined),
  };
}

/** Seconds, read as milliseconds. */
export function seconds({ zeroIsNever = false } = {}): Grammar<number> {
  return {
    expected: `a number of seconds ${zeroIsNever ? '(0 means never)' : 'above 0'}`,
    parse: (text) => {
      if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) return undefined;
      if (+text > 0) return +text * 1000;
      return zeroIsNever ? Infinity : undefined;
    },
  };
}

/** One of the keys, in any letter case. */
export function oneOf<T>(choices: Readonly<Record<string, T>>): Grammar<T> {
  const entries = Object.entries(choices);
  return {
    expected: `one of ${Object.keys(choices).join(', ')}`,
    parse: (text) => entries.find(([name]) => name.toLowerCase() === text.toLowerCase())?.[1],
  };
}

export const flag: Grammar<boolean> = oneOf({ 0: false, 1: true, false: false, true: true });

export const port: Grammar<number> = wholeNumber(1, 65535);

export const hostName: Grammar<string> = {
  expected: 'a host name or an IP address, without a port',
  parse: (text) => {
    const bare = text.replace(/^\[(.*)\]$/, '$1');
    return isIP(bare) || /^\w[\w.-]*$/.test(bare) ? bare : undefined;
  },
};
