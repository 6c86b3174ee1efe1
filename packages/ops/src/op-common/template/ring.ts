import { type Block, recv, recvReduce, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import type { Group, Pattern } from './group.js';

/** Each half takes n - 1 steps, in which a member sends (n - 1) / n of the data to the next. */
export const ring: Pattern = {
  name: 'Ring',
  reduceScatter: reduceScatterRing,
  allGather: allGatherRing,
};

function reduceScatterRing(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { n, next, prev, behind } = neighboursIn(group);

  // The block reduced in one step is the block sent in the next.
  for (let hop = 1; hop < n; hop++) {
    schedule.step(send(next, blocks[behind(hop)]), recvReduce(prev, blocks[behind(hop + 1)]));
  }
}

function allGatherRing(schedule: ScheduleBuilder, group: Group, blocks: readonly Block[]): void {
  const { n, next, prev, behind } = neighboursIn(group);

  // The block received in one step is the block sent in the next.
  for (let hop = 1; hop < n; hop++) {
    schedule.step(send(next, blocks[behind(hop - 1)]), recv(prev, blocks[behind(hop)]));
  }
}

interface Neighbours {
  readonly n: number;
  readonly next: number;
  readonly prev: number;
  /** The index of the member that many hops back. */
  readonly behind: (hops: number) => number;
}

function neighboursIn({ members, self }: Group): Neighbours {
  const n = members.length;
  const behind = (hops: number): number => (self + n - hops) % n;
  return { n, next: members[(self + 1) % n], prev: members[behind(1)], behind };
}
