import type { Block, ScheduleBuilder } from '@hcomm/plugin-api';

/** The ranks that run a template together, and this rank's index among them. */
export interface Group {
  /** Their ranks, in the order in which the template pairs them. */
  readonly members: readonly number[];
  /** This rank's index in `members`. */
  readonly self: number;
}

/**
 * Records one member's steps, given one block per member. Blocks may be uneven or empty.
 *
 * A template works in place, and its sends carry what a block held when the step began. The
 * executor finds the memory for that: see `place`.
 */
export type Template = (schedule: ScheduleBuilder, group: Group, blocks: readonly Block[]) => void;

/** A way of pairing members. AllReduce is its two templates in sequence. */
export interface Pattern {
  /** Such as `'Ring'`. */
  readonly name: string;
  /** Member i ends with `blocks[i]` reduced over the group. */
  readonly reduceScatter: Template;
  /** Member i starts with `blocks[i]`, and all end with every block. */
  readonly allGather: Template;
}

/** The other members' indices, starting after this one's so that not all pick the same first. */
export function others({ members, self }: Group): number[] {
  const indices = [];
  for (let hop = 1; hop < members.length; hop++) indices.push((self + hop) % members.length);
  return indices;
}

/** Several blocks as one message. `Array.prototype.flat` takes ten times as long. */
export function join(blocks: readonly Block[]): Block {
  const slices = [];
  for (const block of blocks) for (const slice of block) slices.push(slice);
  return slices;
}

/** Cuts a block between its slices into `parts` runs of about as many slices each. */
export function deal(block: Block, parts: number): Block[] {
  const start = (part: number): number => Math.floor((part * block.length) / parts);
  const blocks = [];
  for (let part = 0; part < parts; part++) blocks.push(block.slice(start(part), start(part + 1)));
  return blocks;
}
