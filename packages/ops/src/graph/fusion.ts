import { ELEMENT_BYTES } from '@hcomm/plugin-api';
import type { Collective } from '../op-common/call.js';
import type { Context } from '../op-common/entry/context.js';
import type { RecordedCollective, Operations } from './operations.js';
import { intersect, type Span, spanOf } from './spans.js';
import { copyStage, type Section, STAGING, totalBytes } from './staging.js';

/** Each element of their result depends on the same element of the inputs alone. */
const ELEMENTWISE: readonly string[] = [
  'allReduce',
  'reduce',
  'broadcast',
  'scan',
] satisfies Collective[];
/** Beyond this size, copying in and out costs about as much as the messages that it saves. */
const SMALL_BYTES = 16 * 1024;
/** Bounds the search for dependencies, and with `SMALL_BYTES` the staging memory. */
const LONGEST_RUN = 256;

const isFusible = ({ shape, input }: RecordedCollective): boolean =>
  ELEMENTWISE.includes(shape.operator) &&
  shape.definition === undefined &&
  shape.algo === undefined &&
  shape.wire === undefined &&
  input.byteLength <= SMALL_BYTES;

type Footprint = readonly [read: Span, written: Span];

const independent = (a: Footprint | undefined, b: Footprint | undefined): boolean =>
  !!a && !!b && !intersect(a[1], b[0]) && !intersect(a[0], b[1]) && !intersect(a[1], b[1]);

/** For each collective: with how many of those just before it this rank could fuse it. */
export function lookbackOf({ collectives, gaps }: Operations): number[] {
  const footprints = collectives.map((each): Footprint | undefined =>
    isFusible(each) ? [spanOf(each.input), spanOf(each.output)] : undefined,
  );
  return footprints.map((footprint, index) => {
    const earliest = Math.max(0, index - LONGEST_RUN + 1);
    let first = index;
    while (
      first > earliest &&
      gaps[first].length === 0 &&
      independent(footprints[first - 1], footprint)
    )
      first--;
    return index - first;
  });
}

/**
 * Cuts the collectives into runs whose members are independent on every rank, and each run into
 * groups that can be one call. A group lists positions. All ranks get the same groups.
 */
export function groupsOf(
  collectives: readonly RecordedCollective[],
  lookbacks: readonly (readonly number[])[],
): number[][] {
  const groups: number[][] = [];
  const run = new Map<string, number[]>();
  let first = 0;
  for (const [index, { shape }] of collectives.entries()) {
    if (lookbacks.some((lookback) => lookback[index] < index - first)) {
      first = index;
      run.clear();
    }
    const kind = [shape.operator, shape.dtype, shape.op, shape.root].join();
    if (!run.has(kind)) groups.push(run.set(kind, []).get(kind)!);
    run.get(kind)!.push(index);
  }
  return groups;
}

/** Packs the group's inputs, makes one call on them, and unpacks its result. */
export function sectionOfGroup(context: Context, group: readonly RecordedCollective[]): Section {
  if (group.length === 1) return { stages: group[0].stages, stagingBytes: 0 };
  const { dtype, op, root } = group[0].shape;
  const operator = group[0].shape.operator as Collective;
  const isRoot = root === context.rank;
  const gives = operator !== 'broadcast' || isRoot;
  const gets = root === undefined || isRoot === (operator === 'reduce');

  const inputs = group.map(({ input }) => input);
  const outputs = group.map(({ output }) => output);
  const stagingBytes = totalBytes(inputs);
  const count = stagingBytes / ELEMENT_BYTES[dtype];
  const inPlace = operator !== 'reduce' || isRoot;
  const { program } = context.plans.plan({ operator, dtype, count, op, root, inPlace });
  const stages = [
    ...(gives ? [copyStage(inputs, 'into', STAGING)] : []),
    { program, buffers: [STAGING, STAGING] },
    ...(gets ? [copyStage(outputs, 'out of', STAGING)] : []),
  ];
  return { stages, stagingBytes };
}
