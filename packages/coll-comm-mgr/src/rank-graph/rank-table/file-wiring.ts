import type { Protocol, TopoInstance } from '@hcomm/plugin-api';
import { switchedGroups } from '../layers.js';
import {
  append,
  groupBy,
  type Cable,
  type Interface,
  type Layer,
  type NetInstance,
  type Uplink,
} from '../model.js';
import { shapesOf, type Neighbours, type Shape } from './cable-shapes.js';
import type { Address } from './rank-list.js';
import { byText } from './table.js';
import type { EdgeEnd, TopoEdge, Topology } from './topology-file.js';

/** The ranks of one layer of a 2.0 table. */
export interface LayerMembers {
  readonly id: number;
  readonly instances: readonly (readonly number[])[];
  readonly localIdOf: (rank: number) => number;
  readonly addressesOf: (rank: number) => readonly Address[];
}

/** How an address reaches a switch. It depends only on the local id and on the address's ports. */
interface Attachment {
  readonly protocols: readonly Protocol[];
  readonly position: Interface['position'];
  readonly ports: readonly string[];
  readonly topoIds: readonly number[];
}

const PCIE: readonly Protocol[] = Object.freeze(['PCIE']);

/** A topology file's edges, laid over the ranks of a table. Port labels tie each to its layers. */
export class FileWiring {
  /** The edges that some layer uses. */
  readonly used = new Set<TopoEdge>();
  /** By the lower local id. */
  readonly #cables: Map<number, TopoEdge[]>;
  readonly #toSwitch: Map<number, TopoEdge[]>;
  readonly #attachments = new Map<readonly string[], Attachment[][]>();

  constructor({ edges }: Topology) {
    this.#cables = groupBy(edges, ({ a, b }) => (b ? a.localId : undefined));
    this.#toSwitch = groupBy(edges, ({ a, b }) => (b ? undefined : a.localId));
  }

  layer(members: LayerMembers): Layer {
    let previous: NetInstance | undefined;
    const instances = members.instances.map((ranks) => {
      // A cluster is mostly copies of one machine.
      const model =
        previous && areWiredAlike(members, previous.ranks, ranks) ? previous : undefined;
      const topos = model ? copyTopos(model, ranks) : this.#topos(members, ranks);
      return (previous = { ranks, topos });
    });
    return {
      id: members.id,
      instances,
      wiring: {
        cables: (from, to) => (members.id === 0 ? this.#cablesBetween(members, from, to) : []),
        uplinks: (rank) => this.#uplinks(members, rank),
      },
    };
  }

  #cablesBetween({ localIdOf, addressesOf }: LayerMembers, from: number, to: number): Cable[] {
    const isForward = localIdOf(from) < localIdOf(to);
    const [low, high] = isForward ? [from, to] : [to, from];
    const cables: Cable[] = [];
    for (const edge of this.#cables.get(localIdOf(low)) ?? []) {
      if (edge.b!.localId !== localIdOf(high)) continue;
      const [a, b] = [addressesOf(low), addressesOf(high)];
      const isPcie = edge.protocols.includes('PCIE');
      if (!isPcie && !isNamed(a, edge.a) && !isNamed(b, edge.b!)) continue;
      // Of an edge's protocols, only PCIE does without an address.
      const isOnlyPcie = isPcie && !(isNamed(a, edge.a) && isNamed(b, edge.b!));
      const ends: Cable['ends'] = () => {
        const [atA, atB] = [interfacesAt(edge, edge.a, a), interfacesAt(edge, edge.b!, b)];
        return isForward ? [atA, atB] : [atB, atA];
      };
      cables.push({ protocols: isOnlyPcie ? PCIE : edge.protocols, ends });
    }
    return cables;
  }

