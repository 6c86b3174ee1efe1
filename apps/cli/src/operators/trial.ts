import type { Call, Collective, CustomCall, Layout } from '@hccl/ops/plan';

/** One call on all ranks. In the V forms, `count` is about the size of the largest block. */
export interface Trial extends Omit<CustomCall, 'memory'>, Pick<Call, 'wire'> {
  /** The ranks that call in place, where the operator allows it. */
  readonly inPlace?: 'all' | 'odd';
}

const UNEVEN: Partial<Record<Collective, readonly ('send' | 'recv')[]>> = {
  allGatherV: ['recv'],
  gatherV: ['recv'],
  reduceScatterV: ['send'],
  scatterV: ['send'],
  allToAllV: ['send', 'recv'],
  allToAllVC: ['send', 'recv'],
};

export interface BuiltInTrial extends Trial {
  readonly operator: Collective;
}

export function callOf(trial: BuiltInTrial, size: number, rank: number): Call {
  const { operator, count } = trial;
  const sides = UNEVEN[operator] ?? [];
  const exchanges = sides.length === 2;
  // Some blocks are empty, and few are alike.
  const between = (from: number, to: number): number =>
    Math.floor((count * ((3 * from + 2 * to + 4) % 5)) / 4);
  const layoutOf = (side: 'send' | 'recv'): Layout | undefined => {
    if (!sides.includes(side)) return undefined;
    const counts = Array.from({ length: size }, (_, peer) => {
      if (!exchanges) return between(peer, 0);
      return side === 'send' ? between(rank, peer) : between(peer, rank);
    });
    return spread(counts, operator === 'allToAllVC' ? 0 : rank % 3);
  };
  const wantsInPlace = trial.inPlace === 'all' || (trial.inPlace === 'odd' && rank % 2 === 1);
  return {
    ...trial,
    count: sides.length > 0 || operator === 'barrier' ? 0 : count,
    send: layoutOf('send'),
    recv: layoutOf('recv'),
    inPlace: operator === 'broadcast' || (wantsInPlace && !exchanges),
  };
}

/** Packs the blocks, or with a gap lays them out backwards. */
function spread(counts: readonly number[], gap: number): Layout {
  const displs = [...counts];
  let end = 0;
  for (const block of gap > 0 ? [...counts.keys()].reverse() : counts.keys()) {
    displs[block] = end + gap;
    end += gap + counts[block];
  }
  return { counts, displs };
}

export function describeTrial(trial: Trial): string {
  const { dtype, op, count, root, inPlace, settings, parameters = {} } = trial;
  const parts = [`count ${count}`, dtype, op, root === undefined ? root : `root ${root}`];
  for (const [name, is] of Object.entries(parameters)) parts.push(`${name} ${JSON.stringify(is)}`);
  if (trial.wire) parts.push(`wire ${trial.wire}`);
  if (inPlace) parts.push(`in place on ${inPlace} ranks`);
  if (settings?.strict) parts.push('strict');
  return parts.filter((part) => part !== undefined).join(', ');
}
