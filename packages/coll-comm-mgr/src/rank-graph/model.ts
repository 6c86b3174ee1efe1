import type { GraphEndpoint, Protocol, TopoInstance } from '@hcomm/plugin-api';

/** An address and the ports under it. With a rank and a protocol it makes an endpoint. */
export type Interface = Omit<GraphEndpoint, 'rank' | 'protocol'>;

/** A direct edge, seen from one of its ends. */
export interface Cable {
  readonly protocols: readonly Protocol[];
  /** Worked out on demand: listing edges does not need them. */
  ends(): readonly [near: readonly Interface[], far: readonly Interface[]];
}

/** An edge from a rank to the fabric of its interface's plane. */
export interface Uplink {
  readonly protocols: readonly Protocol[];
  readonly near: Interface;
}

/** The edges of one layer, as rules: a mesh has too many to store. */
export interface Wiring {
  /** Asked only about two different ranks of one net instance. Only layer 0 has any. */
  cables(from: number, to: number): readonly Cable[];
  uplinks(rank: number): readonly Uplink[];
}

export interface NetInstance {
  /** Ascending. */
  readonly ranks: readonly number[];
  /** A rank that shares none with another counts as a 1D mesh of one. */
  readonly topos: readonly TopoInstance[];
}

export interface Layer {
  readonly id: number;
  /** Ordered by lowest rank. */
  readonly instances: readonly NetInstance[];
  readonly wiring: Wiring;
}

/** Groups `items` by key, keeping the order of first appearance. Items with no key are left out. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | undefined,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return groups;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The ranks below `size` that share a key, ascending, with groups ordered by lowest rank. */
export function groupRanks(size: number, keyOf: (rank: number) => unknown): number[][] {
  return [...groupBy(Array<undefined>(size).keys(), keyOf).values()];
}
