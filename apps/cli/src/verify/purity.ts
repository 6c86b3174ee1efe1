import { isDeepStrictEqual } from 'node:util';
import type { RankGraph } from '@hcomm/plugin-api';
import type { Plannable, RankPlan } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';

const REMEDY = 'A definition must be pure: it may depend on its arguments alone.';

/** What differs between the ranks of a job, with values at either extreme. */
const SOURCES = [
  [Math, 'random', [0, 1 - 2 ** -53]],
  [Date, 'now', [0, 2 ** 43 - 1]],
  [performance, 'now', [0, 2 ** 43 - 1]],
] as const;

function atExtreme<T>(extreme: 0 | 1, work: () => T): T {
  const originals = SOURCES.map(([owner, name]): unknown => Reflect.get(owner, name));
  for (const [owner, name, values] of SOURCES) Reflect.set(owner, name, () => values[extreme]);
  try {
    return work();
  } finally {
    SOURCES.forEach(([owner, name], index) => Reflect.set(owner, name, originals[index]));
  }
}

/** One rank's plan. Throws unless it comes out the same twice, whatever chance and the clock say. */
export function purePlan(
  operator: Plannable,
  trial: Trial,
  graph: RankGraph,
  rank: number,
): RankPlan {
  const plan = (): RankPlan => operator.plan(trial, graph, rank);
  const [one, other] = [atExtreme(0, plan), atExtreme(1, plan)];
  if (one.algorithm !== other.algorithm) {
    throw new Error(
      `Rank ${rank} selects ${one.algorithm} once and ${other.algorithm} the next time. ${REMEDY}`,
    );
  }
  if (isDeepStrictEqual(one.threads, other.threads)) return one;
  throw new Error(`Rank ${rank} records other steps each time. ${REMEDY}`);
}
