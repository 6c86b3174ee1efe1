import type { RankGraph } from '@hcomm/plugin-api';
import type { Member } from '../common/member.js';

/** The ranks of a host: they share one in fact, and in the rank graph too. */
export function ranksOnHost(graph: RankGraph, members: readonly Member[], rank: number): number[] {
  const together = graph.ranksOf(0, rank).filter((r) => members[r].hostId === members[rank].hostId);
  return together.length > 0 ? together : [rank];
}

export function hostsShareMemory(graph: RankGraph, members: readonly Member[]): boolean {
  return graph
    .instances(0)
    .every(
      (ranks) =>
        ranks.length === 1 ||
        ranks.every(
          (r) => members[r].sharesMemory && members[r].hostId === members[ranks[0]].hostId,
        ),
    );
}

/** Kernels that run more threads of ranks than these have cores between them. */
export function oversubscribedKernels(members: readonly Member[]): Set<string> {
  const kernels = new Map<string, { threads: Set<string>; cpus: bigint }>();
  for (const { kernel, thread, cpus } of members) {
    const entry = kernels.get(kernel) ?? { threads: new Set(), cpus: 0n };
    kernels.set(kernel, {
      threads: entry.threads.add(thread),
      cpus: entry.cpus | BigInt(`0x${cpus}`),
    });
  }
  const oversubscribed = [...kernels].filter(
    ([, { threads, cpus }]) => threads.size > cpus.toString(2).replaceAll('0', '').length,
  );
  return new Set(oversubscribed.map(([kernel]) => kernel));
}
