import { isDeepStrictEqual } from 'node:util';
import type { OperatorPlanner } from '@hccl/ops/plan';
import type { RankGraph } from '@hcomm/plugin-api';
import type { VirtualRank } from '@hcomm/virtual';
import type { Trial } from '../operators/trial.js';
import { type Arithmetic, nearest } from './arithmetic.js';
import { SETTINGS } from './sweep.js';

/** A call whose scratch does not fit is refused, which is no fault of its steps. */
export const AMPLE = { ...SETTINGS, scratchBytes: 2 ** 40 };
const MOST_WINDOWED_COUNT = 2 ** 26;

/** Calls of a custom operator that differ in all that it takes. Each is left to the selector. */
export function customTrialsOf(
  { definition, ops }: OperatorPlanner,
  size: number,
  parameters: Trial['parameters'],
  arithmetics: readonly Arithmetic[],
): Trial[] {
  const counts = [0, 1, 5, 16 * size, 1001, 20_011];
  return counts.map((count, index) => ({
    count,
    parameters,
    ...nearest(
      {
        dtype: index % 3 === 2 ? 'bf16' : 'fp32',
        // The larger counts get an op each.
        op: ops.at(ops.length === 0 ? 0 : (counts.length - 1 - index) % ops.length),
      },
      arithmetics,
    ),
    root: definition.rooted ? [0, size - 1, size >> 1][index % 3] : undefined,
    settings: { ...AMPLE, strict: ops.length > 0 && index === 3 },
  }));
}

/** The trial with elements enough for a few windows of each rank's share, if it has windows. */
export function acrossWindows(planner: OperatorPlanner, trial: Trial, graph: RankGraph): Trial[] {
  const [{ window }] = planner.plan(planner.example(trial, graph.size, 0), graph, 0).threads;
  const count = Math.min(MOST_WINDOWED_COUNT, Math.ceil(2.3 * window * graph.size));
  return window === Infinity ? [] : [{ ...trial, count }];
}

/** Why the definition refuses the trial, if it does on any rank. */
export function refusalOfTrial(
  planner: OperatorPlanner,
  trial: Trial,
  graph: RankGraph,
): string | undefined {
  for (let rank = 0; rank < graph.size; rank++) {
    const refusal = planner.refusalOf(planner.example(trial, graph.size, rank), graph, rank);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Checks what the verifier takes for granted: that the ranks' calls belong together, and repeat. */
export function checkCustomTrial(
  planner: OperatorPlanner,
  trial: Trial,
  graph: RankGraph,
  ranks: readonly VirtualRank[],
): void {
  const calls = ranks.map((_, rank) => planner.example(trial, graph.size, rank));
  const plans = calls.map((call, rank) => planner.plan(call, graph, rank));
  plans.forEach(({ threads, channels }, rank) => {
    if (!isDeepStrictEqual(threads, ranks[rank].threads)) {
      throw new Error(`Rank ${rank} records other steps each time. A definition must be pure.`);
    }
    if (calls[rank].count !== calls[0].count && !planner.definition.uneven) {
      throw new Error(`example() gives ranks 0 and ${rank} different counts. Add "uneven: true".`);
    }
    if (!isDeepStrictEqual(calls[rank].parameters, calls[0].parameters)) {
      throw new Error(`example() gives ranks 0 and ${rank} different parameters.`);
    }
    const stranger = channels.find((peer) => !plans[peer].channels.includes(rank));
    if (stranger === undefined) return;
    throw new Error(
      `Rank ${rank} lists rank ${stranger} among its channels, but not the other way round.`,
    );
  });
}
