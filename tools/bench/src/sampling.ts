import { type Cell, nameOf } from './cells.js';
import { probeDistance } from './cores.js';
import { median } from './statistics.js';
import type { Distance } from './suite.js';
import type { Team } from './team.js';

/** One of them may be disturbed, by the host or by a compiler. */
const LOOPS = 3;

/**
 * The seconds of one call on the slowest rank: the median of three loops that together last
 * `sampleMs` or more. Shorter loops before them warm up.
 */
export async function sample(
  team: Pick<Team, 'name' | 'order'>,
  cell: Cell,
  sampleMs: number,
): Promise<number> {
  const wanted = sampleMs / 1000 / LOOPS;
  await team.order(`prepare ${cell.operator} ${cell.bytes}`);
  // Two calls at least, so that a root rotates, unless one alone takes many times as long as wanted.
  let iterations = (await team.order('run 1')) > 15 * wanted ? 1 : 2;
  const times: number[] = [];
  while (times.length < LOOPS) {
    const seconds = await team.order(`run ${iterations}`);
    times.push(seconds / iterations);
    if (seconds >= (times.length === 1 ? wanted : wanted / 2)) continue;
    iterations = Math.ceil(iterations * Math.min(8, (1.25 * wanted) / seconds));
    times.length = 0;
  }
  const wrong = await team.order('check');
  if (wrong !== 0) throw new Error(`${team.name} got ${wrong} elements of ${nameOf(cell)} wrong.`);
  return median(times);
}

const MOST_SAMPLES_EACH = 4;

interface Heat {
  readonly cores: Distance;
  readonly seconds: ReadonlyMap<string, number>;
}

/**
 * One sample of each name, all with the cores in the same state. They can move at any moment, which
 * changes times fourfold, so a sample counts for a state only if the probes on both sides agree.
 */
export async function heat(
  names: readonly string[],
  take: (name: string) => Promise<number>,
  probe: () => Promise<Distance> = probeDistance,
): Promise<Heat> {
  const taken: Record<Distance, Map<string, number>> = {
    near: new Map(),
    far: new Map(),
    mixed: new Map(),
  };
  let cores = await probe();
  for (let left = MOST_SAMPLES_EACH * names.length; left > 0; left--) {
    const steady = taken[cores];
    const name = names.find((each) => !steady.has(each))!;
    const seconds = await take(name);
    taken.mixed.set(name, seconds);
    const after = await probe();
    if (after === cores) steady.set(name, seconds);
    if (steady.size === names.length) return { cores, seconds: steady };
    cores = after;
  }
  for (const name of names) if (!taken.mixed.has(name)) taken.mixed.set(name, await take(name));
  return { cores: 'mixed', seconds: taken.mixed };
}
