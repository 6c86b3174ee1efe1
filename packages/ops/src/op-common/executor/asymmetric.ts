import type { Block, ScheduleBuilder, Slice } from '@hcomm/plugin-api';
import { memo } from '../../common/memo.js';
import { nhr } from '../template/bruck.js';
import { deal } from '../template/group.js';
import { mesh } from '../template/mesh.js';
import { pairwise } from '../template/pairwise.js';
import { together } from '../template/together.js';
import type { Topology } from '../topo/topology.js';
import type { Algorithm, AlgorithmArgs } from './algorithm.js';
import { halvesOf, onInputs } from './layered.js';
import { LACKS_LINKS, type LayerPatterns, refuseOneHost, withinHost } from './schemes.js';
import { unwidened } from './widening.js';

/**
 * AHC, the AllReduce for hosts of unequal size. Each host reduces the vector and scatters it over
 * its ranks. The vector is cut at every host's boundaries, so each interval has one owner per
 * host. Those owners AllReduce it, and then each host gathers the vector again.
 */
export function asymmetric([inHost, acrossHosts = nhr]: LayerPatterns = []): Algorithm {
  function run(schedule: ScheduleBuilder, args: AlgorithmArgs, [vector]: readonly Block[]): void {
    const { group: host, pattern } = withinHost(args);
    const { members } = host;
    const local = inHost ?? pattern;
    const hostIndex = args.topology.hostIndices[args.rank];

    const { owners } = intervalsOf(args.topology);
    const blocks = members.map((): Slice[] => []);
    const allReduces: (() => void)[] = [];
    deal(vector, owners.length).forEach((interval, index) => {
      const owner = owners[index][hostIndex];
      blocks[members.indexOf(owner)].push(...interval);
      if (owner !== args.rank) return;
      const hop = { pattern: acrossHosts, group: { members: owners[index], self: hostIndex } };
      const { reduceScatter, allGather } = halvesOf(schedule, [hop], interval, args);
      allReduces.push(() => [...reduceScatter, ...allGather].forEach((stage) => stage()));
    });

    if (members.length > 1) onInputs(local).reduceScatter(schedule, host, blocks);
    together(schedule, allReduces);
    if (members.length > 1) unwidened(schedule, () => local.allGather(schedule, host, blocks));
  }

  return {
    name: 'AHC',
    refuses: (topology) =>
      refuseOneHost(topology) ??
      ([inHost, acrossHosts].includes(mesh) && !topology.fullMesh ? LACKS_LINKS : undefined),
    cuts: ({ topology }) => intervalsOf(topology).cuts,
    windowed: true,
    scratch: ({ size }) => ([inHost, acrossHosts].includes(pairwise) ? size + 1 : 0),
    run,
  };
}

interface Intervals {
  /** For each interval, the rank of each host that owns it. */
  readonly owners: readonly (readonly number[])[];
  /** The fractions of the vector at which pieces end. Each interval has one piece per host. */
  readonly cuts: readonly number[];
}

const knownIntervals = new WeakMap<Topology, Intervals>();

const intervalsOf = (topology: Topology): Intervals =>
  memo(knownIntervals, topology, () => findIntervals(topology));

function findIntervals({ hosts }: Topology): Intervals {
  const shareEnds = hosts.flatMap(({ ranks }) => ranks.map((_, i) => (i + 1) / ranks.length));
  const ends = [...new Set(shareEnds)].sort((a, b) => a - b);
  const spans = ends.map((end, i) => ({ start: ends[i - 1] ?? 0, end }));
  return {
    owners: spans.map(({ start, end }) =>
      hosts.map(({ ranks }) => ranks[Math.floor((ranks.length * (start + end)) / 2)]),
    ),
    cuts: spans.flatMap(({ start, end }) =>
      hosts.map((_, host) => start + ((end - start) * (host + 1)) / hosts.length),
    ),
  };
}
