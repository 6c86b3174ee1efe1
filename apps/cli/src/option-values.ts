import { InvalidArgumentError } from 'commander';

/** A commander parser for a whole number from `least` to `most`. */
export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
    const range = most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`Expected a whole number${range}.`);
  };
}

/** A commander parser for a time such as `30` or `0.5`. */
export function seconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a number of seconds, such as 30 or 0.5.');
}

/** A commander parser for a size such as `8`, `1.5K` or `64MiB`. K, M and G are powers of 1024. */
export function byteSize(text: string): number {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)(?:([KMG])(?:i?B)?|B)?$/i.exec(text) ?? [];
  const bytes = Number(digits) * 1024 ** ['', 'K', 'M', 'G'].indexOf(unit.toUpperCase());
  if (Number.isSafeInteger(bytes)) return bytes;
  throw new InvalidArgumentError('Expected whole bytes, such as 8, 16K, 64M or 1G.');
}

const MAX_SIZES = 1000;
const DEFAULT_FACTOR = 4;

/** A commander parser for sizes and ranges with commas between: `1M`, `8,4M`, `1K..1G`, `1K..1Gx2`. */
export function byteSizes(text: string): number[] {
  const sizes = new Set<number>();
  for (const part of text.split(',')) {
    const [, from, to, factor] = /^(.+?)(?:\.\.|[-:])(.+?)(?:x(\d+))?$/i.exec(part.trim()) ?? [];
    const [first, last] = [from ?? part.trim(), to ?? part.trim()].map(byteSize);
    const step = Number(factor ?? DEFAULT_FACTOR);
    if (first > last || step < 2) {
      throw new InvalidArgumentError('Expected a rising range such as 1K..64M or 1K..64Mx2.');
    }
    for (let bytes = first; bytes < last; bytes = bytes * step || 1) sizes.add(bytes);
    sizes.add(last);
  }
  if (sizes.size > MAX_SIZES)
    throw new InvalidArgumentError(`Expected ${MAX_SIZES} sizes at most.`);
  return [...sizes].sort((a, b) => a - b);
}
