import { select } from 'd3';
import type { Listing, Page, Section, Table } from '../src/html/model.js';
import { drawCurves, drawRanking } from './curves.js';
import { type Parent, scrolling } from './drawing.js';
import { drawOverview, drawWirings } from './topology.js';
import { drawWalkthrough } from './walkthrough.js';

const page = JSON.parse(document.getElementById('data')!.textContent) as Page;
const main = select<HTMLElement, unknown>(document.querySelector('main')!);

const header = main.append('header');
header.append('p').attr('class', 'command').text(`hccl ${page.command}`);
header.append('h1').text(page.title);
const facts = header.append('dl');
for (const [name, value] of page.facts) {
  const fact = facts.append('div').classed('bad', value === 'FAILED');
  fact.append('dt').text(name);
  fact.append('dd').text(value);
}
for (const note of page.notes) header.append('p').attr('class', 'note').text(note);

for (const section of page.sections) {
  const parent = main.append('section').attr('class', section.kind);
  parent.append('h2').text(section.heading);
  if (section.about) parent.append('p').attr('class', 'about').text(section.about);
  draw(parent, section);
}

function draw(parent: Parent, section: Section): void {
  switch (section.kind) {
    case 'curves':
      return drawCurves(parent, section);
    case 'ranking':
      return drawRanking(parent, section);
    case 'table':
      return drawTable(scrolling(parent, section.heading), section);
    case 'listing':
      return drawListing(parent, section);
    case 'overview':
      return drawOverview(parent, section);
    case 'wirings':
      return drawWirings(parent, section);
    case 'walkthrough':
      return drawWalkthrough(parent, section);
  }
}

function drawTable(parent: Parent, { columns, alignment, rows }: Table): void {
  const table = parent.append('table');
  const fill = (row: Parent, tag: string, cells: readonly string[]): void =>
    cells.forEach((text, at) => row.append(tag).attr('class', alignment[at]).text(text));
  fill(table.append('thead').append('tr'), 'th', columns);
  const body = table.append('tbody');
  for (const { cells, bad = false } of rows)
    fill(body.append('tr').classed('bad', bad), 'td', cells);
}

function drawListing(parent: Parent, { text, bad = false }: Listing): void {
  parent.classed('bad', bad).append('pre').text(text);
}
