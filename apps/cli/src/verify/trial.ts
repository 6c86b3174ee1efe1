import { type Call, type Collective, type Layout, type Plan, plan, resultOf } from '@hccl/ops';
import type { RankGraph } from '@hcomm/plugin-api';
import { verify, type VerifyReport } from '@hcomm/virtual';

/** One call on all ranks. In the V forms, `count` is about the size of the largest block. */
export interface Trial extends Omit<Call, 'inPlace' | 'send' | 'recv'> {
  /** The ranks that call in place, where the operator allows it. */
  readonly inPlace?: 'all' | 'odd';
}

/** These promise to use only links that the rank graph has. */
const LINK_BOUND = ['Mesh', 'MeshOneShot', 'Star'];

const UNEVEN: Partial<Record<Collective, readonly ('send' | 'recv')[]>> = {
  allGatherV: ['recv'],
  gatherV: ['recv'],
  reduceScatterV: ['send'],
  allToAllV: ['send', 'recv'],
  allToAllVC: ['send', 'recv'],
};

/** Plans the trial on every rank, as real calls do, and verifies the programs. */
export function runTrial(trial: Trial, graph: RankGraph): VerifyReport & { plans: Plan[] } {
  const calls = Array.from({ length: graph.size }, (_, rank) => callOf(trial, graph.size, rank));
  const plans = calls.map((call, rank) => plan(call, graph, rank));
  const [{ algorithm }] = plans;
  const dissenter = plans.findIndex((each) => each.algorithm !== algorithm);
  if (dissenter >= 0) {
    throw new Error(
      `Rank 0 chose ${algorithm}, and rank ${dissenter} ${plans[dissenter].algorithm}.`,
    );
  }
  const ranks = plans.map(({ program }, rank) => ({
    threads: [program],
    result: resultOf(calls[rank], graph.size, rank),
  }));
  const linksOf = LINK_BOUND.includes(algorithm) ? graph : undefined;
  return { ...verify(ranks, { linksOf, scratchBytes: trial.settings?.scratchBytes }), plans };
}

export function callOf(trial: Trial, size: number, rank: number): Call {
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

export function describeTrial({ dtype, op, count, root = 0, inPlace, settings }: Trial): string {
  const parts = [`count ${count}`, dtype, op, `root ${root}`];
  if (inPlace) parts.push(`in place on ${inPlace} ranks`);
  if (settings?.strict) parts.push('strict');
  return parts.filter((part) => part !== undefined).join(', ');
}
