import type { LinkSpeed, Slowdown } from '@hcomm/virtual';
import { InvalidArgumentError } from 'commander';

const NUMBER = String.raw`(\d+\.?\d*|\.\d+)(e[-+]?\d+)?`;
const RATE = new RegExp(`^${NUMBER} *(?:([kKMGT])(i?))?(B|b|bit)(?:/s|ps)$`);
const TIME = new RegExp(`^${NUMBER} *(ns|us|µs|μs|ms|s)?$`);
const SECONDS: Record<string, number> = { ns: 1e-9, ms: 1e-3, s: 1 };
const PORTS = ['per-rank', 'per-host', 'per-peer'] as const;

/** `10GB/s`, `10GiB/s`, `80Gbit/s` or `80Gbps`, as bytes per second. */
export function rate(text: string): number {
  const [, digits, exponent = '', prefix = ' ', binary, unit] = RATE.exec(text.trim()) ?? [];
  const scale = (binary ? 1024 : 1000) ** ' KMGT'.indexOf(prefix.toUpperCase());
  const bytesPerSecond = (Number(digits + exponent) * scale) / (unit === 'B' ? 1 : 8);
  if (Number.isFinite(bytesPerSecond) && bytesPerSecond >= 1) return bytesPerSecond;
  throw new InvalidArgumentError('Expected a rate of 1B/s or more, such as 10GB/s or 100Gbit/s.');
}

function latency(text: string): number {
  const [, digits, exponent = '', unit] = TIME.exec(text) ?? [];
  const seconds = Number(digits + exponent) * (SECONDS[unit] ?? 1e-6);
  if (seconds === 0 || (unit && Number.isFinite(seconds))) return seconds;
  throw new InvalidArgumentError('Expected a latency with its unit, such as 500ns, 5us or 2ms.');
}

/** A commander parser for a flag of the form `LAYER=…`, which may be given once for each layer. */
function perLayer<Value>(example: string, parse: (text: string) => Value | undefined) {
  return (text: string, earlier: Record<number, Value> = {}): Record<number, Value> => {
    const [, layer, rest] = /^\s*([0-7])\s*=(.*)$/s.exec(text) ?? [];
    const value = layer === undefined ? undefined : parse(rest);
    if (value === undefined) throw new InvalidArgumentError(`Expected ${example}.`);
    if (layer in earlier) throw new InvalidArgumentError(`Layer ${layer} is given twice.`);
    return { ...earlier, [layer]: value };
  };
}

export const linkFlag = perLayer<LinkSpeed>(
  `LAYER=BANDWIDTH,LATENCY as in 1=10GB/s,5us, and then at most one of ${PORTS.join(', ')}`,
  (text) => {
    const [bandwidth, delay, owner, ...extra] = text.split(',').map((part) => part.trim());
    const ports = PORTS.find((each) => each === owner);
    if (delay === undefined || owner !== ports || extra.length > 0) return undefined;
    return { bytesPerSecond: rate(bandwidth), latencySeconds: latency(delay), ports };
  },
);

export const oversubscribeFlag = perLayer(
  'LAYER=RATIO as in 2=4, with a ratio of 1 or more',
  (text) => {
    const ratio = Number(text.replace(/:1$/, ''));
    return Number.isFinite(ratio) && ratio >= 1 ? ratio : undefined;
  },
);

/** A commander parser for `4x4` or `4x4x2`. */
export function torusFlag(text: string): number[] {
  if (/^[1-9]\d*(x[1-9]\d*)*$/i.test(text)) return text.split(/x/i).map(Number);
  throw new InvalidArgumentError('Expected the hosts in each dimension, such as 8, 4x4 or 4x4x2.');
}

/** A commander parser for `RANK=FACTOR` or `RANK-RANK=FACTOR`, which may be given many times. */
export function slowFlag(text: string, earlier: readonly Slowdown[] = []): Slowdown[] {
  const [, ranks, factor] = /^(\d+(?:-\d+)?)=(\d+(?:\.\d+)?)x?$/.exec(text) ?? [];
  if (Number(factor) >= 1) {
    return [...earlier, { ranks: ranks.split('-').map(Number), factor: Number(factor) }];
  }
  throw new InvalidArgumentError(
    'Expected a rank or a link, and a factor of 1 or more: 3=2 or 3-4=10.',
  );
}
