// A channel is built from its Links in the rank graph, where their addresses are real.
import { setMaxListeners } from 'node:events';
import type { Dial, DialError, Log } from '@hcomm/base-comm/internal';
import type { RankGraph } from '@hcomm/plugin-api';
import { listeningAt, type Member, type Route } from '../common/member.js';
import type { Directory } from '../common/world.js';

/** Time for three SYNs. */
const PROBE_MS = 3500;

/** The IP addresses that a graph gives a rank for reaching other hosts. */
export function planeAddressesIn(graph: RankGraph, rank: number): string[] {
  return graph
    .layersOf(rank)
    .flatMap((layer) => (layer > 0 ? graph.endpoints(layer, rank) : []))
    .flatMap(({ addressType, address }) => (addressType.startsWith('IP') ? address : []));
}

export function foreignAddressWarning(
  graph: RankGraph,
  members: readonly Member[],
): string | undefined {
  for (const [rank, member] of members.entries()) {
    const foreign = planeAddressesIn(graph, rank).find((each) => !listeningAt(member, each));
    if (foreign === undefined) continue;
    return (
      `The rank table gives rank ${rank} the address ${foreign}, which its host does not have. ` +
      'No such address is dialled. Ranks with no other plane between them use the network on which they met.'
    );
  }
  return undefined;
}

/** Those of the innermost layer at which both ranks listen. */
export function linksTo(graph: RankGraph, directory: Directory, peer: number): Route[] {
  const { rank, localRanks, lostPlanes } = directory.spec;
  if (localRanks.includes(peer)) return [];
  const [own, other] = [rank, peer].map((each) => directory.member(each));
  for (const layer of graph.layersOf(rank)) {
    const routes = new Map<string, Route>();
    for (const { source, target } of graph.links(layer, rank, peer)) {
      const [near, far] = [source.address, target.address];
      if (routes.has(near) || !listeningAt(own, near) || !listeningAt(other, far)) continue;
      routes.set(near, {
        plane: /^\d+$/.test(source.plane) ? +source.plane : routes.size,
        near,
        far,
      });
    }
    if (routes.size > 0) return [...routes.values()].filter((r) => !lostPlanes.includes(r.plane));
  }
  return [];
}

/** Decides, once per peer, on which routes a communicator's channels run. */
export class LinkProbes {
  readonly #chosen = new Map<number, Promise<Dial[]>>();
  readonly #closing = new AbortController();
  #warned = false;

  constructor(
    private readonly directory: Directory,
    private readonly heartbeatTimeoutMs: number,
    private readonly log: Log,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  routesTo(peer: number, links: readonly Route[]): Promise<Dial[]> {
    if (!this.#chosen.has(peer)) this.#chosen.set(peer, this.#choose(peer, links));
    return this.#chosen.get(peer)!;
  }

  close(): void {
    this.#closing.abort();
  }

  async #choose(peer: number, links: readonly Route[]): Promise<Dial[]> {
    const { directory } = this;
    const connectMs = Math.max(this.heartbeatTimeoutMs / 2, PROBE_MS);
    const { dialler, spec } = directory;
    const worldRank = spec.worldRanks[peer];
    const control = directory.routesTo(peer);
    const [own, other] = [spec.rank, peer].map((each) => directory.member(each));
    const isPlane = ({ near, far }: Route): boolean =>
      own.addresses.includes(near) && other.addresses.includes(far);
    // Then the control links have tried these planes already, or have found a better way.
    const tried = links.length <= control.length && links.every(isPlane);
    const passed = await Promise.all(
      tried ? [] : links.map((link) => this.#probe(peer, link, isPlane(link))),
    );
    const usable = links.filter((_, i) => passed[i]);
    const port = 'data';
    return usable.length > 0
      ? usable.map(
          (link) => (signal) => dialler.dialRoute(worldRank, link, { port, signal, connectMs }),
        )
      : control.map(
          ({ plane }) =>
            (signal) =>
              directory.dial(peer, plane, { port, signal, connectMs }),
        );
  }

  /** Nobody promised that a `guessed` link works. */
  async #probe(peer: number, link: Route, guessed: boolean): Promise<boolean> {
    const { dialler, spec } = this.directory;
    const { signal } = this.#closing;
    try {
      const options = { port: 'control', signal, connectMs: PROBE_MS } as const;
      (await dialler.dialRoute(spec.worldRanks[peer], link, options)).close();
      return true;
    } catch (error) {
      const quiet = guessed || signal.aborted || this.#warned;
      this.#warned ||= !guessed;
      const message = `Plane ${link.plane} is not used from ${link.near} to rank ${peer}, which was not reached at ${(error as DialError).message}.`;
      this.log(quiet ? 'info' : 'warn', message);
      return false;
    }
  }
}
