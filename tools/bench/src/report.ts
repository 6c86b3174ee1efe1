import type { Results, RowReport, SuiteReport } from './results.js';
import type { Standing } from './statistics.js';

const figure = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** A loss is never rounded up to 1. */
export const formatRatio = (ratio: number): string =>
  (ratio < 1 ? Math.min(ratio, 0.99) : ratio).toFixed(2);

function formatTime(seconds: number): string {
  if (seconds >= 1) return `${figure(seconds)} s`;
  return seconds >= 1e-3 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds * 1e6)} µs`;
}

/** In Markdown, which reads well in a terminal and can be pasted into a page. */
function formatTable(rows: readonly Readonly<Record<string, string>>[]): string {
  const head = [...new Set(rows.flatMap(Object.keys))];
  const body = rows.map((row) => head.map((title) => row[title] ?? ''));
  const widths = head.map((_, at) => Math.max(...[head, ...body].map((line) => line[at].length)));
  const rule = widths.map((width, at) => (at === 0 ? '-' : ':').padStart(width, '-'));
  const pad = (text: string, at: number): string =>
    at === 0 ? text.padEnd(widths[at]) : text.padStart(widths[at]);
  return [head, rule, ...body].map((line) => `| ${line.map(pad).join(' | ')} |`).join('\n');
}

function columnsOf(row: RowReport, marksLosses: boolean): Record<string, string> {
  const { name, medians, ratio, cores, usualCores, otherRatio } = row;
  const mark = (value: number): string =>
    marksLosses && value < 1 ? `**${formatRatio(value)}**` : formatRatio(value);
  const rounds = cores?.filter((each) => each === usualCores).length;
  return {
    '': name,
    ...Object.fromEntries(Object.entries(medians).map(([who, time]) => [who, formatTime(time)])),
    ...(ratio !== undefined && { Ratio: mark(ratio) }),
    ...(cores && { Cores: `${usualCores} ${rounds}/${cores.length}` }),
    ...(otherRatio !== undefined && { 'Other state': mark(otherRatio) }),
  };
}

function formatTarget(target: SuiteReport['targets'][number]): string {
  const { what, measured, atLeast, atMost, verdict } = target;
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  return `- ${verdict}: ${what}${measured === undefined ? '' : `: ${figure(measured)}`} (${bound})`;
}

function formatStanding(title: string, standing: Standing | undefined): string {
  if (!standing || standing.cells < 2) return '';
  const { geometricMean, worst, worstCell, lost, cells } = standing;
  return (
    `${title}: geometric mean ${geometricMean.toFixed(2)}, ` +
    `worst ${formatRatio(worst)} (${worstCell}), ${lost} of ${cells} cells lost.`
  );
}

export function formatSuite(report: SuiteReport): string {
  const { name, description, skipped, rows, ratios, near, far, targets } = report;
  const standings = [formatStanding('Ratio', ratios)];
  if (near && far) standings.push(formatStanding('Near', near), formatStanding('Far', far));
  const paragraphs = [
    `## ${name}: ${description}`,
    skipped && `Skipped: ${skipped}.`,
    rows.length > 0 && formatTable(rows.map((row) => columnsOf(row, ratios !== undefined))),
    standings.filter(Boolean).join('\n'),
    targets.map(formatTarget).join('\n'),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

/** One line for each suite that ran against the peers, and the count of targets. */
export function formatSummary(suites: readonly SuiteReport[]): string {
  const lines = suites.flatMap(({ description, ratios }) =>
    ratios
      ? {
          Setting: description,
          'Geometric mean': ratios.geometricMean.toFixed(2),
          'Worst cell': `${formatRatio(ratios.worst)}, ${ratios.worstCell}`,
          'Cells lost': `${ratios.lost} of ${ratios.cells}`,
        }
      : [],
  );
  const verdicts = suites.flatMap(({ targets }) => targets.map(({ verdict }) => verdict));
  const counts = ['met', 'missed', 'not measured'].map(
    (kind) => `${verdicts.filter((verdict) => verdict === kind).length} ${kind}`,
  );
  const table = lines.length > 0 ? `${formatTable(lines)}\n\n` : '';
  return `## Summary\n\n${table}Targets: ${counts.join(', ')}.\n`;
}

export function formatHeading({ machine, method }: Pick<Results, 'machine' | 'method'>): string {
  const { cpu, cores, kernel, node } = machine;
  return (
    `${cpu}, ${cores} cores, Linux ${kernel}, Node.js ${node}.\n` +
    `Rounds: ${method.rounds}. Times are medians over the rounds with the cores in the state shown.\n` +
    `A ratio is the fastest other column's time over the first's.\n`
  );
}
