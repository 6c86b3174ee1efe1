import type { TopoInstance } from '@hcomm/plugin-api';
import type { LayerIndex } from './layer-index.js';
import { append, groupRanks, type Layer, type NetInstance } from './model.js';

/** What remains of a layer for some of its ranks. `oldRanks[r]` is the rank that becomes `r`. */
export function sublayer(layer: LayerIndex, oldRanks: readonly number[]): Layer {
  const { id, wiring, instanceOf } = layer;
  return {
    id,
    instances: groupRanks(oldRanks.length, (rank) => instanceOf[oldRanks[rank]]).map((ranks) =>
      subinstance(layer, oldRanks, ranks),
    ),
    wiring: {
      cables: (from, to) => wiring.cables(oldRanks[from], oldRanks[to]),
      uplinks: (rank) => wiring.uplinks(oldRanks[rank]),
    },
  };
}

function subinstance(layer: LayerIndex, oldRanks: readonly number[], ranks: number[]): NetInstance {
  const survivors = new Map<TopoInstance, number[]>();
  let freeId = 0;
  for (const rank of ranks) {
    for (const topo of layer.toposOf[oldRanks[rank]] ?? []) {
      append(survivors, topo, rank);
      freeId = Math.max(freeId, topo.id + 1);
    }
  }

  const topos: TopoInstance[] = [];
  for (const [topo, members] of survivors) {
    if (topo.type !== 'RING') {
      topos.push({ ...topo, ranks: members });
      continue;
    }
    const newRank = new Map(members.map((rank) => [oldRanks[rank], rank]));
    const ring = topo.ranks.map((rank) => newRank.get(rank));
    if (ring.every((rank) => rank !== undefined)) {
      const start = ring.indexOf(members[0]);
      topos.push({ ...topo, ranks: [...ring.slice(start), ...ring.slice(0, start)] });
      continue;
    }
    // A broken ring is no ring: each cable that is left is a mesh of two.
    ring.forEach((a, index) => {
      const b = ring[(index + 1) % ring.length];
      if (a === undefined || b === undefined) return;
      topos.push({ id: freeId++, type: '1D_MESH', ranks: a < b ? [a, b] : [b, a] });
    });
  }
  return { ranks, topos };
}
