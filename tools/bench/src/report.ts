import { geometricMean, median, ratioOf, type Verdict, verdictOf } from './statistics.js';
import type { Findings, Row, Suite, Target } from './suite.js';

interface RowReport extends Row {
  readonly medians: Readonly<Record<string, number>>;
  readonly ratio: number | undefined;
}

/** What `--json` holds for a suite. Times are in seconds. */
export interface SuiteReport extends Pick<Suite, 'name' | 'description'> {
  readonly skipped?: string;
  readonly rows: readonly RowReport[];
  readonly ratios?: { readonly geometricMean: number; readonly worst: number };
  readonly targets: readonly (Target & { readonly verdict: Verdict })[];
}

export function summarise({ name, description }: Suite, findings: Findings): SuiteReport {
  const rows = findings.rows.map((row) => ({
    ...row,
    medians: Object.fromEntries(
      Object.entries(row.samples).map(([who, all]) => [who, median(all)]),
    ),
    ratio: ratioOf(row),
  }));
  const all = rows.flatMap(({ ratio }) => ratio ?? []);
  const ratios =
    all.length > 1 ? { geometricMean: geometricMean(all), worst: Math.min(...all) } : undefined;
  const targets = findings.targets.map((target) => ({ ...target, verdict: verdictOf(target) }));
  return { name, description, rows, ratios, targets };
}

const figure = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

function formatTime(seconds: number): string {
  if (seconds >= 1) return `${figure(seconds)} s`;
  return seconds >= 1e-3 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds * 1e6)} µs`;
}

function columnsOf({ medians, ratio, coreToCoreNs }: RowReport): [string, string][] {
  const columns = Object.entries(medians).map(([who, time]): [string, string] => [
    who,
    formatTime(time),
  ]);
  if (ratio !== undefined) columns.push(['ratio', ratio.toFixed(2)]);
  if (coreToCoreNs) {
    const range = new Set([Math.min(...coreToCoreNs), Math.max(...coreToCoreNs)]);
    columns.push(['core to core', `${[...range].join('-')} ns`]);
  }
  return columns;
}

/** In Markdown, which reads well in a terminal and can be pasted into a page. */
function formatTable(rows: readonly RowReport[]): string {
  const head = ['', ...columnsOf(rows[0]).map(([title]) => title)];
  const body = rows.map((row) => [row.name, ...columnsOf(row).map(([, text]) => text)]);
  const widths = head.map((_, at) => Math.max(...[head, ...body].map((line) => line[at].length)));
  const rule = widths.map((width, at) => (at === 0 ? '-' : ':').padStart(width, '-'));
  const pad = (text: string, at: number): string =>
    at === 0 ? text.padEnd(widths[at]) : text.padStart(widths[at]);
  return [head, rule, ...body].map((line) => `| ${line.map(pad).join(' | ')} |`).join('\n');
}

function formatTarget(target: SuiteReport['targets'][number]): string {
  const { what, measured, atLeast, atMost, verdict } = target;
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  return `- ${verdict}: ${what}${measured === undefined ? '' : `: ${figure(measured)}`} (${bound})`;
}

export function formatSuite(report: SuiteReport): string {
  const { name, description, skipped, rows, ratios, targets } = report;
  const paragraphs = [
    `## ${name}: ${description}`,
    rows.length > 0 ? formatTable(rows) : `Skipped: ${skipped ?? 'no size suits its ranks'}.`,
    ratios &&
      `Ratio: geometric mean ${ratios.geometricMean.toFixed(2)}, worst ${ratios.worst.toFixed(2)}.`,
    targets.map(formatTarget).join('\n'),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
