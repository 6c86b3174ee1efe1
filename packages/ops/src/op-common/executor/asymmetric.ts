import type { Block, ScheduleBuilder } from '@hcomm/plugin-api';
import { nhr } from '../template/bruck.js';
import { deal, join } from '../template/group.js';
import { mesh } from '../template/mesh.js';
import { pairwise } from '../template/pairwise.js';
import { together } from '../template/together.js';
import type { Topology } from '../topo/topology.js';
import type { Algorithm, Job } from './algorithm.js';
import { halvesOf } from './layered.js';
import { LACKS_LINKS, type LayerPatterns, patternFor, refuseOneHost } from './routes.js';

/**
 * AHC, the AllReduce for hosts of unequal size. Each host reduces the vector and scatters it over
 * its ranks. The vector is cut at every host's boundaries, so each interval has one owner per
 * host. Those owners AllReduce it, and then each host gathers the vector again.
 */
export function asymmetric([inHost, acrossHosts = nhr]: LayerPatterns = []): Algorithm {
  function run(schedule: ScheduleBuilder, job: Job, [vector]: readonly Block[]): void {
    const { hosts, hostIndices } = job.topology;
    const hostIndex = hostIndices[job.rank];
    const { ranks: members, wiring } = hosts[hostIndex];
    const host = { members, self: members.indexOf(job.rank) };
    const local =
      inHost ?? patternFor({ layer: 0, size: members.length, meshed: wiring === 'mesh' });

    const bounds = boundsOf(job.topology);
    const intervals = deal(vector, bounds.length - 1).map((block, index) => ({
      block,
      ownerAmong: (n: number) => Math.floor((n * (bounds[index] + bounds[index + 1])) / 2),
    }));
    const ownedBy = (member: number): typeof intervals =>
      intervals.filter(({ ownerAmong }) => ownerAmong(members.length) === member);
    const blocks = members.map((_, member) => join(ownedBy(member).map(({ block }) => block)));

    const allReduces = ownedBy(host.self).map(({ block, ownerAmong }) => () => {
      const owners = hosts.map(({ ranks }) => ranks[ownerAmong(ranks.length)]);
      const hop = { pattern: acrossHosts, group: { members: owners, self: hostIndex } };
      const { reduceScatter, allGather } = halvesOf(schedule, [hop], block, job.divisor);
      for (const stage of [...reduceScatter, ...allGather]) stage();
    });

    if (members.length > 1) local.reduceScatter(schedule, host, blocks);
    together(schedule, allReduces);
    if (members.length > 1) local.allGather(schedule, host, blocks);
  }

  return {
    name: 'AHC',
    refuses: (topology) =>
      refuseOneHost(topology) ??
      ([inHost, acrossHosts].includes(mesh) && !topology.fullMesh ? LACKS_LINKS : undefined),
    cuts: ({ topology }) => cutsOf(topology),
    windowed: true,
    scratch: ({ size }) => ([inHost, acrossHosts].includes(pairwise) ? size + 1 : 0),
    run,
  };
}

const knownBounds = new WeakMap<Topology, readonly number[]>();

/** The fractions of the vector, from 0 to 1, at which some host's shares meet. */
function boundsOf(topology: Topology): readonly number[] {
  let bounds = knownBounds.get(topology);
  if (!bounds) {
    const ends = topology.hosts.flatMap(({ ranks }) => ranks.map((_, i) => (i + 1) / ranks.length));
    knownBounds.set(topology, (bounds = [0, ...new Set(ends)].sort((a, b) => a - b)));
  }
  return bounds;
}

/** Each interval has one piece per host. */
function cutsOf(topology: Topology): number[] {
  const bounds = boundsOf(topology);
  const hosts = topology.hosts.length;
  const cuts = [];
  for (let i = 1; i < bounds.length; i++) {
    const width = (bounds[i] - bounds[i - 1]) / hosts;
    for (let host = 1; host <= hosts; host++) cuts.push(bounds[i - 1] + host * width);
  }
  return cuts;
}
