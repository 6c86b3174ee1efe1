import { INPUT, OUTPUT, type Slice, slice } from '@hcomm/plugin-api';
import type { Call, Layout } from '../call.js';
import type { Region } from './pieces.js';

/** Rank `rank`'s block of an array: by `layout` in the V forms, and otherwise packed evenly. */
export function slotOf(
  buffer: number,
  call: Call,
  layout: Layout | undefined,
  rank: number,
): Slice {
  return layout
    ? slice(buffer, layout.displs[rank], layout.counts[rank])
    : slice(buffer, rank * call.count, call.count);
}

/** Where a call on one vector reads it. */
export function vectorInput({ inPlace, count }: Call): Slice {
  return slice(inPlace ? OUTPUT : INPUT, 0, count);
}

/** Where a gather reads this rank's block. */
export function gatherInput(call: Call, rank: number): Slice {
  const slot = slotOf(OUTPUT, call, call.recv, rank);
  return call.inPlace ? slot : slice(INPUT, 0, slot.count);
}

/** Where a scatter writes this rank's block. */
export function scatterOutput(call: Call, rank: number): Slice {
  const slot = slotOf(INPUT, call, call.send, rank);
  return call.inPlace ? slot : slice(OUTPUT, 0, slot.count);
}

export function perRank<Item>(size: number, itemOf: (rank: number) => Item): Item[] {
  const items = [];
  for (let rank = 0; rank < size; rank++) items.push(itemOf(rank));
  return items;
}

/** One region per rank, of which this rank provides its own and, if it `collects`, keeps all. */
export function gatherRegions(call: Call, size: number, rank: number, collects: boolean): Region[] {
  return perRank(size, (owner) => {
    const slot = slotOf(OUTPUT, call, call.recv, owner);
    const from = owner === rank ? gatherInput(call, rank) : undefined;
    return { count: slot.count, from, to: collects ? slot : undefined };
  });
}

/** One region per rank, of which this rank keeps its own and, if it `provides`, starts with all. */
export function scatterRegions(
  call: Call,
  size: number,
  rank: number,
  provides: boolean,
): Region[] {
  return perRank(size, (owner) => {
    const slot = slotOf(INPUT, call, call.send, owner);
    const to = owner === rank ? scatterOutput(call, rank) : undefined;
    return { count: slot.count, from: provides ? slot : undefined, to };
  });
}

/** The elements of all ranks' blocks together. */
export function totalCount(call: Call, size: number): number {
  const layout = call.send ?? call.recv;
  return layout ? layout.counts.reduce((sum, count) => sum + count, 0) : call.count * size;
}
