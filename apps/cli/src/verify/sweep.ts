import type { Collective } from '@hccl/ops';
import { algorithmsFor, plan, type SharedSettings } from '@hccl/ops/plan';
import type { RankGraph } from '@hcomm/plugin-api';
import { type BuiltInTrial, callOf } from '../operators/trial.js';
import { type Arithmetic, nearest } from './arithmetic.js';

export const SETTINGS: SharedSettings = {
  scratchBytes: 16 * 2 ** 20,
  strict: false,
  oversubscribed: false,
  sharedMemory: true,
};

const SUM: Arithmetic = { dtype: 'fp32', op: 'sum' };
const STRICT = { ...SETTINGS, strict: true };
export const LITTLE_SCRATCH = { ...SETTINGS, scratchBytes: 2 ** 20 };
export const CROWDED_TCP = { ...SETTINGS, oversubscribed: true, sharedMemory: false };

/** The calls that exercise an operator on a graph: with each algorithm, and by the selector. */
export function* trialsOf(
  operator: Collective,
  graph: RankGraph,
  arithmetics: readonly Arithmetic[],
  only?: string,
): Generator<BuiltInTrial> {
  const { size } = graph;
  const base = { operator, ...nearest(SUM, arithmetics), count: 0, settings: SETTINGS };
  const reduces = base.op !== undefined;
  const average = reduces ? nearest({ dtype: 'fp16', op: 'avg' }, arithmetics) : {};
  const namesFor = (trial: BuiltInTrial): string[] => algorithmsFor(callOf(trial, size, 0), graph);
  const strictNames = reduces ? namesFor({ ...base, settings: STRICT }) : [];

  for (const [index, algo] of (only === undefined ? namesFor(base) : [only]).entries()) {
    yield { ...base, algo };
    if (operator === 'barrier') continue;
    const inTurn = arithmetics[(7 * size + index) % arithmetics.length];
    yield { ...base, ...inTurn, algo, count: 5, root: size - 1 };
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
  if (only === undefined) yield* selectedTrialsOf(operator, arithmetics);
}

/** On a large cluster, one call for each algorithm that has a full set of calls elsewhere. */
export function largeTrialsOf(
  operator: Collective,
  graph: RankGraph,
  arithmetics: readonly Arithmetic[],
  only?: string,
): BuiltInTrial[] {
  const arithmetic = nearest({ dtype: 'fp32', op: 'avg' }, arithmetics);
  const trial = { operator, ...arithmetic, count: 1001, root: graph.size >> 1, settings: SETTINGS };
  const names = only === undefined ? algorithmsFor(callOf(trial, graph.size, 0), graph) : [only];
  return names.map((algo) => ({ ...trial, algo }));
}

/** The calls whose algorithm the selector chooses. */
function* selectedTrialsOf(
  operator: Collective,
  arithmetics: readonly Arithmetic[],
): Generator<BuiltInTrial> {
  for (const settings of [SETTINGS, CROWDED_TCP, ...(arithmetics[0].op ? [STRICT] : [])]) {
    for (const count of [3, 70_001])
      yield { operator, ...nearest(SUM, arithmetics), count, settings };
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
