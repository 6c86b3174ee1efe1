import type { Frame, Walkthrough } from '../src/html/model.js';
import { type Parent, scrolling } from './drawing.js';
import { ARROW_NAMES, drawGrid, drawMatrix, drawMessages } from './round-pictures.js';

const PLAY_MS = 900;

/** A call's rounds, one at a time, under controls that buttons, a slider and keys all work. */
export function drawWalkthrough(parent: Parent, walkthrough: Walkthrough): void {
  const { frames, nodes, grid, grouped } = walkthrough;
  const last = frames.length - 1;
  let shown = walkthrough.opensAt;
  let timer: number | undefined;

  const controls = parent.append('div').attr('class', 'controls');
  const button = (text: string, act: () => void): Parent =>
    controls.append('button').attr('type', 'button').text(text).on('click', act);
  const back = button('← Back', () => goTo(shown - 1));
  const next = button('Next →', () => goTo(shown + 1)).classed('primary', true);
  const play = button('Play', () => (timer === undefined ? start() : stop()));
  const slider = controls.append('input').attr('type', 'range').attr('aria-label', 'Round');
  slider.attr('max', last).on('input', () => goTo(Number(slider.property('value'))));
  const status = controls.append('p').attr('role', 'status');
  controls.on('keydown', (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: shown - 1,
      ArrowRight: shown + 1,
      Home: 0,
      End: last,
    };
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(moves[event.key]);
  });

  const pictures = parent.append('div').attr('class', 'pictures');
  const figure = (caption: string): [picture: Parent, legend: Parent] => {
    const element = pictures.append('figure');
    element.append('figcaption').text(caption);
    return [element.append('div'), element.append('p').attr('class', 'legend')];
  };
  const [messages, arrowLegend] = figure('Messages');
  const kinds = new Set<string>(frames.flatMap(({ arrows }) => arrows.map(({ kind }) => kind)));
  for (const [kind, name] of Object.entries(ARROW_NAMES)) {
    if (kinds.has(kind)) arrowLegend.append('span').attr('class', `key ${kind}`).text(name);
  }
  const [data, dataLegend] = figure(
    grouped ? 'Bytes from row to column' : grid ? 'What each rank holds' : '',
  );
  if (grid) {
    dataLegend.text(
      'A number is the rank that the data came from, and Σn a reduction of n inputs. Outlined cells were written in this round. Scratch is not shown.',
    );
  }
  const tasks: Parent = scrolling(parent, 'Tasks of this round')
    .append('table')
    .attr('class', 'tasks');

  function show(index: number): void {
    shown = Math.max(0, Math.min(last, index));
    const frame = frames[shown];
    slider.property('value', shown).attr('aria-valuetext', frame.name);
    // A disabled button would lose the focus.
    back.attr('aria-disabled', shown === 0);
    next.attr('aria-disabled', shown === last);
    status.classed('bad', frame.fault !== undefined);
    status.text(`${frame.name}: ${frame.about}${frame.fault ? '. It fails here.' : ''}`);
    for (const part of [messages, data, tasks]) part.selectChildren().remove();
    drawMessages(messages, walkthrough, frame);
    if (grid) drawGrid(data, nodes.length, grid, frames.slice(0, shown + 1));
    else if (grouped) drawMatrix(data, walkthrough, frame);
    listTasks(tasks, frame);
  }

  function goTo(index: number): void {
    stop();
    show(index);
  }

  function start(): void {
    show(shown === last ? 0 : shown + 1);
    play.text('Pause');
    timer = setInterval(() => (shown === last ? stop() : show(shown + 1)), PLAY_MS);
  }

  function stop(): void {
    clearInterval(timer);
    timer = undefined;
    play.text('Play');
  }

  show(shown);
}

function listTasks(table: Parent, { tasks }: Frame): void {
  for (const { place, lines, bad = false } of tasks) {
    const row = table.append('tr').classed('bad', bad);
    row.append('th').attr('scope', 'row').text(place);
    const cell = row.append('td');
    for (const line of lines) cell.append('code').text(line);
  }
}
