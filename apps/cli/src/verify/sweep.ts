import type { Collective } from '@hccl/ops';
import { algorithmsFor, plan, type SharedSettings } from '@hccl/ops/plan';
import type { RankGraph } from '@hcomm/plugin-api';
import { type BuiltInTrial, callOf } from '../operators/trial.js';

export const SETTINGS: SharedSettings = {
  scratchBytes: 16 * 2 ** 20,
  strict: false,
  oversubscribed: false,
  sharedMemory: true,
};

const STRICT = { ...SETTINGS, strict: true };
const LITTLE_SCRATCH = { ...SETTINGS, scratchBytes: 2 ** 20 };
const CROWDED_TCP = { ...SETTINGS, oversubscribed: true, sharedMemory: false };

/** The calls that exercise an operator on a graph: with each algorithm, and by the selector. */
export function* trialsOf(
  operator: Collective,
  graph: RankGraph,
  only?: string,
): Generator<BuiltInTrial> {
  const { size } = graph;
  const base = { operator, dtype: 'fp32', count: 0, settings: SETTINGS } as const;
  const reduces = /reduce/i.test(operator);
  const average = reduces ? ({ dtype: 'fp16', op: 'avg' } as const) : {};
  const namesFor = (trial: BuiltInTrial): string[] => algorithmsFor(callOf(trial, size, 0), graph);
  const strictNames = reduces ? namesFor({ ...base, settings: STRICT }) : [];

  for (const algo of only === undefined ? namesFor(base) : [only]) {
    yield { ...base, algo };
    if (operator === 'barrier') continue;
    yield { ...base, algo, count: 5, root: size - 1 };
    yield { ...base, ...average, algo, count: 1001, root: size >> 1, inPlace: 'all' };
    const large = {
      ...base,
      algo,
      root: 1 % size,
      inPlace: 'odd',
      settings: LITTLE_SCRATCH,
    } as const;
    yield windowed(large, graph);
    if (strictNames.includes(algo)) {
      yield {
        ...base,
        ...average,
        algo,
        count: 37,
        root: size - 1,
        inPlace: 'odd',
        settings: STRICT,
      };
    }
  }
  if (only === undefined) yield* selectedTrialsOf(operator);
}

/** The calls whose algorithm the selector chooses. */
export function* selectedTrialsOf(operator: Collective): Generator<BuiltInTrial> {
  for (const settings of [SETTINGS, CROWDED_TCP, ...(/reduce/i.test(operator) ? [STRICT] : [])]) {
    for (const count of [3, 70_001]) yield { operator, dtype: 'fp32', count, settings };
  }
}

/** The trial with enough elements for a few windows, or past 2^32 if it never uses any. */
function windowed(trial: BuiltInTrial, graph: RankGraph): BuiltInTrial {
  const windowAt = (count: number): number =>
    plan(callOf({ ...trial, count }, graph.size, 0), graph, 0).program.window;
  const huge = 2 ** 32 + 3;
  let count: number;
  try {
    count = windowAt(huge);
  } catch {
    // Running the trial reports it.
    return { ...trial, count: huge };
  }
  if (count === Infinity) return { ...trial, count: huge };
  while (count < huge && windowAt(count) === Infinity) count *= 2;
  return { ...trial, count: Math.ceil(1.3 * count) + 1 };
}
