import { counted } from '../phrases.js';
import type { Measurement, Row } from './measure.js';

export interface Heading {
  readonly operator: string;
  readonly ranks: number;
  readonly calls: 'sync' | 'async';
  readonly engine: string;
}

export interface Totals {
  /** `null` if results were not checked. */
  readonly wrong: number | null;
  readonly averageBusbw: number;
}

const CALL_COLUMNS = [
  ['size', '(B)', 12],
  ['count', '(elements)', 12],
  ['type', '', 8],
  ['redop', '', 6],
  ['root', '', 5],
] as const;

const MEASUREMENT_COLUMNS = [
  ['time', '(us)', 10],
  ['algbw', '(GB/s)', 7],
  ['busbw', '(GB/s)', 7],
  ['#wrong', '', 6],
] as const;

const COLUMNS = [...CALL_COLUMNS, ...MEASUREMENT_COLUMNS, ...MEASUREMENT_COLUMNS];

const aligned = (cells: readonly (string | number)[]): string =>
  cells.map((cell, column) => String(cell).padStart(COLUMNS[column][2])).join(' ');

const comment = (line: string): string => `#${line.slice(1).trimEnd()}`;

/** The table is nccl-tests', so that scripts written for it can read ours. */
export function tableHead({ operator, ranks, calls, engine }: Heading, compares = false): string {
  return [
    `# hccl bench ${operator}: ${counted(ranks, 'rank')}, ${calls} calls, engine ${engine}`,
    '#',
    comment('out-of-place'.padStart(73) + 'in-place'.padStart(32)),
    comment(
      `${aligned(COLUMNS.map(([name]) => name))}  algorithm${compares ? ', and its speed over the built-in choice' : ''}`,
    ),
    comment(aligned(COLUMNS.map(([, unit]) => unit))),
  ].join('\n');
}

export function tableRow(row: Row): string {
  const call = [row.bytes, row.count, row.dtype, row.op ?? 'none', row.root ?? -1];
  const cells = [...call, ...cellsOf(row.outOfPlace), ...cellsOf(row.inPlace)];
  return `${aligned(cells)}  ${row.algorithm ?? 'none'}${comparisonOf(row)}`;
}

function comparisonOf({ builtIn, outOfPlace, inPlace }: Row): string {
  if (!builtIn) return '';
  const [own, other] = outOfPlace
    ? [outOfPlace, builtIn.outOfPlace!]
    : [inPlace!, builtIn.inPlace!];
  const time = `${(other.seconds * 1e6).toFixed(2)} us`;
  return `  ${(other.seconds / own.seconds).toFixed(2)}x ${builtIn.algorithm} (${time})`;
}

export function tableFoot({ wrong, averageBusbw }: Totals): string {
  const verdict = wrong === null ? 'not checked' : `${wrong} ${wrong === 0 ? 'OK' : 'FAILED'}`;
  return [
    `# Out of bounds values : ${verdict}`,
    `# Avg bus bandwidth    : ${averageBusbw.toPrecision(4)}`,
  ].join('\n');
}

export function totalsOf(rows: readonly Row[]): Totals {
  const all = rows.flatMap((row) => [row.outOfPlace, row.inPlace]).filter((cell) => cell !== null);
  const sum = (valueOf: (cell: Measurement) => number): number =>
    all.reduce((total, cell) => total + valueOf(cell), 0);
  return {
    wrong: all.some(({ wrong }) => wrong === null) ? null : sum(({ wrong }) => wrong!),
    averageBusbw: sum(({ busbw }) => busbw) / all.length,
  };
}

function cellsOf(measurement: Measurement | null): (string | number)[] {
  if (!measurement) return MEASUREMENT_COLUMNS.map(() => 'N/A');
  const { seconds, algbw, busbw, wrong } = measurement;
  return [(seconds * 1e6).toFixed(2), algbw.toFixed(2), busbw.toFixed(2), wrong ?? 'N/A'];
}
