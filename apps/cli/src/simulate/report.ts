import { formatBytes, formatColumns, formatRate, formatSeconds } from '../figures.js';
import type { Row } from './predict.js';

const PLOT_COLUMNS = 50;

const bandwidthOf = (bytes: number, seconds: number): number => (seconds > 0 ? bytes / seconds : 0);

/** The algorithms of one size, fastest first. */
export function formatRanking({ bytes, why, algorithms, skipped }: Row, forced: boolean): string {
  const mark = forced ? '' : `<- the selector's choice: ${why}`;
  const lines = algorithms.map(({ algorithm, seconds, messages, chosen, extrapolated }) => [
    algorithm,
    formatSeconds(seconds),
    formatRate(bandwidthOf(bytes, seconds)),
    String(messages),
    chosen ? mark : extrapolated ? '(extrapolated)' : '',
  ]);
  return [
    formatColumns('lrrrl', [['algorithm', 'time', 'bandwidth', 'messages', ''], ...lines]),
    ...skipped.map(({ algorithm, why }) => `${algorithm} is left out: ${why}.`),
  ].join('\n');
}

/** A line for each size, and then a plot of the bandwidth. */
export function formatRange(rows: readonly Row[], forced: boolean): string {
  const head = ['size', forced ? 'algorithm' : 'selector', 'time', 'fastest', 'time'];
  const lines = rows.map(({ bytes, algorithm, seconds, algorithms: [best] }) => [
    formatBytes(bytes),
    algorithm,
    formatSeconds(seconds),
    best.algorithm,
    formatSeconds(best.seconds),
  ]);
  const left = new Set(rows.flatMap(({ skipped }) => skipped.map(({ algorithm }) => algorithm)));
  const columns = forced ? 'rlr' : 'rlrlr';
  return [
    formatColumns(
      columns,
      [head, ...lines].map((line) => line.slice(0, columns.length)),
    ),
    ...(left.size > 0 ? [`Left out at some sizes: ${[...left].join(', ')}. --json says why.`] : []),
    '',
    `Bandwidth (size over time)${forced ? '' : ": █ the selector's choice, ░ the fastest"}`,
    formatPlot(rows),
  ].join('\n');
}

function formatPlot(rows: readonly Row[]): string {
  const bars = rows.map(({ bytes, seconds, algorithms: [best] }) => ({
    bytes,
    chosen: bandwidthOf(bytes, seconds),
    best: bandwidthOf(bytes, best.seconds),
  }));
  const top = Math.max(1, ...bars.map(({ best }) => best));
  const lengthOf = (bandwidth: number): number => Math.round((PLOT_COLUMNS * bandwidth) / top);
  const lines = bars.map(({ bytes, chosen, best }) => [
    formatBytes(bytes),
    `│${'█'.repeat(lengthOf(chosen)).padEnd(lengthOf(best), '░')} ${formatRate(chosen)}`,
  ]);
  return formatColumns('rl', lines);
}
