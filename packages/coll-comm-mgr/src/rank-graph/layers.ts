import { familyOf } from '@hcomm/base-comm/internal';
import type { Protocol, TopoInstance } from '@hcomm/plugin-api';
import { append, type Cable, type Interface, type Layer, type Uplink } from './model.js';

/** How the ranks of a host are cabled. A 2D mesh is filled row by row. */
export type HostWiring = 'full-mesh' | 'ring' | { readonly rows: number; readonly columns: number };

/** The ports of a mesh. Port `n` of a rank leads to its `n`-th fellow on the host. */
export interface MeshPorts {
  readonly protocol: Protocol;
  at(rank: number, port: number): Interface;
}

/** An interface with one port. An empty `ip` stands for an unknown address. */
export function ipInterface(ip: string, plane: number, position: Interface['position']): Interface {
  const addressType = ip === '' ? 'NONE' : familyOf(ip) === 'ipv6' ? 'IPV6' : 'IPV4';
  return { addressType, address: ip, position, plane: String(plane), ports: [`1/${plane}`] };
}

/** Layer 0, with direct cables inside each host. */
export function meshLayer(
  hosts: readonly (readonly number[])[],
  port: MeshPorts,
  shape: HostWiring = 'full-mesh',
): Layer {
  const protocols = Object.freeze([port.protocol]);
  const seats = new Map<number, { index: number; of: number }>();
  for (const ranks of hosts) {
    ranks.forEach((rank, index) => seats.set(rank, { index, of: ranks.length }));
  }
  return {
    id: 0,
    instances: hosts.map((ranks) => ({ ranks, topos: meshTopos(ranks, shape) })),
    wiring: {
      uplinks: () => [],
      cables(from, to) {
        const { index: a, of } = seats.get(from)!;
        const { index: b } = seats.get(to)!;
        if (!areCabled(shape, a, b, of)) return [];
        const ends: Cable['ends'] = () => [
          [port.at(from, b > a ? b - 1 : b)],
          [port.at(to, a > b ? a - 1 : a)],
        ];
        return [{ protocols, ends }];
      },
    },
  };
}

function areCabled(shape: HostWiring, a: number, b: number, count: number): boolean {
  if (shape === 'full-mesh') return true;
  if (shape === 'ring') return (a + 1) % count === b || (b + 1) % count === a;
  const { columns } = shape;
  return a % columns === b % columns || Math.floor(a / columns) === Math.floor(b / columns);
}

function meshTopos(ranks: readonly number[], shape: HostWiring): TopoInstance[] {
  if (shape === 'full-mesh') return [{ id: 0, type: 'FULL_MESH', ranks }];
  if (shape === 'ring') return [{ id: 0, type: 'RING', ranks }];
  const lines = new Map<number, number[]>();
  ranks.forEach((rank, index) => append(lines, Math.floor(index / shape.columns), rank));
  ranks.forEach((rank, index) => append(lines, shape.rows + (index % shape.columns), rank));
  return [...lines].map(([id, line]) => ({ id, type: '1D_MESH', ranks: line }));
}

/** A switched layer: each group has one fabric per plane. */
export function closLayer(
  id: number,
  groups: readonly (readonly number[])[],
  uplinks: (rank: number) => readonly Uplink[],
): Layer {
  return {
    id,
    instances: groups.map((ranks) => ({
      ranks,
      topos: switchedGroups(ranks, uplinks).map((members, topoId) => ({
        id: topoId,
        type: 'CLOS',
        ranks: members,
      })),
    })),
    wiring: { cables: () => [], uplinks },
  };
}

/**
 * Sets of `ranks` in which every pair has a link through a fabric. Normally that is all of them;
 * ranks that differ in plane, protocol or number of ports fall into several sets.
 */
export function switchedGroups(
  ranks: readonly number[],
  uplinks: (rank: number) => readonly Uplink[],
): (readonly number[])[] {
  const reach = new Map<string, number[]>();
  for (const rank of ranks) {
    for (const { protocols, near } of uplinks(rank)) {
      for (const protocol of protocols) {
        const key = `${protocol} ${near.ports.length} ${near.plane}`;
        if (reach.get(key)?.at(-1) !== rank) append(reach, key, rank);
      }
    }
  }
  const groups = [...reach.values()];
  if (groups.some((group) => group.length === ranks.length)) return [ranks];
  const shared = groups.filter((group) => group.length > 1);
  return [...new Map(shared.map((group) => [group.join(), group])).values()];
}
