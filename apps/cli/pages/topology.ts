import {
  line,
  linkVertical,
  range,
  scaleLinear,
  scaleOrdinal,
  scalePoint,
  schemeObservable10,
} from 'd3';
import type { Overview, Wiring, Wirings } from '../src/html/model.js';
import {
  box,
  canvas,
  label,
  node,
  onCircle,
  type Parent,
  type Point,
  scrolling,
} from './drawing.js';

const WIDTH = 1100;
const ROW_HEIGHT = 40;
const NODE_RADIUS = 13;

/** A plane has one colour on the whole page. */
const planeColour = scaleOrdinal<string, string>(schemeObservable10);

export function drawOverview(parent: Parent, { size, rows }: Overview): void {
  const summary = rows.map(
    ({ name, blocks }) => `${name}: ${blocks.map((b) => b.label).join(', ')}`,
  );
  const svg = canvas(
    scrolling(parent, 'Layers'),
    WIDTH,
    rows.length * ROW_HEIGHT,
    summary.join('. '),
  );
  const x = scaleLinear([0, size], [70, WIDTH]);
  rows.forEach(({ name, blocks }, index) => {
    const [top, middle] = [index * ROW_HEIGHT + 2, (index + 0.5) * ROW_HEIGHT];
    label(svg, [0, middle], name).classed('start muted', true);
    for (const { from, to, label: text, title } of blocks) {
      const [block, width] = [svg.append('g').attr('class', 'block'), x(to) - x(from) - 3];
      box(block, [x(from), top], width, ROW_HEIGHT - 4, 6).attr(
        'fill-opacity',
        0.34 - (0.26 * index) / (rows.length - 1),
      );
      label(block, [x(from) + width / 2, middle], text, width, width < 24 ? 10 : 12);
      block.append('title').text(title);
    }
  });
}

export function drawWirings(parent: Parent, { wirings }: Wirings): void {
  const figures = parent.append('div').attr('class', 'figures');
  for (const wiring of wirings) {
    const figure = figures.append('figure');
    const caption = figure.append('figcaption');
    caption.append('span').text(wiring.title);
    caption.append('small').text(wiring.facts);
    if (wiring.alike) caption.append('small').text(wiring.alike);
    const isCircle = wiring.fabrics.length === 0 && wiring.cables.length > 0;
    (isCircle ? drawCircle : drawRow)(figure, wiring);
  }
}

function drawCircle(parent: Parent, { title, facts, nodes, cables }: Wiring): void {
  const radius = Math.min(190, 24 + nodes.length * 10);
  const side = 2 * (radius + 24);
  const svg = canvas(parent, side, side, `${title}: ${facts}`);
  const at = onCircle(nodes.length, [side / 2, side / 2], radius);
  for (const { a, b } of cables) {
    svg
      .append('path')
      .attr('class', 'cable')
      .attr('d', line()([[...at[a]], [...at[b]]]));
  }
  nodes.forEach((each, index) => node(svg, at[index], each.label, each.title, NODE_RADIUS));
}

/** Fabrics above, ranks in a row on their hosts, and cables as arcs below. */
function drawRow(parent: Parent, { title, facts, nodes, cables, fabrics }: Wiring): void {
  const pitch = Math.max(64, ...nodes.map((each) => each.label.length * 7 + 40));
  const width = Math.min(WIDTH, Math.max(nodes.length * pitch, fabrics.length * 150));
  const rowY = fabrics.length > 0 ? 170 : 28;
  const hostsBottom = rowY + 44;
  const svg = canvas(
    parent,
    width,
    hostsBottom + (cables.length > 0 ? 76 : 4),
    `${title}: ${facts}`,
  );
  const x = scalePoint(range(nodes.length), [0, width]).padding(0.5);
  const fabricX = scalePoint(range(fabrics.length), [0, width]).padding(0.5);
  const at = (index: number): Point => [x(index)!, rowY];

  for (let from = 0, to = 1; from < nodes.length; from = to++) {
    const { group = '', label: text } = nodes[from];
    const isRank = /^\d+$/.test(text);
    while (isRank && nodes[to]?.group === group) to++;
    const [left, span] = [x(from)! - x.step() / 2 + 2, (to - from) * x.step() - 4];
    const host = svg.append('g').attr('class', 'host');
    box(host, [left, rowY - 22], span, 66, 8);
    label(host, [left + span / 2, rowY + 30], group, span - 4, 11).classed('muted', true);
    host.append('title').text(group);
  }
  for (const { a, b } of cables) {
    const depth = hostsBottom + 14 + (80 * Math.abs(a - b)) / nodes.length;
    const arc = `M${x(a)},${hostsBottom}C${x(a)},${depth} ${x(b)},${depth} ${x(b)},${hostsBottom}`;
    svg.append('path').attr('class', 'cable').attr('d', arc);
  }
  fabrics.forEach(({ plane, title, nodes: members }, index) => {
    const fabric = svg.append('g').attr('class', 'fabric').style('color', planeColour(plane));
    const source: [number, number] = [fabricX(index)!, 36];
    for (const member of members) {
      fabric.append('path').attr('d', linkVertical()({ source, target: [...at(member)] }));
    }
    const span = Math.min(170, fabricX.step() - 10);
    box(fabric, [source[0] - span / 2, 4], span, 32, 8);
    label(fabric, [source[0], 20], `fabric ${plane}`, span - 8);
    fabric.append('title').text(title);
  });
  nodes.forEach((each, index) => node(svg, at(index), each.label, each.title, NODE_RADIUS));
}
