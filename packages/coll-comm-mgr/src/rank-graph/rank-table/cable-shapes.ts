import type { TopoInstance } from '@hcomm/plugin-api';

export type Shape = Omit<TopoInstance, 'id'>;

/** For each rank, those that it has a cable to. */
export type Neighbours = Map<number, Set<number>>;

/**
 * What the cables of one topo instance really make. Algorithms rely on every pair of a mesh having
 * a link, so a mesh that lacks some cables is a ring, or else several smaller meshes.
 */
export function shapesOf(neighbours: Neighbours, declared: '1D_MESH' | 'CLOS'): Shape[] {
  const ranks = [...neighbours.keys()].sort((a, b) => a - b);
  if (ranks.every((rank) => neighbours.get(rank)!.size === ranks.length - 1)) {
    return [{ type: declared, ranks }];
  }
  const ring = ringOrder(ranks, neighbours);
  if (ring) return [{ type: 'RING', ranks: ring }];
  return meshCover(ranks, neighbours).map((mesh) => ({ type: '1D_MESH', ranks: mesh }));
}

function ringOrder(ranks: readonly number[], neighbours: Neighbours): number[] | undefined {
  if (ranks.some((rank) => neighbours.get(rank)!.size !== 2)) return undefined;
  const ring = [ranks[0]];
  for (let next = Math.min(...neighbours.get(ranks[0])!); next !== ranks[0];) {
    const previous = ring.at(-1);
    ring.push(next);
    next = [...neighbours.get(next)!].find((rank) => rank !== previous)!;
  }
  return ring.length === ranks.length ? ring : undefined;
}

/** Fully cabled sets that together hold every cable. In a 2D mesh these are the rows and columns. */
function meshCover(ranks: readonly number[], neighbours: Neighbours): number[][] {
  const uncovered = new Map(ranks.map((rank) => [rank, new Set(neighbours.get(rank))]));
  const meshes: number[][] = [];
  for (const first of ranks) {
    const candidates = ranks.filter((rank) => neighbours.get(first)!.has(rank));
    for (const second of candidates) {
      if (!uncovered.get(first)!.has(second)) continue;
      const mesh = [first, second];
      for (const rank of candidates) {
        if (mesh.every((member) => neighbours.get(member)!.has(rank))) mesh.push(rank);
      }
      for (const a of mesh) for (const b of mesh) uncovered.get(a)!.delete(b);
      meshes.push(mesh.sort((a, b) => a - b));
    }
  }
  return meshes;
}
