import type { Fabric, TopoInstance, TopoType } from '@hcomm/plugin-api';
import { append, type Layer, type NetInstance, type Wiring } from './model.js';

/** A net instance and what follows from it. */
export interface IndexedInstance {
  readonly ranks: readonly number[];
  readonly type: TopoType | 'CUSTOM';
  fabrics?: readonly Fabric[];
}

/** One layer, with each rank's place in it found in constant time. */
export class LayerIndex {
  readonly id: number;
  readonly wiring: Wiring;
  readonly instances: readonly (readonly number[])[];
  readonly sizes: readonly number[];
  readonly instanceOf: (IndexedInstance | undefined)[];
  readonly toposOf: (readonly TopoInstance[] | undefined)[];

  constructor(size: number, { id, instances, wiring }: Layer) {
    this.id = id;
    this.wiring = wiring;
    this.instances = Object.freeze(instances.map(({ ranks }) => Object.freeze(ranks)));
    this.sizes = Object.freeze(instances.map(({ ranks }) => ranks.length));
    this.instanceOf = Array<undefined>(size).fill(undefined);
    this.toposOf = Array<undefined>(size).fill(undefined);
    for (const instance of instances) this.#add(instance);
  }

  fabrics(instance: IndexedInstance): readonly Fabric[] {
    if (instance.fabrics) return instance.fabrics;
    const planes = new Map<string, number[]>();
    for (const rank of instance.ranks) {
      for (const { near } of this.wiring.uplinks(rank)) {
        if (planes.get(near.plane)?.at(-1) !== rank) append(planes, near.plane, rank);
      }
    }
    instance.fabrics = Object.freeze(
      [...planes].map(([plane, ranks]): Fabric =>
        Object.freeze({
          kind: 'fabric',
          layer: this.id,
          plane,
          ranks: Object.freeze(ranks),
        }),
      ),
    );
    return instance.fabrics;
  }

  #add({ ranks, topos }: NetInstance): void {
    let freeId = 0;
    for (const topo of topos) {
      if (topo.ranks.length < 2) continue;
      freeId = Math.max(freeId, topo.id + 1);
      Object.freeze(topo.ranks);
      // Most ranks are in one topo instance, and share this list.
      const only = Object.freeze([Object.freeze(topo)]);
      for (const rank of topo.ranks) {
        const earlier = this.toposOf[rank];
        this.toposOf[rank] = earlier ? Object.freeze([...earlier, topo]) : only;
      }
    }
    for (const rank of ranks) this.toposOf[rank] ??= loneRank(freeId++, rank);
    const spanning = this.toposOf[ranks[0]]?.find((topo) => topo.ranks.length === ranks.length);
    const instance: IndexedInstance = { ranks, type: spanning?.type ?? 'CUSTOM' };
    for (const rank of ranks) this.instanceOf[rank] = instance;
  }
}

function loneRank(id: number, rank: number): readonly TopoInstance[] {
  return Object.freeze([Object.freeze({ id, type: '1D_MESH', ranks: Object.freeze([rank]) })]);
}
