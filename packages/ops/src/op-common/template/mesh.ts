import { type Block, fold, recv, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import { type Group, others, type Pattern } from './group.js';

/** Every member exchanges with every other in one step, so each pair needs a link. */
export const mesh: Pattern = {
  name: 'Mesh',
  reduceScatter: reduceScatterMesh,
  allGather: allGatherMesh,
};

/** Each block is reduced by one reduction at its owner, in the members' order. */
function reduceScatterMesh(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { members, self } = group;
  const contributions = members.map((member, i) => (i === self ? blocks[self] : member));

  schedule.step(
    ...others(group).map((i) => send(members[i], blocks[i])),
    fold(blocks[self], contributions),
  );
}

function allGatherMesh(schedule: ScheduleBuilder, group: Group, blocks: readonly Block[]): void {
  const mine = blocks[group.self];
  allToAllMesh(
    schedule,
    group,
    blocks.map(() => mine),
    blocks,
  );
}

/** Member i gets `outgoing[i]` and fills `incoming[i]`. This member's own are left alone. */
export function allToAllMesh(
  schedule: ScheduleBuilder,
  group: Group,
  outgoing: readonly Block[],
  incoming: readonly Block[],
): void {
  const { members } = group;
  const peers = others(group);

  schedule.step(
    ...peers.map((i) => send(members[i], outgoing[i])),
    ...peers.toReversed().map((i) => recv(members[i], incoming[i])),
  );
}

/**
 * One-shot AllReduce: every member reduces the whole vector, all in the same order.
 * It saves a step, and each member sends n - 1 times the data.
 */
export function allReduceMeshOneShot(schedule: ScheduleBuilder, group: Group, vector: Block): void {
  const everyone = group.members.map(() => vector);
  reduceScatterMesh(schedule, group, everyone);
}
