import * as Plot from '@observablehq/plot';
import { extent, range, scaleOrdinal, schemeObservable10 } from 'd3';
import { formatBytes, formatRate, formatSeconds } from '../src/figures.js';
import type { CurvePoint, Curves, Ranking } from '../src/html/model.js';
import { type Parent, shortened } from './drawing.js';

const MOST_TICKS = 7;
const DASHES = ['none', '6 3', '2 3'];

/** Bandwidth and time over size, side by side, under one legend that hides and shows lines. */
export function drawCurves(parent: Parent, curves: Curves): void {
  const { points, bandwidthName, markName, featured = points.map(({ series }) => series) } = curves;
  const names = [...new Set([...featured, ...points.map(({ series }) => series)])];
  const colour = scaleOrdinal(names, schemeObservable10);
  const dash = (name: string): string =>
    DASHES[Math.floor(names.indexOf(name) / 10) % DASHES.length];
  const hidden = new Set(names.filter((name) => !featured.includes(name)));

  const legend = parent.append('div').attr('class', 'legend');
  const others = hidden.size > 0 ? foldedLegend(parent, hidden.size) : legend;
  const charts = parent.append('div').attr('class', 'pair');
  for (const name of names) {
    const item = (hidden.has(name) ? others : legend).append('label');
    const input = item
      .append('input')
      .attr('type', 'checkbox')
      .property('checked', !hidden.has(name));
    input.on('change', () => {
      if (!hidden.delete(name)) hidden.add(name);
      redraw();
    });
    const swatch = item.append('svg').attr('viewBox', '0 0 22 4').attr('aria-hidden', true);
    swatch
      .append('path')
      .attr('d', 'M0 2h22')
      .attr('stroke-width', 4)
      .attr('stroke', colour(name))
      .attr('stroke-dasharray', dash(name));
    item.append('span').text(name);
  }
  if (markName) legend.append('span').text(`◯ ${markName}`);

  const visible = (): CurvePoint[] => points.filter(({ series }) => !hidden.has(series));

  function chart(title: string, field: 'seconds' | 'bytesPerSecond', y: Plot.ScaleOptions): void {
    // A logarithmic axis has no place for 0.
    const shown = visible().filter((p) => p.bytes > 0 && p.seconds > 0);
    const at = { x: 'bytes', y: field };
    const plot = Plot.plot({
      ...{ width: 540, height: 340, marginLeft: 72, marginRight: 28, marginBottom: 42 },
      ariaLabel: `${title} by size. The table below has the figures.`,
      x: {
        type: 'log',
        base: 2,
        label: 'Size',
        labelArrow: false,
        inset: 8,
        ticks: sizeTicks(shown),
        tickFormat: formatBytes,
      },
      y: { label: null, grid: true, nice: true, ...y },
      marks: [
        // The first is drawn last, and so lies on top.
        ...names.toReversed().flatMap((name) => {
          const own = shown.filter(({ series }) => series === name);
          return [
            Plot.line(own, {
              ...at,
              stroke: colour(name),
              strokeWidth: 2,
              strokeDasharray: dash(name),
            }),
            Plot.dot(own, { ...at, fill: colour(name), r: 2.5 }),
          ];
        }),
        Plot.dot(
          shown.filter(({ marked }) => marked),
          { ...at, r: 6, strokeWidth: 1.2 },
        ),
        Plot.tip(shown, Plot.pointer({ ...at, title: describe })),
      ],
    });
    const figure = charts.append('figure');
    figure.append('figcaption').text(title);
    figure.append(() => asImage(plot));
  }

  function redraw(): void {
    charts.selectChildren().remove();
    chart(bandwidthName, 'bytesPerSecond', { zero: true, ticks: 6, tickFormat: formatRate });
    const [least = 1, most = 1] = extent(visible(), ({ seconds }) => seconds || undefined);
    const decades = range(Math.floor(Math.log10(least)), Math.ceil(Math.log10(most)) + 1);
    const ticks = decades.map((power) => Number(`1e${power}`));
    const domain = [ticks[0], ticks.at(-1)];
    chart('Latency', 'seconds', { type: 'log', domain, ticks, tickFormat: formatSeconds });
  }
  redraw();
}

function foldedLegend(parent: Parent, count: number): Parent {
  const details = parent.append('details');
  details.append('summary').text(`${count} more`);
  return details.append('div').attr('class', 'legend');
}

function describe({ series, bytes, seconds, bytesPerSecond, detail }: CurvePoint): string {
  const figures = `${formatBytes(bytes)} in ${formatSeconds(seconds)}, ${formatRate(bytesPerSecond)}`;
  return [series, figures, detail].filter(Boolean).join('\n');
}

function sizeTicks(points: readonly CurvePoint[]): number[] {
  const sizes = [...new Set(points.map(({ bytes }) => bytes))];
  const [low = 0, high = 0] = extent(sizes, Math.log2);
  if (high - low < 2) return [...new Set([2 ** low, 2 ** high])];
  return range(Math.ceil(low), high + 1e-9, Math.ceil((high - low + 1) / MOST_TICKS)).map(
    (power) => 2 ** power,
  );
}

export function drawRanking(parent: Parent, { bars }: Ranking): void {
  const at = { x: 'seconds', y: 'name' };
  const text = ({ seconds, notes }: Ranking['bars'][0]): string =>
    `${formatSeconds(seconds)}   ${notes.join(', ')}`.trimEnd();
  const plot = Plot.plot({
    ...{ width: 1100, height: 30 * bars.length + 10, margin: 5, marginLeft: 150, marginRight: 260 },
    ariaLabel: bars.map((bar) => `${bar.name}: ${text(bar)}`).join('. '),
    x: { axis: null },
    y: {
      label: null,
      domain: bars.map(({ name }) => name),
      tickSize: 0,
      padding: 0.25,
      tickFormat: (name: string) => shortened(name, 140),
    },
    marks: [
      Plot.barX(
        bars.filter(({ notes }) => notes.length === 0),
        { ...at, fill: 'var(--wire)', rx: 3 },
      ),
      Plot.barX(
        bars.filter(({ notes }) => notes.length > 0),
        { ...at, fill: 'var(--accent)', rx: 3 },
      ),
      Plot.text(bars, { ...at, text, textAnchor: 'start', dx: 8 }),
    ],
  });
  parent.append(() => asImage(plot));
}

/** Screen readers get its label, and not the name of every mark. */
function asImage(plot: Element): Element {
  plot.setAttribute('role', 'img');
  for (const part of plot.children) part.setAttribute('aria-hidden', 'true');
  return plot;
}
