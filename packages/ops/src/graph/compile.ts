import { ScheduleBuilder, type Stage } from '@hcomm/plugin-api';
import type { Context } from '../op-common/entry/context.js';
import { groupsOf, sectionOfGroup } from './fusion.js';
import type { GraphStats } from './graph.js';
import type { Operations } from './operations.js';
import { type Outline, transferTurns } from './outline.js';
import { type Section, withStaging } from './staging.js';
import { sectionOfGap } from './transfers.js';

export interface Compiled {
  readonly stages: readonly Stage[];
  readonly stats: GraphStats;
}

/** Turns this rank's recording into one sequence. The ranks must agree on the collectives. */
export function compile(
  context: Context,
  { collectives, gaps }: Operations,
  outlines: readonly Outline[],
): Compiled {
  const lookbacks = outlines.map(({ lookback }) => lookback);
  const groups = groupsOf(collectives, lookbacks);
  const turns = transferTurns(outlines, context.rank);
  const before = (index: number): Section => sectionOfGap(context.rank, gaps[index], turns[index]);
  // A gap with transfers ends a run, so the collective after it leads its group.
  const sections = groups.flatMap((group) => {
    const members = group.map((index) => collectives[index]);
    return [before(group[0]), sectionOfGroup(context, members)];
  });
  const { stages, stagingBytes } = withStaging([...sections, before(collectives.length)]);
  const idle: Stage = { program: new ScheduleBuilder({ dtype: 'uint8' }).build(), buffers: [] };
  return {
    stages: stages.length > 0 ? stages : [idle],
    stats: {
      collectives: collectives.length,
      collectivesAfterFusion: groups.length,
      transfers: gaps.flat().length,
      stagingBytes,
    },
  };
}
