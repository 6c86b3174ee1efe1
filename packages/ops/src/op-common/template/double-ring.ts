import { deal, type Pattern, type Template } from './group.js';
import { ring } from './ring.js';
import { together } from './together.js';

/** Half of each block goes each way round the ring, which uses links in both directions. */
export const doubleRing: Pattern = {
  name: 'DoubleRing',
  reduceScatter: bothWays(ring.reduceScatter),
  allGather: bothWays(ring.allGather),
};

function bothWays(oneWay: Template): Template {
  return (schedule, group, blocks) => {
    const { members, self } = group;
    const reversed = { members: members.toReversed(), self: members.length - 1 - self };
    const halves = blocks.map((block) => deal(block, 2));
    const clockwise = halves.map(([first]) => first);
    const anticlockwise = halves.map(([, second]) => second).reverse();

    together(schedule, [
      () => oneWay(schedule, group, clockwise),
      () => oneWay(schedule, reversed, anticlockwise),
    ]);
  };
}