  #uplinks({ localIdOf, addressesOf }: LayerMembers, rank: number, topoId?: number): Uplink[] {
    const uplinks: Uplink[] = [];
    for (const { addressType, address, plane, ports: labels } of addressesOf(rank)) {
      for (const { protocols, position, ports, topoIds } of this.#attach(localIdOf(rank), labels)) {
        if (topoId !== undefined && !topoIds.includes(topoId)) continue;
        uplinks.push({ protocols, near: { addressType, address, position, plane, ports } });
      }
    }
    return uplinks;
  }

  #attach(localId: number, labels: readonly string[]): Attachment[] {
    let byLocalId = this.#attachments.get(labels);
    if (!byLocalId) this.#attachments.set(labels, (byLocalId = []));
    if (byLocalId[localId]) return byLocalId[localId];
    const edges = this.#toSwitch.get(localId)?.filter(({ a }) => overlap(labels, a.ports)) ?? [];
    for (const edge of edges) this.used.add(edge);
    return (byLocalId[localId] = attachments(edges, labels));
  }

  #topos(members: LayerMembers, ranks: readonly number[]): TopoInstance[] {
    const shapes: [number, Shape][] = [
      ...(members.id === 0 ? this.#cabledShapes(members, ranks) : []),
      ...this.#switchedShapes(members, ranks),
    ].sort(([a], [b]) => a - b);
    // Where one id of the file makes several shapes, the first keeps it.
    let freeId = (shapes.at(-1)?.[0] ?? 0) + 1;
    return shapes.map(([id, shape], index) => ({
      id: id === shapes[index - 1]?.[0] ? freeId++ : id,
      ...shape,
    }));
  }

  #cabledShapes(
    { localIdOf, addressesOf }: LayerMembers,
    ranks: readonly number[],
  ): [number, Shape][] {
    const rankAt = new Map(ranks.map((rank) => [localIdOf(rank), rank]));
    const topos = new Map<number, { isClos: boolean; neighbours: Neighbours }>();
    for (const [localId, a] of rankAt) {
      for (const edge of this.#cables.get(localId) ?? []) {
        const b = rankAt.get(edge.b!.localId);
        if (b === undefined) continue;
        const ends = edge.protocols.includes('PCIE')
          ? 2
          : Number(isNamed(addressesOf(a), edge.a)) + Number(isNamed(addressesOf(b), edge.b!));
        if (ends > 0) this.used.add(edge);
        if (ends < 2) continue;
        const topo = topos.get(edge.topoId) ?? { isClos: true, neighbours: new Map() };
        topos.set(edge.topoId, topo);
        topo.isClos &&= edge.topoType === 'CLOS';
        join(topo.neighbours, a, b);
        join(topo.neighbours, b, a);
      }
    }
    return [...topos].flatMap(([id, { isClos, neighbours }]) =>
      shapesOf(neighbours, isClos ? 'CLOS' : '1D_MESH').map((shape): [number, Shape] => [
        id,
        shape,
      ]),
    );
  }

  #switchedShapes(members: LayerMembers, ranks: readonly number[]): [number, Shape][] {
    const topos = new Map<number, number[]>();
    for (const rank of ranks) {
      for (const { ports } of members.addressesOf(rank)) {
        for (const { topoIds } of this.#attach(members.localIdOf(rank), ports)) {
          for (const id of topoIds) if (topos.get(id)?.at(-1) !== rank) append(topos, id, rank);
        }
      }
    }
    return [...topos].flatMap(([id, attached]) =>
      switchedGroups(attached, (rank) => this.#uplinks(members, rank, id)).map(
        (group): [number, Shape] => [id, { type: 'CLOS', ranks: group }],
      ),
    );
  }
}

/** Equal port lists are the same object, because the table's reader shares them. */
function areWiredAlike(
  members: LayerMembers,
  ranks: readonly number[],
  others: readonly number[],
): boolean {
  const isAlike = (rank: number, index: number): boolean => {
    const [own, other] = [members.addressesOf(rank), members.addressesOf(others[index])];
    return (
      members.localIdOf(rank) === members.localIdOf(others[index]) &&
      own.length === other.length &&
      own.every(({ ports, plane }, i) => ports === other[i].ports && plane === other[i].plane)
    );
  };
  return ranks.length === others.length && ranks.every(isAlike);
}

function copyTopos(model: NetInstance, ranks: readonly number[]): TopoInstance[] {
  const twins = new Map(model.ranks.map((rank, index) => [rank, ranks[index]]));
  return model.topos.map((topo) => ({
    ...topo,
    ranks: topo.ranks.map((rank) => twins.get(rank)!),
  }));
}

function overlap(labels: readonly string[], others: readonly string[]): boolean {
  for (const label of labels) if (others.includes(label)) return true;
  return false;
}

function isNamed(addresses: readonly Address[], end: EdgeEnd): boolean {
  return addresses.some(({ ports }) => overlap(ports, end.ports));
}

function join(neighbours: Neighbours, from: number, to: number): void {
  neighbours.set(from, (neighbours.get(from) ?? new Set<number>()).add(to));
}

function interfacesAt(edge: TopoEdge, end: EdgeEnd, addresses: readonly Address[]): Interface[] {
  const { position, protocols } = edge;
  if (protocols.includes('PCIE') && !isNamed(addresses, end)) {
    return [{ addressType: 'NONE', address: '', position, plane: '0', ports: end.ports }];
  }
  return addresses
    .filter(({ ports }) => overlap(ports, end.ports))
    .map(({ addressType, address, plane, ports }) => ({
      addressType,
      address,
      position,
      plane,
      ports: ports.filter((label) => end.ports.includes(label)),
    }));
}

/** Edges that carry one protocol from one address add their ports up, as one wide edge would. */
function attachments(edges: readonly TopoEdge[], labels: readonly string[]): Attachment[] {
  const uses = edges.flatMap((edge) => edge.protocols.map((protocol) => ({ edge, protocol })));
  const perProtocol = [...groupBy(uses, (use) => `${use.edge.position} ${use.protocol}`)]
    .sort(([a], [b]) => byText(a, b))
    .map(([, same]) => ({
      protocol: same[0].protocol,
      position: same[0].edge.position,
      ports: labels.filter((label) => same.some(({ edge }) => edge.a.ports.includes(label))),
      topoIds: [...new Set(same.map(({ edge }) => edge.topoId))],
    }));
  const alike = groupBy(perProtocol, (one) =>
    JSON.stringify([one.position, one.ports, one.topoIds]),
  );
  return [...alike.values()].map((same) => ({
    protocols: Object.freeze(same.map(({ protocol }) => protocol)),
    position: same[0].position,
    ports: Object.freeze(same[0].ports),
    topoIds: same[0].topoIds,
  }));
}
