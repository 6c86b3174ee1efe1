import type { VirtualRank } from '@hcomm/virtual';
import { formatBytes, formatSeconds } from '../figures.js';
import type { Section } from './model.js';
import { writePage } from './page.js';
import { walkthroughOf } from './walkthrough.js';

interface SimulatedPoint {
  readonly bytes: number;
  readonly seconds: number;
  /** The selector picks this algorithm at this size. */
  readonly chosen?: boolean;
}

export interface SimulationPage {
  /** Such as `allReduce on 4 hosts of 8 ranks`. */
  readonly title: string;
  /** The inputs, such as `['Layer 1', '10 GB/s, 5 us']`. */
  readonly facts: readonly (readonly [name: string, value: string])[];
  /** One point each gives a ranking, and several give curves. */
  readonly algorithms: readonly {
    readonly name: string;
    readonly points: readonly SimulatedPoint[];
  }[];
  /** One call to step through. `ranks` is called only if `size` ranks can be shown. */
  readonly stepped?: {
    readonly title: string;
    readonly size: number;
    readonly ranks: () => readonly VirtualRank[];
  };
}

/** Above this, all ranks' programs together take too much memory. */
const MOST_STEPPED_RANKS = 256;

export function writeSimulationPage(path: string, page: SimulationPage): void {
  const { title, facts, algorithms, stepped } = page;
  const points = algorithms.flatMap(({ name, points }) =>
    points.map((each) => ({ name, ...each })),
  );
  const isRange = points.some(({ bytes }) => bytes !== points[0].bytes);
  const sections = isRange ? [curvesOf(points)] : [rankingOf(points)];
  const notes: string[] = [];
  if (stepped && stepped.size <= MOST_STEPPED_RANKS) {
    sections.push(walkthroughOf(stepped.title, stepped.ranks()));
  } else if (stepped) {
    notes.push(`An algorithm can be stepped through on up to ${MOST_STEPPED_RANKS} ranks.`);
  }
  if (isRange) sections.push(tableOf(points));
  writePage(path, { command: 'simulate', title, facts, notes, sections });
}

type NamedPoint = SimulatedPoint & { readonly name: string };

const fastestFirst = (points: readonly NamedPoint[]): NamedPoint[] =>
  points.toSorted((a, b) => a.seconds - b.seconds);

function curvesOf(points: readonly NamedPoint[]): Section {
  return {
    kind: 'curves',
    heading: 'Predicted speed',
    bandwidthName: 'Algorithm bandwidth',
    markName: "the selector's choice",
    points: points.map(({ name, bytes, seconds, chosen }) => ({
      ...{ series: name, bytes, seconds, marked: chosen },
      bytesPerSecond: seconds > 0 ? bytes / seconds : 0,
    })),
  };
}

function rankingOf(points: readonly NamedPoint[]): Section {
  return {
    kind: 'ranking',
    heading: `Predicted time at ${formatBytes(points[0].bytes)}`,
    bars: fastestFirst(points).map(({ name, seconds, chosen = false }) => ({
      name,
      seconds,
      chosen,
    })),
  };
}

function tableOf(points: readonly NamedPoint[]): Section {
  const names = [...new Set(points.map(({ name }) => name))];
  const rows = [...new Set(points.map(({ bytes }) => bytes))]
    .sort((a, b) => a - b)
    .map((size) => {
      const here = fastestFirst(points.filter(({ bytes }) => bytes === size));
      const times = names.map((name) => here.find((each) => each.name === name)?.seconds);
      const chosen = here.find((each) => each.chosen)?.name ?? '';
      const cells = times.map((seconds) => (seconds === undefined ? '' : formatSeconds(seconds)));
      return { cells: [formatBytes(size), here[0].name, chosen, ...cells] };
    });
  const columns = ['Size', 'Fastest', 'Selected', ...names];
  return {
    kind: 'table',
    heading: 'Times',
    columns,
    alignment: 'rll'.padEnd(columns.length, 'r'),
    rows,
  };
}
