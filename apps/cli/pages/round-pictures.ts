import { groups, max, pointRadial, scaleBand, scaleSqrt } from 'd3';
import { formatBytes } from '../src/figures.js';
import type { Arrow, Frame, Grid, Walkthrough } from '../src/html/model.js';
import {
  box,
  canvas,
  label,
  node,
  onCircle,
  type Parent,
  type Point,
  rankColour,
} from './drawing.js';

const SIDE = 420;
const GRID_WIDTH = 660;

export const ARROW_NAMES: Record<Arrow['kind'], string> = {
  copy: 'copied',
  reduce: 'reduced on arrival',
  signal: 'no data',
  stuck: 'waits for',
};

/** The ranks on a circle, with this round's messages between them. */
export function drawMessages(
  parent: Parent,
  { nodes, grouped, hosts, frames }: Walkthrough,
  frame: Frame,
): void {
  const svg = canvas(parent, SIDE, SIDE, `${frame.name}: ${frame.about}`);
  const radius = nodes.length > 16 ? 13 : 17;
  const orbit = SIDE / 2 - (hosts ? 46 : 36);
  // The ranks of a host sit side by side, however they are numbered.
  const seating = [...new Set([...(hosts ?? []).flatMap((host) => host.nodes), ...nodes.keys()])];
  const seats = onCircle(nodes.length, [SIDE / 2, SIDE / 2], orbit);
  const at = nodes.map((_, index) => seats[seating.indexOf(index)]);
  for (const { name, nodes: own } of hosts ?? []) {
    const turns = [own[0], own.at(-1)!].map((index) => seating.indexOf(index) / nodes.length);
    drawHost(svg, name, turns, orbit, radius + 4, hosts!.length > 16);
  }
  const largest = max(frames, ({ arrows }) => max(arrows, ({ bytes }) => bytes)) || 1;
  const thickness = scaleSqrt([0, largest], frame.arrows.length > 40 ? [0.4, 1] : [1.5, 3.5]);

  for (const { from, to, bytes, kind } of frame.arrows) {
    if (from === to) continue;
    const arrow = svg.append('g').attr('class', `arrow ${kind}`);
    drawArrow(arrow, at[from], at[to], radius + (grouped ? 10 : 3), thickness(bytes));
    arrow
      .append('title')
      .text(`${nodes[from]} → ${nodes[to]}: ${formatBytes(bytes)}, ${ARROW_NAMES[kind]}`);
  }
  nodes.forEach((name, index) => {
    const disc = node(svg, at[index], name, `rank ${name}`, radius);
    disc.classed('faulty', frame.fault?.nodes.includes(index) ?? false);
    if (!grouped)
      disc.classed('coloured', true).select('rect').style('fill', rankColour(index, nodes.length));
  });
}

/** A band behind the ranks of a host, from one fraction of the circle to another. */
function drawHost(
  parent: Parent,
  name: string,
  [from, to]: readonly number[],
  orbit: number,
  reach: number,
  brief: boolean,
): void {
  const pointAt = (turn: number, radius: number): Point => {
    const [x, y] = pointRadial(2 * Math.PI * turn, radius);
    return [SIDE / 2 + x, SIDE / 2 + y];
  };
  const group = parent.append('g').attr('class', 'host');
  const arc = `A${orbit},${orbit} 0 ${Number(to - from > 0.5)} 1 ${pointAt(to + 1e-4, orbit)}`;
  group
    .append('path')
    .attr('d', `M${pointAt(from, orbit)}${arc}`)
    .attr('stroke-width', 2 * reach);
  const middle = (from + to) / 2;
  const place = pointAt(middle, orbit + reach + 10);
  const upright = middle > 0.25 && middle < 0.75 ? 180 : 0;
  label(group, place, `${brief ? 'h' : 'host '}${name}`, Infinity, 11)
    .classed('muted', true)
    .attr('transform', `rotate(${360 * middle + upright} ${place})`);
}

/** It bends inwards, to pass other ranks, and to its right, to keep apart from the arrow back. */
function drawArrow(
  parent: Parent,
  from: Point,
  to: Point,
  margin: number,
  thickness: number,
): void {
  const towards = ([x, y]: Point, [x2, y2]: Point, distance: number): Point => {
    const share = distance / Math.hypot(x2 - x, y2 - y);
    return [x + (x2 - x) * share, y + (y2 - y) * share];
  };
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const middle: Point = [from[0] + dx / 2, from[1] + dy / 2];
  const inward = Math.min(0.35, Math.hypot(dx, dy) / SIDE);
  const bend: Point = [
    middle[0] - dy * 0.12 + (SIDE / 2 - middle[0]) * inward,
    middle[1] + dx * 0.12 + (SIDE / 2 - middle[1]) * inward,
  ];
  const head = 5 + 1.6 * thickness;
  const [tip, neck] = [towards(to, bend, margin), towards(to, bend, margin + head)];
  const [nx, ny] = [(neck[1] - tip[1]) * 0.45, (tip[0] - neck[0]) * 0.45];
  parent
    .append('path')
    .attr('d', `M${towards(from, bend, margin)}Q${bend} ${neck}`)
    .attr('stroke-width', thickness);
  parent
    .append('polygon')
    .attr('points', `${tip} ${neck[0] + nx},${neck[1] + ny} ${neck[0] - nx},${neck[1] - ny}`);
}

