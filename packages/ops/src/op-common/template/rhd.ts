import { type Block, fold, recv, recvReduce, type ScheduleBuilder, send } from '@hcomm/plugin-api';
import { type Group, join, type Pattern } from './group.js';

/**
 * Recursive halving and doubling: each half takes log2 n steps, and two more unless n is a power
 * of two. A member then either has a seat in the hypercube or is the guest of the one before it.
 */
export const rhd: Pattern = {
  name: 'RHD',
  reduceScatter: reduceScatterHalving,
  allGather: allGatherDoubling,
};

function reduceScatterHalving(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { seats, seat, host, guest, rankAt, span } = hypercube(group);
  if (host !== undefined) {
    schedule.step(send(host, join(blocks))).step(recv(host, blocks[group.self]));
    return;
  }

  if (guest !== undefined) schedule.step(recvReduce(guest, join(blocks)));
  for (let width = seats / 2; width >= 1; width /= 2) {
    const partner = seat ^ width;
    schedule.step(
      send(rankAt(partner), span(blocks, partner, width)),
      recvReduce(rankAt(partner), span(blocks, seat, width)),
    );
  }
  if (guest !== undefined) schedule.step(send(guest, blocks[group.self + 1]));
}

function allGatherDoubling(
  schedule: ScheduleBuilder,
  group: Group,
  blocks: readonly Block[],
): void {
  const { seats, seat, host, guest, rankAt, span } = hypercube(group);
  const allBut = (member: number): Block => join(blocks.toSpliced(member, 1));
  if (host !== undefined) {
    schedule.step(send(host, blocks[group.self])).step(recv(host, allBut(group.self)));
    return;
  }

  if (guest !== undefined) schedule.step(recv(guest, blocks[group.self + 1]));
  for (let width = 1; width < seats; width *= 2) {
    const partner = seat ^ width;
    schedule.step(
      send(rankAt(partner), span(blocks, seat, width)),
      recv(rankAt(partner), span(blocks, partner, width)),
    );
  }
  if (guest !== undefined) schedule.step(send(guest, allBut(group.self + 1)));
}

/** AllReduce in half the steps of RHD, each of which exchanges the whole vector. */
export function allReduceRecursiveDoubling(
  schedule: ScheduleBuilder,
  group: Group,
  vector: Block,
  divisor: number,
): void {
  const { seats, seat, host, guest, rankAt } = hypercube(group);
  if (host !== undefined) {
    schedule.step(send(host, vector)).step(recv(host, vector));
    return;
  }

  if (guest !== undefined) schedule.step(recvReduce(guest, vector));
  for (let width = 1; width < seats; width *= 2) {
    const partner = rankAt(seat ^ width);
    // Both partners fold in the same order, so they get the same bits.
    const operands = seat & width ? [partner, vector] : [vector, partner];
    schedule.step(send(partner, vector), fold(vector, operands, 2 * width < seats ? 1 : divisor));
  }
  if (guest !== undefined) schedule.step(send(guest, vector));
}

interface Hypercube {
  readonly seats: number;
  readonly seat: number;
  /** The rank that stands in for this one. */
  readonly host?: number;
  /** The rank that this one stands in for. */
  readonly guest?: number;
  readonly rankAt: (seat: number) => number;
  /** The blocks of the aligned run of `width` seats around `seat`, their guests' included. */
  readonly span: (blocks: readonly Block[], seat: number, width: number) => Block;
}

function hypercube({ members, self }: Group): Hypercube {
  const seats = 2 ** (31 - Math.clz32(members.length));
  const guests = members.length - seats;
  const memberAt = (seat: number): number => seat + Math.min(seat, guests);
  const paired = self < 2 * guests;
  return {
    seats,
    seat: paired ? self >> 1 : self - guests,
    host: paired && self % 2 === 1 ? members[self - 1] : undefined,
    guest: paired && self % 2 === 0 ? members[self + 1] : undefined,
    rankAt: (seat) => members[memberAt(seat)],
    span(blocks, seat, width) {
      const first = seat - (seat % width);
      return join(blocks.slice(memberAt(first), memberAt(first + width)));
    },
  };
}
