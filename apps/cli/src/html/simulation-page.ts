import type { RankGraph } from '@hcomm/plugin-api';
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
  /** The algorithms that the user has added. */
  readonly own: readonly string[];
  /** One call to step through. `ranks` is called only if so many can be shown. */
  readonly stepped?: {
    readonly title: string;
    readonly graph: RankGraph;
    readonly ranks: () => readonly VirtualRank[];
  };
}

/** Above this, all ranks' programs together take too much memory. */
const MOST_STEPPED_RANKS = 256;
const MOST_CURVES = 5;

export function writeSimulationPage(path: string, page: SimulationPage): void {
  const { title, facts, algorithms, own, stepped } = page;
  const points = algorithms.flatMap(({ name, points }) =>
    points.map((each) => ({ name, ...each })),
  );
  const isRange = points.some(({ bytes }) => bytes !== points[0].bytes);
  const sections = isRange ? [curvesOf(points, own)] : [rankingOf(points, own)];
  const notes: string[] = [];
  if (stepped && stepped.graph.size <= MOST_STEPPED_RANKS) {
    sections.push(walkthroughOf(stepped.title, stepped.ranks(), stepped.graph));
  } else if (stepped) {
    notes.push(`An algorithm can be stepped through on up to ${MOST_STEPPED_RANKS} ranks.`);
  }
  if (isRange) sections.push(tableOf(points));
  writePage(path, { command: 'simulate', title, facts, notes, sections });
}

const SELECTED = "the selector's choice";

type NamedPoint = SimulatedPoint & { readonly name: string };

const fastestFirst = (points: readonly NamedPoint[]): NamedPoint[] =>
  points.toSorted((a, b) => a.seconds - b.seconds);

/** The user's algorithms, and then those that are fastest or selected at the most sizes. */
function featuredOf(points: readonly NamedPoint[], own: readonly string[]): string[] {
  const merits = new Map<string, number>();
  for (const size of new Set(points.map(({ bytes }) => bytes))) {
    fastestFirst(points.filter(({ bytes }) => bytes === size)).forEach(
      ({ name, chosen }, place) => {
        merits.set(name, (merits.get(name) ?? 0) + Number(chosen ?? false) + 4 ** -place);
      },
    );
  }
  const best = [...merits.keys()].sort((a, b) => merits.get(b)! - merits.get(a)!);
  const first = own.filter((name) => merits.has(name));
  return [...new Set([...first, ...best])].slice(0, Math.max(MOST_CURVES, first.length + 2));
}

function curvesOf(points: readonly NamedPoint[], own: readonly string[]): Section {
  return {
    kind: 'curves',
    heading: 'Predicted speed',
    bandwidthName: 'Algorithm bandwidth',
    markName: points.some(({ chosen }) => chosen) ? SELECTED : undefined,
    featured: featuredOf(points, own),
    points: points.map(({ name, bytes, seconds, chosen }) => ({
      ...{ series: name, bytes, seconds, marked: chosen },
      bytesPerSecond: seconds > 0 ? bytes / seconds : 0,
    })),
  };
}

function rankingOf(points: readonly NamedPoint[], own: readonly string[]): Section {
  return {
    kind: 'ranking',
    heading: `Predicted time at ${formatBytes(points[0].bytes)}`,
    bars: fastestFirst(points).map(({ name, seconds, chosen }) => ({
      name,
      seconds,
      notes: [...(own.includes(name) ? ['yours'] : []), ...(chosen ? [SELECTED] : [])],
    })),
  };
}

function tableOf(points: readonly NamedPoint[]): Section {
  const names = [...new Set(points.map(({ name }) => name))];
  const compares = points.some(({ chosen }) => chosen);
  const rows = [...new Set(points.map(({ bytes }) => bytes))]
    .sort((a, b) => a - b)
    .map((size) => {
      const here = fastestFirst(points.filter(({ bytes }) => bytes === size));
      const times = names.map((name) => here.find((each) => each.name === name)?.seconds);
      const chosen = here.find((each) => each.chosen)?.name ?? '';
      const cells = times.map((seconds) => (seconds === undefined ? '' : formatSeconds(seconds)));
      return { cells: [formatBytes(size), ...(compares ? [here[0].name, chosen] : []), ...cells] };
    });
  const columns = ['Size', ...(compares ? ['Fastest', 'Selected'] : []), ...names];
  return {
    kind: 'table',
    heading: 'Times',
    columns,
    alignment: (compares ? 'rll' : 'r').padEnd(columns.length, 'r'),
    rows,
  };
}
