import { type Cell, MiB, nameOf, type Operator } from './cells.js';
import type { Contender } from './contenders.js';
import { heat, sample } from './sampling.js';
import { inTurn } from './statistics.js';
import type { Distance, Row, Settings } from './suite.js';
import { Team } from './team.js';

export type CellRow = Row & Cell;

export interface Course {
  readonly operators: readonly Operator[];
  readonly sizes: readonly number[];
}

/** Sizes that do not give each rank a whole number of float32 values are left out. */
function cellsOf(course: Course, settings: Settings, ranks: number): Cell[] {
  const usual = course.sizes.filter((bytes) => !settings.quick || bytes <= 4 * MiB);
  const sizes = (settings.sizes ?? usual).filter((bytes) => bytes % (4 * ranks) === 0);
  const operators = settings.operators ?? course.operators;
  return operators.flatMap((operator) => sizes.map((bytes) => ({ operator, bytes })));
}

/** V8 optimises a function after some thousands of calls, on the core that the rank is pinned to. */
const LEAST_WARM_UP_CALLS = 6000;
const WARM_UP_CALLS = 20_000;
const WARM_UP_SAMPLES = 4;
/** A library whose calls are slower than this allows gains nothing from it. */
const MOST_WARM_UP_SAMPLES = 40;

/** Opens the connections and runs every path, since a new one makes V8 compile again. */
async function warmUp(team: Team, cells: readonly Cell[], sampleMs: number): Promise<void> {
  const smallest = cells.filter(({ bytes }) => bytes === cells[0].bytes);
  for (const cell of cells) if (cell.bytes <= 4 * MiB) await sample(team, cell, sampleMs);
  for (const cell of smallest) {
    const callMs = 1000 * (await sample(team, cell, WARM_UP_SAMPLES * sampleMs));
    const mostMs = MOST_WARM_UP_SAMPLES * sampleMs;
    if (LEAST_WARM_UP_CALLS * callMs > mostMs) continue;
    await sample(team, cell, Math.min(WARM_UP_CALLS * callMs, mostMs));
  }
}

/**
 * Times every contender on every cell, once a round. They take turns within a cell, so that all meet
 * the machine in the same state, and each round has new processes, so that no lucky start decides.
 */
export async function race(
  contenders: readonly Contender[],
  course: Course,
  settings: Settings,
): Promise<CellRow[]> {
  const rows = cellsOf(course, settings, contenders[0].ranks).map((cell) => ({
    ...cell,
    name: nameOf(cell),
    samples: Object.fromEntries(contenders.map(({ name }): [string, number[]] => [name, []])),
    cores: [] as Distance[],
  }));
  for (let round = 0; round < settings.rounds && rows.length > 0; round++) {
    settings.progress(`round ${round + 1} of ${settings.rounds}`);
    const teams = new Map<string, Team>();
    try {
      for (const contender of contenders) teams.set(contender.name, await Team.start(contender));
      for (const team of teams.values()) await warmUp(team, rows, settings.sampleMs);
      // While the others warmed up, V8 has shrunk an idle rank's heap.
      for (const team of teams.values()) {
        await sample(team, rows[0], WARM_UP_SAMPLES * settings.sampleMs);
      }
      const order = inTurn([...teams.keys()], round);
      for (const row of rows) {
        const take = (name: string): Promise<number> =>
          sample(teams.get(name)!, row, settings.sampleMs);
        const { cores, seconds } = await heat(order, take);
        row.cores.push(cores);
        for (const [name, each] of seconds) row.samples[name].push(each);
      }
    } finally {
      await Promise.all([...teams.values()].map((team) => team.dismiss()));
    }
  }
  return rows;
}

export const allReduceAt = (rows: readonly CellRow[], bytes: number): CellRow | undefined =>
  rows.find((row) => row.operator === 'allReduce' && row.bytes === bytes);

/** The rows with only these contenders, in this order and under these names. */
export function columnsOf(rows: readonly CellRow[], names: Record<string, string>): CellRow[] {
  return rows.map((row) => ({
    ...row,
    samples: Object.fromEntries(Object.entries(names).map(([to, from]) => [to, row.samples[from]])),
  }));
}
