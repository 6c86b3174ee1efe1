import type { Distance, Row, Target } from './suite.js';

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The state in which most of a row's rounds ran; in a tie, the earlier round's. */
export function usualDistance({ cores }: Row): Distance | undefined {
  if (!cores) return undefined;
  const roundsIn = (state: Distance): number => cores.filter((each) => each === state).length;
  const steady = cores.filter((each) => each !== 'mixed');
  return steady.toSorted((a, b) => roundsIn(b) - roundsIn(a))[0] ?? 'mixed';
}

/** Each contender's median over the rounds in one state, since times in two states are unlike. */
export function mediansOf(row: Row, state = usualDistance(row)): Record<string, number> {
  const alike = (_: number, round: number): boolean => row.cores?.[round] === state;
  return Object.fromEntries(
    Object.entries(row.samples).map(([who, all]) => [who, median(all.filter(alike))]),
  );
}

/** The fastest rival's median time over the first contender's, so more is better. */
export function ratioOf(row: Row | undefined, state?: Distance): number | undefined {
  if (!row || (state && !row.cores?.includes(state))) return undefined;
  const [ours, ...rivals] = Object.values(mediansOf(row, state));
  return rivals.length === 0 ? undefined : Math.min(...rivals) / ours;
}

export interface Standing {
  readonly cells: number;
  readonly geometricMean: number;
  readonly worst: number;
  readonly worstCell: string;
  /** Cells with a ratio below 1. */
  readonly lost: number;
}

export function standingOf(rows: readonly Row[], state?: Distance): Standing | undefined {
  const cells = rows.flatMap((row) => {
    const ratio = ratioOf(row, state);
    return ratio === undefined ? [] : [{ name: row.name, ratio }];
  });
  if (cells.length === 0) return undefined;
  const [worst] = cells.toSorted((a, b) => a.ratio - b.ratio);
  return {
    cells: cells.length,
    geometricMean: geometricMean(cells.map(({ ratio }) => ratio)),
    worst: worst.ratio,
    worstCell: worst.name,
    lost: cells.filter(({ ratio }) => ratio < 1).length,
  };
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
