import type { Block, Program, Slice, Step, Task } from '@hcomm/plugin-api';
import { join } from '../template/group.js';

/** Elements `start` up to, but without, `end`. */
export type Range = readonly [start: number, end: number];

/** What is left of `ranges` outside one. */
export function without(ranges: readonly Range[], [from, to]: Range): Range[] {
  const left: Range[] = [];
  for (const [start, end] of ranges) {
    if (start < from) left.push([start, Math.min(end, from)]);
    if (end > to) left.push([Math.max(start, to), end]);
  }
  return left;
}

/** What `ranges` have inside one. */
export function within(ranges: readonly Range[], [from, to]: Range): Range[] {
  return ranges
    .map(([start, end]): Range => [Math.max(start, from), Math.min(end, to)])
    .filter(([start, end]) => start < end);
}

/** Slices of one buffer that share elements, directly or through each other. */
export interface Cluster {
  readonly buffer: number;
  readonly offset: number;
  count: number;
  readonly slices: Slice[];
}

/** The slices that sends and reductions name, apart from empty ones, in clusters. */
export function clustersOf(steps: readonly Step[]): Cluster[] {
  const slices = new Set(join(steps.flat().map((task) => [...writtenBy(task), ...readBy(task)])));
  const clusters: Cluster[] = [];
  for (const slice of [...slices].sort((a, b) => a.buffer - b.buffer || a.offset - b.offset)) {
    const { buffer, offset, count } = slice;
    if (count === 0) continue;
    const last = clusters.at(-1);
    if (last?.buffer === buffer && offset < last.offset + last.count) {
      last.count = Math.max(last.count, offset + count - last.offset);
      last.slices.push(slice);
    } else clusters.push({ buffer, offset, count, slices: [slice] });
  }
  return clusters;
}

/** Whether its steps mean the same in windows: what they write is only ever named whole. */
export function canRepeat({ steps, window }: Program): boolean {
  if (window === Infinity) return true;
  const written = new Set(steps.flat().flatMap(writtenBy));
  return clustersOf(steps).every(
    ({ count, slices }) =>
      slices.every((each) => each.count === count) ||
      slices.every((each) => each.count <= window) ||
      !slices.some((each) => written.has(each)),
  );
}

/** The local slices that a send or a reduction reads. */
export function readBy(task: Task): Block {
  if (task.kind === 'send') return task.source;
  return task.kind === 'fold' ? join(task.operands.filter((each) => typeof each !== 'number')) : [];
}

const writtenBy = (task: Task): Block => (task.kind === 'fold' ? task.target : []);
