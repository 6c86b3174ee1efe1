import { type Block, fold, recv, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import { join } from './group.js';
import { pipeline } from './pipeline.js';

/** A rank and those below it in a tree. */
export interface Branch {
  /** The rank at its top. */
  readonly rank: number;
  /** The rank and all its descendants, ascending. */
  readonly ranks: readonly number[];
}

/** One rank's place in a tree of any shape. The root has no parent. */
export interface TreeNode extends Branch {
  /** The rank above it. */
  readonly parent?: number;
  /** The branches below it. */
  readonly children: readonly Branch[];
}

/** A rank's neighbours in a tree. */
export interface TreeLinks extends Pick<TreeNode, 'rank' | 'parent'> {
  /** The ranks below it. */
  readonly children: readonly Pick<Branch, 'rank'>[];
}

/** A rank forwards one window while it receives the next. */
export function broadcastTree(
  schedule: ScheduleBuilder,
  { parent, children }: TreeNode | TreeLinks,
  vector: Block,
): void {
  pipeline(schedule, [
    () => parent !== undefined && schedule.step(recv(parent, vector)),
    () => schedule.step(...children.map(({ rank }) => send(rank, vector))),
  ]);
}

/** Each rank reduces once, in rank order, and passes one window up while it reduces the next. */
export function reduceTree(
  schedule: ScheduleBuilder,
  { rank: self, parent, children }: TreeNode | TreeLinks,
  vector: Block,
  divisor: number,
): void {
  const ranks = [self, ...children.map(({ rank }) => rank)].sort((a, b) => a - b);
  const operands = ranks.map((rank) => (rank === self ? vector : rank));
  const partial = fold(vector, operands, parent === undefined ? divisor : 1);

  pipeline(schedule, [
    () => children.length > 0 && schedule.step(partial),
    () => parent !== undefined && schedule.step(send(parent, vector)),
  ]);
}

/** Rank r ends with `blocks[r]`, which the root starts with. */
export function scatterTree(
  schedule: ScheduleBuilder,
  node: TreeNode,
  blocks: readonly Block[],
): void {
  if (node.parent !== undefined) schedule.step(recv(node.parent, blocksOf(node, blocks)));
  schedule.step(...node.children.map((child) => send(child.rank, blocksOf(child, blocks))));
}

/** Rank r starts with `blocks[r]`, and the root ends with all. */
export function gatherTree(
  schedule: ScheduleBuilder,
  node: TreeNode,
  blocks: readonly Block[],
): void {
  schedule.step(...node.children.map((child) => recv(child.rank, blocksOf(child, blocks))));
  if (node.parent !== undefined) schedule.step(send(node.parent, blocksOf(node, blocks)));
}

function blocksOf({ ranks }: Branch, blocks: readonly Block[]): Block {
  return join(ranks.map((rank) => blocks[rank]));
}
