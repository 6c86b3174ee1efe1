import { OUTPUT, reductionOf, slice } from '@hcomm/plugin-api';
import { vectorInput } from '../op-common/executor/regions.js';
import { KiB, smallHost } from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { chain, mesh, pairwise, recursiveDoubling } from './algorithms.js';

/** What the last rank of a mesh may receive, from all its peers together. */
const MESH_MAX_BYTES = 64 * KiB;
/** Per rank: a chain needs several windows for each of its links to fill up. */
const CHAIN_MIN_BYTES = 32 * KiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Mesh', when: (c) => smallHost(c) && c.bytes * (c.size - 1) <= MESH_MAX_BYTES,
    why: 'latency dominates: one step' },
  { use: 'Ring', when: (c) => c.size <= 3 || c.bytes >= CHAIN_MIN_BYTES * c.size,
    why: 'bandwidth dominates: one vector enters and leaves each rank' },
  { use: 'RecursiveDoubling',
    why: 'latency dominates: log2(ranks) steps' },
  { use: 'Pairwise',
    why: 'strict order: one reduction on each rank' },
];

/** Rank r ends with the reduction of the first `termsOf(r)` ranks. Without any, it writes nothing. */
function scanOf(termsOf: (rank: number) => number): Operator {
  return {
    algorithms: [mesh, pairwise, recursiveDoubling, chain],
    rules,
    sharedCount: ({ count }) => count,
    regions(call, _size, rank) {
      const to = termsOf(rank) > 0 ? slice(OUTPUT, 0, call.count) : undefined;
      return [{ count: call.count, from: vectorInput(call), to }];
    },
    result(call, _size, rank) {
      const output = reductionOf(slice(OUTPUT, 0, call.count), termsOf(rank), 0, call.op);
      return { inputs: [vectorInput(call)], outputs: termsOf(rank) > 0 ? [output] : [] };
    },
  };
}

export const scanPlanning = scanOf((rank) => rank + 1);

/** No task makes a constant, so rank 0 gets the op's identity from the operator's entry. */
export const exscanPlanning = scanOf((rank) => rank);
