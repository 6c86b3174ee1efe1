import { type Cell, MiB, nameOf, type Operator } from './cells.js';
import type { Contender } from './contenders.js';
import { probeCoreToCore } from './cores.js';
import { inTurn } from './statistics.js';
import type { Row, Settings } from './suite.js';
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
const WARM_UP_SAMPLES = 10;

/** The seconds of one call on the slowest rank. Ever longer loops warm up, and the last counts. */
export async function sample(
  team: Pick<Team, 'name' | 'order'>,
  cell: Cell,
  sampleMs: number,
): Promise<number> {
  const wanted = sampleMs / 1000;
  await team.order(`prepare ${cell.operator} ${cell.bytes}`);
  await team.order('run 1');
  let iterations = 2;
  let seconds = await team.order(`run ${iterations}`);
  while (seconds < wanted) {
    iterations = Math.ceil(iterations * Math.min(8, (1.25 * wanted) / seconds));
    seconds = await team.order(`run ${iterations}`);
  }
  const wrong = await team.order('check');
  if (wrong !== 0) throw new Error(`${team.name} got ${wrong} elements of ${nameOf(cell)} wrong.`);
  return seconds / iterations;
}

const MOST_ATTEMPTS = 5;
const STEADY_WITHIN = 2;

/**
 * One sample of each team. A virtual machine's cores can move apart or together at any moment, which
 * changes times fourfold, so all teams run again if the probes between them disagree.
 */
async function heat(
  teams: readonly Team[],
  cell: Cell,
  sampleMs: number,
): Promise<{ seconds: Map<string, number>; coreToCoreNs: number }> {
  for (let attempt = 1; ; attempt++) {
    const seconds = new Map<string, number>();
    const probes = [await probeCoreToCore()];
    const steady = (): boolean => Math.max(...probes) <= STEADY_WITHIN * Math.min(...probes);
    for (const team of teams) {
      if (!steady() && attempt < MOST_ATTEMPTS) break;
      seconds.set(team.name, await sample(team, cell, sampleMs));
      probes.push(await probeCoreToCore());
    }
    if (steady() || attempt === MOST_ATTEMPTS) return { seconds, coreToCoreNs: probes[0] };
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
    coreToCoreNs: [] as number[],
  }));
  const warmUpMs = WARM_UP_SAMPLES * settings.sampleMs;
  for (let round = 0; round < settings.rounds && rows.length > 0; round++) {
    settings.progress(`round ${round + 1} of ${settings.rounds}`);
    const teams: Team[] = [];
    try {
      for (const contender of contenders) teams.push(await Team.start(contender));
      // Each operator's code is compiled and its connections are open before anything counts.
      for (const row of rows.filter(({ bytes }) => bytes === rows[0].bytes)) {
        for (const team of teams) await sample(team, row, warmUpMs);
      }
      for (const row of rows) {
        const { seconds, coreToCoreNs } = await heat(inTurn(teams, round), row, settings.sampleMs);
        row.coreToCoreNs.push(coreToCoreNs);
        for (const [name, each] of seconds) row.samples[name].push(each);
      }
    } finally {
      await Promise.all(teams.map((team) => team.dismiss()));
    }
  }
  return rows;
}

export const allReduceAt = (rows: readonly CellRow[], bytes: number): CellRow | undefined =>
  rows.find((row) => row.operator === 'allReduce' && row.bytes === bytes);
