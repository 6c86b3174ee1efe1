import { type Block, fold, recv, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import type { Group, Pattern } from './group.js';

/** Mesh taken one peer at a time: n - 1 steps, and no member receives two messages at once. */
export const pairwise: Pattern = {
  name: 'Pairwise',
  reduceScatter: reduceScatterPairwise,
  allGather: allGatherPairwise,
};

/** Member i gets `outgoing[i]` and fills `incoming[i]`. This member's own are left alone. */
export function allToAllPairwise(
  schedule: ScheduleBuilder,
  { members, self }: Group,
  outgoing: readonly Block[],
  incoming: readonly Block[],
): void {
  const n = members.length;
  for (let hop = 1; hop < n; hop++) {
    const to = (self + hop) % n;
    const from = (self + n - hop) % n;
    schedule.step(send(members[to], outgoing[to]), recv(members[from], incoming[from]));
  }
}

/** Unreduced blocks travel to their owner, which reduces them once, in the members' order. */
function reduceScatterPairwise(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const mine = blocks[group.self];
  const contributions = blocks.map((_, i) => (i === group.self ? mine : schedule.scratch(mine)));

  allToAllPairwise(schedule, group, blocks, contributions);
  schedule.step(fold(mine, contributions));
}

function allGatherPairwise(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const outgoing = blocks.map(() => blocks[group.self]);
  allToAllPairwise(schedule, group, outgoing, blocks);
}
