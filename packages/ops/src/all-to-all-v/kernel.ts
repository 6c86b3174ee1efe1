import type { Kernel, KernelBuilder, LocalAddress, ValueList } from '@hcomm/plugin-api';
import type { Span } from '../op-common/ccu/blocks.js';
import { type Group, others } from '../op-common/template/group.js';

export type ExchangeParameters = Readonly<
  Record<'sendCounts' | 'sendDispls' | 'recvCounts' | 'recvDispls', number>
>;

/** The three kinds of task of an exchange. Each reads its block's place and count from memory. */
interface Moves {
  send(to: number): void;
  recv(from: number): void;
  keepOwn(): void;
}

type Order = (k: KernelBuilder, group: Group, moves: Moves) => void;

const ORDERS: Readonly<Record<string, Order | undefined>> = {
  Mesh(k, group, moves) {
    k.together(() => {
      for (const to of others(group)) moves.send(to);
      for (const from of others(group).toReversed()) moves.recv(from);
      moves.keepOwn();
    });
  },

  Pairwise(k, group, moves) {
    const peers = others(group);
    moves.keepOwn();
    peers.forEach((to, hop) =>
      k.together(() => {
        moves.send(to);
        moves.recv(peers[peers.length - 1 - hop]);
      }),
    );
  },
};

/** The body of the AlltoAllV kernel for an algorithm, if it has one. `group` is all ranks. */
export function recordExchange(
  algorithm: string,
  group: Group,
): Kernel<ExchangeParameters>['record'] | undefined {
  const order = Object.hasOwn(ORDERS, algorithm) ? ORDERS[algorithm] : undefined;
  if (!order) return undefined;
  return (k, { sendCounts, sendDispls, recvCounts, recvDispls }) => {
    const outgoing = (rank: number): Span => spanOf(k.input, sendCounts, sendDispls, rank);
    const incoming = (rank: number): Span => spanOf(k.output, recvCounts, recvDispls, rank);
    order(k, group, {
      send(to) {
        const { at, count } = outgoing(to);
        k.send(to, at, count);
      },
      recv(from) {
        const { at, count } = incoming(from);
        k.recv(from, at, count);
      },
      keepOwn() {
        const { at, count } = outgoing(group.self);
        k.localCopy(incoming(group.self).at, at, count);
      },
    });
  };
}

function spanOf(array: LocalAddress, counts: ValueList, displs: ValueList, rank: number): Span {
  const count = counts.at(rank);
  // An empty block may have any displacement.
  return { at: array.add(displs.at(rank).mul(count.min(1))), count };
}
