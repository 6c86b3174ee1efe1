import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { type Cell, formatBytes } from './cells.js';
import { formatRatio } from './report.js';
import type { RowReport, SuiteReport } from './results.js';

const [LOST, EVEN, WON] = ['#d6452b', '#f7f7f7', '#2a78b8'];

/** A table of colours for each setting. Red with bold figures is a loss, however small. */
export function plotRatios(suites: readonly SuiteReport[]): string {
  const settings = suites.filter(({ ratios }) => ratios);
  if (settings.length === 0) throw new Error('There is nothing to plot: no suite ran with peers.');
  const titleOf = ({ description, ratios }: SuiteReport): string =>
    `${description}: mean ${ratios!.geometricMean.toFixed(2)}, ${ratios!.lost} of ${ratios!.cells} lost`;
  const cells = settings.flatMap((suite) =>
    (suite.rows as (RowReport & Cell)[]).map(({ operator, bytes, ratio = NaN }) => ({
      setting: titleOf(suite),
      operator,
      bytes,
      ratio,
    })),
  );
  type Point = (typeof cells)[number];
  const place = { x: 'bytes', y: 'operator', fy: 'setting' };
  const figures = (keep: (cell: Point) => boolean, style: Plot.TextOptions): Plot.Markish =>
    Plot.text(cells.filter(keep), {
      ...place,
      text: ({ ratio }: Point) => formatRatio(ratio),
      ...style,
    });

  const operators = [...new Set(cells.map(({ operator }) => operator))];
  const titles = settings.map(titleOf);
  const svg = Plot.plot({
    document: (parseHTML('<html></html>') as { document: unknown }).document,
    width: 680,
    height: 70 + settings.length * (operators.length * 22 + 52),
    marginTop: 60,
    marginLeft: 110,
    marginRight: 20,
    style: { background: 'white', color: 'black', fontSize: '12px' },
    x: { padding: 0.03 },
    y: { label: null, domain: operators, tickSize: 0, padding: 0.08 },
    fy: { axis: null, domain: titles, padding: 0.33 },
    color: {
      type: 'log',
      domain: [0.5, 0.999, 1, 6],
      range: [LOST, '#f9c9b8', EVEN, WON],
      clamp: true,
    },
    marks: [
      Plot.axisX({
        label: null,
        tickFormat: formatBytes,
        tickSize: 0,
        tickPadding: 4,
        facetAnchor: null,
      }),
      Plot.cell(cells, { ...place, fill: 'ratio' }),
      figures(({ ratio }) => ratio >= 1, { fill: 'black' }),
      figures(({ ratio }) => ratio < 1, { fill: 'black', fontWeight: 'bold' }),
      Plot.text(titles, {
        fy: (title: string) => title,
        frameAnchor: 'top-left',
        dy: -16,
        fontWeight: 'bold',
      }),
      Plot.text(["The fastest peer's time over HCCL's. Blue is a win, and red a loss."], {
        fy: () => titles[0],
        frameAnchor: 'top-left',
        dy: -46,
        fontSize: 14,
      }),
    ],
  }) as { setAttribute(name: string, value: string): void; outerHTML: string };
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
