import type { ClusterFlags } from './flags.js';

const MAX_RANKS = 65_536;

/** The ranks per host of each pod, if the flags describe a cluster. `file` must not do so too. */
export function imaginedPods(
  file: string | undefined,
  { topo, ranks, hosts, ranksPerHost, hostsPerPod, planes }: ClusterFlags,
): (readonly number[])[] | undefined {
  if ((ranks ?? hosts ?? ranksPerHost ?? hostsPerPod ?? planes) === undefined) return undefined;
  if ((file ?? topo) !== undefined) {
    throw new Error('Give one cluster: either a file, or flags such as -n and --hosts.');
  }
  const listed = ranksPerHost ?? [[ranks ?? 1]];
  const sizes = listed.flat();
  if (sizes.length > 1 && (hosts ?? sizes.length) !== sizes.length) {
    throw new Error(
      `--hosts is ${hosts}, but --ranks-per-host lists ${sizes.length}. Leave it out.`,
    );
  }
  const repeats = sizes.length === 1 ? (hosts ?? 1) : 1;
  const total = repeats * sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_RANKS) {
    throw new Error(`That makes ${total} ranks; an imagined cluster takes up to ${MAX_RANKS}.`);
  }
  if (listed.length > 1) {
    if (hostsPerPod === undefined) return [...listed];
    throw new Error('The / in --ranks-per-host has made the pods. Leave out --hosts-per-pod.');
  }
  const all = repeats > 1 ? Array<number>(repeats).fill(sizes[0]) : sizes;
  const perPod = hostsPerPod ?? all.length;
  return Array.from({ length: Math.ceil(all.length / perPod) }, (_, pod) =>
    all.slice(pod * perPod, (pod + 1) * perPod),
  );
}
