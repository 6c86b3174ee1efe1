// The Mesh and Ring templates, in the kernel language.
import type { KernelBuilder, LocalAddress } from '@hcomm/plugin-api';
import { type Group, others } from '../template/group.js';
import { seatIn } from '../template/ring.js';
import type { Span } from './blocks.js';

/** Reduces member i's `inputs[self]` into `result`, and sends the other members theirs. */
export function reduceScatterMesh(
  k: KernelBuilder,
  group: Group,
  inputs: readonly Span[],
  result: LocalAddress,
  divisor: number,
): void {
  const { members, self } = group;
  const contributions = members.map((member, i) => (i === self ? inputs[self].at : member));
  k.together(() => {
    for (const i of others(group)) k.send(members[i], inputs[i].at, inputs[i].count);
    k.fold(result, contributions, inputs[self].count, divisor);
  });
}

/** Spreads `own` and fills the other members' `outputs`. */
export function allGatherMesh(
  k: KernelBuilder,
  group: Group,
  own: LocalAddress,
  outputs: readonly Span[],
): void {
  const { members, self } = group;
  const peers = others(group);
  k.together(() => {
    for (const i of peers) k.send(members[i], own, outputs[self].count);
    for (const i of peers.toReversed()) k.recv(members[i], outputs[i].at, outputs[i].count);
  });
}

/** `sumOf` gives the place for each block's partial sum. The last is this member's own block. */
export function reduceScatterRing(
  k: KernelBuilder,
  group: Group,
  inputs: readonly Span[],
  sumOf: (block: number) => LocalAddress,
  divisor: number,
): void {
  const { n, next, prev, behind } = seatIn(group);
  let outgoing = inputs[behind(1)];
  for (let hop = 1; hop < n; hop++) {
    const { at, count } = inputs[behind(hop + 1)];
    const sum = sumOf(behind(hop + 1));
    k.together(() => {
      k.send(next, outgoing.at, outgoing.count);
      k.fold(sum, [at, prev], count, hop === n - 1 ? divisor : 1);
    });
    outgoing = { at: sum, count };
  }
}

/** Passes on this member's own block of `outputs`, and then what it has just received. */
export function allGatherRing(k: KernelBuilder, group: Group, outputs: readonly Span[]): void {
  const { n, next, prev, behind } = seatIn(group);
  for (let hop = 1; hop < n; hop++) {
    const [outgoing, incoming] = [outputs[behind(hop - 1)], outputs[behind(hop)]];
    k.together(() => {
      k.send(next, outgoing.at, outgoing.count);
      k.recv(prev, incoming.at, incoming.count);
    });
  }
}