/** What each rank holds after `frames`, with what the last of them wrote outlined. */
export function drawGrid(
  parent: Parent,
  size: number,
  { columns, contents }: Grid,
  frames: readonly Frame[],
): void {
  const frame = frames.at(-1)!;
  const held = new Map(
    frames.flatMap(({ cells }) => cells).map(([r, c, content]) => [`${r} ${c}`, contents[content]]),
  );
  const fresh = new Set(frames.length > 1 ? frame.cells.map(([r, c]) => `${r} ${c}`) : []);
  const faulty = new Set(frame.fault?.cells.map(([r, c]) => `${r} ${c}`));

  const buffers = groups([...columns.keys()], (column) => columns[column].buffer);
  const [left, top, gap] = [28, 24, 16];
  const width = Math.min(72, (GRID_WIDTH - left - gap * buffers.length) / columns.length);
  const height = Math.max(16, Math.min(44, (SIDE - top) / size));
  const svg = canvas(
    parent,
    GRID_WIDTH,
    top + size * height + 2,
    `What the ranks hold. ${frame.name}`,
  );
  for (let rank = 0; rank < size; rank++) {
    label(svg, [10, top + (rank + 0.5) * height], String(rank)).classed('muted', true);
  }
  buffers.forEach(([buffer, own], index) => {
    const xOf = (column: number): number => left + column * width + index * gap;
    label(svg, [xOf(own[0]), 10], buffer).classed('start muted', true);
    for (const column of own) {
      for (let rank = 0; rank < size; rank++) {
        const key = `${rank} ${column}`;
        const cell = svg
          .append('g')
          .attr('class', 'cell')
          .classed('fresh', fresh.has(key))
          .classed('faulty', faulty.has(key));
        const corner: Point = [xOf(column), top + rank * height];
        drawCell(cell, corner, [width - 2.5, height - 2.5], size, held.get(key) ?? []);
        cell
          .append('title')
          .text(`rank ${rank}, ${columns[column].name}: ${contentText(held.get(key))}`);
      }
    }
  });
}

function drawCell(
  cell: Parent,
  corner: Point,
  [width, height]: Point,
  size: number,
  sources: readonly number[],
): void {
  const rect = box(cell, corner, width, height, 3);
  if (sources.length === 0) return;
  const share = Math.min(1, sources.length / size);
  const isSum = sources.length > 1;
  cell.classed('coloured', true).classed('dark', isSum && share > 0.5);
  const lightness = share > 0.5 ? 62 - 36 * share : 94 - 40 * share;
  rect.style('fill', isSum ? `hsl(222 26% ${lightness}%)` : rankColour(sources[0], size));
  const centre: Point = [corner[0] + width / 2, corner[1] + height / 2];
  label(
    cell,
    centre,
    isSum ? `Σ${sources.length}` : String(sources[0]),
    width,
    width < 26 ? 10 : 12,
  );
}

function contentText(sources: readonly number[] | undefined): string {
  if (!sources) return 'not written';
  return sources.length === 1
    ? `from rank ${sources[0]}`
    : `reduced from ranks ${sources.join(', ')}`;
}

/** Bytes from each group of ranks (a row) to each (a column). */
export function drawMatrix(parent: Parent, { nodes, frames }: Walkthrough, frame: Frame): void {
  const margin = 64;
  const svg = canvas(
    parent,
    SIDE + 20,
    SIDE + 20,
    `Traffic between groups. ${frame.name}: ${frame.about}`,
  );
  const at = scaleBand([...nodes.keys()], [margin, SIDE + 20]).padding(0.08);
  const side = at.bandwidth();
  const strength = scaleSqrt(
    [0, max(frames, ({ arrows }) => max(arrows, ({ bytes }) => bytes)) || 1],
    [0.25, 1],
  );
  nodes.forEach((name, row) => {
    const middle = at(row)! + side / 2;
    label(svg, [0, middle], name, margin, 11).classed('start muted', true);
    label(svg, [0, 0], name, margin, 11)
      .classed('start muted', true)
      .attr('transform', `translate(${middle} ${margin - 6}) rotate(-90)`);
    for (const column of nodes.keys())
      box(svg.append('g').attr('class', 'cell'), [at(column)!, at(row)!], side, side, 3);
  });
  for (const { from, to, bytes, kind } of frame.arrows) {
    const cell = box(svg, [at(to)!, at(from)!], side, side, 3).attr('class', `traffic ${kind}`);
    cell.attr('fill-opacity', kind === 'stuck' ? 1 : strength(bytes));
    cell.append('title').text(`${nodes[from]} → ${nodes[to]}: ${formatBytes(bytes)}`);
  }
}
