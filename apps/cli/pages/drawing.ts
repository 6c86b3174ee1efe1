import { interpolateSinebow, lch, type Selection } from 'd3';

// d3's selections are invariant in their element type, so no narrower type takes them all.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Parent = Selection<any, unknown, null, undefined>;
export type Point = readonly [x: number, y: number];

/** Text takes about this share of its font size per character. */
const CHARACTER_WIDTH = 0.6;

/** A picture that scales with its box. `label` tells those who cannot see it what it shows. */
export function canvas(parent: Parent, width: number, height: number, label: string): Parent {
  return parent
    .append('svg')
    .attr('viewBox', [0, 0, width, height])
    .attr('role', 'img')
    .attr('aria-label', label)
    .style('width', `${width}px`)
    .style('max-width', '100%');
}

/** A box whose content may be wider or taller, and which the keyboard can scroll. */
export function scrolling(parent: Parent, label: string): Parent {
  const box = parent.append('div').attr('class', 'scrolling');
  return box.attr('tabindex', 0).attr('role', 'group').attr('aria-label', label);
}

export function shortened(text: string, width: number, fontSize = 12): string {
  const room = Math.floor(width / (fontSize * CHARACTER_WIDTH));
  const characters = [...text];
  if (characters.length <= room) return text;
  return room < 3 ? '' : `${characters.slice(0, room - 1).join('')}…`;
}

/** Centred text, cut short to fit `width`. */
export function label(
  parent: Parent,
  [x, y]: Point,
  text: string,
  width = Infinity,
  size = 12,
): Parent {
  const element = parent.append('text').attr('x', x).attr('y', y).attr('font-size', size);
  return element.attr('class', 'centred').text(shortened(text, width, size));
}

export function box(
  parent: Parent,
  [x, y]: Point,
  width: number,
  height: number,
  radius = 4,
): Parent {
  const rect = parent.append('rect').attr('x', x).attr('y', y).attr('rx', radius);
  return rect.attr('width', Math.max(0, width)).attr('height', height);
}

/** A node of a graph: a disc, or a pill if its text is long. */
export function node(
  parent: Parent,
  [x, y]: Point,
  text: string,
  title: string,
  radius: number,
): Parent {
  const group = parent.append('g').attr('class', 'node');
  const width = Math.max(2 * radius, text.length * 7 + 8);
  box(group, [x - width / 2, y - radius], width, 2 * radius, radius);
  label(group, [x, y], text);
  group.append('title').text(title);
  return group;
}

/** Clockwise from the top. */
export function onCircle(count: number, [x, y]: Point, radius: number): Point[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return count === 1 ? [x, y] : [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}

/** Light enough for dark text in either theme. */
export function rankColour(rank: number, size: number): string {
  return lch(84, 34, lch(interpolateSinebow(0.6 + rank / size)).h).formatHex();
}
