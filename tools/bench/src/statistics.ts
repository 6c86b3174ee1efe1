import type { Row, Target } from './suite.js';

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The fastest rival's median time over the first contender's, so more is better. */
export function ratioOf(row: Row | undefined, rivalPrefix = ''): number | undefined {
  const [ours, ...others] = Object.entries(row?.samples ?? {});
  const rivals = others.filter(([name]) => name.startsWith(rivalPrefix));
  if (rivals.length === 0) return undefined;
  return Math.min(...rivals.map(([, samples]) => median(samples))) / median(ours[1]);
}

export type Verdict = 'met' | 'missed' | 'not measured';

export function verdictOf({ measured, atLeast = -Infinity, atMost = Infinity }: Target): Verdict {
  if (measured === undefined) return 'not measured';
  return measured >= atLeast && measured <= atMost ? 'met' : 'missed';
}

/** The order of a round. It turns, so that nobody always runs first or after the same rival. */
export function inTurn<T>(contenders: readonly T[], round: number): T[] {
  const first = round % contenders.length;
  const order = [...contenders.slice(first), ...contenders.slice(0, first)];
  return Math.floor(round / contenders.length) % 2 === 0 ? order : order.reverse();
}
