import { type Block, fold, recv, recvReduce, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import { type Group, join, type Pattern } from './group.js';

/**
 * Recursive halving and doubling: each half takes log2 n steps, and two more unless n is a power
 * of two. Each member beyond that power is an extra, whose proxy is the member before it.
 */
export const rhd: Pattern = {
  name: 'RHD',
  reduceScatter: reduceScatterHalving,
  allGather: allGatherDoubling,
};

function reduceScatterHalving(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { nodes, node, proxy, extra, rankAt, span } = hypercube(group);
  if (proxy !== undefined) {
    schedule.step(send(proxy, join(blocks))).step(recv(proxy, blocks[group.self]));
    return;
  }

  if (extra !== undefined) schedule.step(recvReduce(extra, join(blocks)));
  for (let width = nodes / 2; width >= 1; width /= 2) {
    const partner = node ^ width;
    schedule.step(
      send(rankAt(partner), span(blocks, partner, width)),
      recvReduce(rankAt(partner), span(blocks, node, width)),
    );
  }
  if (extra !== undefined) schedule.step(send(extra, blocks[group.self + 1]));
}

function allGatherDoubling(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { nodes, node, proxy, extra, rankAt, span } = hypercube(group);
  const allBut = (member: number): Block => join(blocks.toSpliced(member, 1));
  if (proxy !== undefined) {
    schedule.step(send(proxy, blocks[group.self])).step(recv(proxy, allBut(group.self)));
    return;
  }

  if (extra !== undefined) schedule.step(recv(extra, blocks[group.self + 1]));
  for (let width = 1; width < nodes; width *= 2) {
    const partner = node ^ width;
    schedule.step(
      send(rankAt(partner), span(blocks, node, width)),
      recv(rankAt(partner), span(blocks, partner, width)),
    );
  }
  if (extra !== undefined) schedule.step(send(extra, allBut(group.self + 1)));
}

/** AllReduce in half the steps of RHD, each of which exchanges the whole vector. */
export function allReduceRecursiveDoubling(
  schedule: ScheduleBuilder,
  group: Group,
  vector: Block,
  divisor: number,
): void {
  const { nodes, node, proxy, extra, rankAt } = hypercube(group);
  if (proxy !== undefined) {
    schedule.step(send(proxy, vector)).step(recv(proxy, vector));
    return;
  }

  if (extra !== undefined) schedule.step(recvReduce(extra, vector));
  for (let width = 1; width < nodes; width *= 2) {
    const partner = rankAt(node ^ width);
    // Both partners reduce in the same order, so they get the same bits.
    const operands = node & width ? [partner, vector] : [vector, partner];
    schedule.step(send(partner, vector), fold(vector, operands, 2 * width < nodes ? 1 : divisor));
  }
  if (extra !== undefined) schedule.step(send(extra, vector));
}

interface Hypercube {
  readonly nodes: number;
  readonly node: number;
  /** The rank that stands in for this one. */
  readonly proxy?: number;
  /** The rank that this one stands in for. */
  readonly extra?: number;
  readonly rankAt: (node: number) => number;
  /** The blocks of the aligned run of `width` nodes around `node`, their extras' included. */
  readonly span: (blocks: readonly Block[], node: number, width: number) => Block;
}

function hypercube({ members, self }: Group): Hypercube {
  const nodes = 2 ** (31 - Math.clz32(members.length));
  const extras = members.length - nodes;
  const memberAt = (node: number): number => node + Math.min(node, extras);
  const paired = self < 2 * extras;
  return {
    nodes,
    node: paired ? self >> 1 : self - extras,
    proxy: paired && self % 2 === 1 ? members[self - 1] : undefined,
    extra: paired && self % 2 === 0 ? members[self + 1] : undefined,
    rankAt: (node) => members[memberAt(node)],
    span(blocks, node, width) {
      const first = node - (node % width);
      return join(blocks.slice(memberAt(first), memberAt(first + width)));
    },
  };
}
