import type { RankGraph } from '@hcomm/plugin-api';
import { inOneProcess, type Member } from '../common/member.js';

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
        ) ||
        ranks.every((r) => inOneProcess(members[r], members[ranks[0]])),
    );
}

/** Kernels that run more threads of ranks than these have cores between them, or than a cgroup has time for. */
export function oversubscribedKernels(members: readonly Member[]): Set<string> {
  const masks = new Map<string, bigint>();
  for (const { kernel, cpus } of members)
    masks.set(kernel, (masks.get(kernel) ?? 0n) | BigInt(`0x${cpus}`));
  const coresOf = new Map(
    [...masks].map(([kernel, mask]) => [kernel, mask.toString(2).replaceAll('0', '').length]),
  );
  const threadsUnder = new Map<string, Set<string>>();
  const oversubscribed = new Set<string>();
  for (const { kernel, thread, cpuQuotas } of members) {
    for (const [limit, cores] of Object.entries({ ...cpuQuotas, mask: coresOf.get(kernel)! })) {
      const threads = threadsUnder.get(`${kernel} ${limit}`) ?? new Set();
      threadsUnder.set(`${kernel} ${limit}`, threads.add(thread));
      if (threads.size > cores) oversubscribed.add(kernel);
    }
  }
  return oversubscribed;
}
