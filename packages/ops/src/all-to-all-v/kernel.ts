// AlltoAllV's counts often change with every call, so it has a kernel that takes them as arguments.
// It must send the messages of its templates, since ranks may differ in their engine.
import type { DataType, Kernel, LocalAddress, Value, ValueList } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { others } from '../op-common/template/group.js';

type Layouts = Record<'sendCounts' | 'sendDispls' | 'recvCounts' | 'recvDispls', number>;

export type ExchangeKernel = Kernel<Layouts>;

/** What `flattenArguments` would give. The layouts have been checked, so that is not done again. */
export function argumentsOf({ send, recv }: Pick<Call, 'send' | 'recv'>): number[] {
  const size = send!.counts.length;
  const values = new Array<number>(4 * size);
  // `concat` and spreading take several times as long.
  for (let rank = 0; rank < size; rank++) {
    values[rank] = send!.counts[rank];
    values[size + rank] = send!.displs[rank];
    values[2 * size + rank] = recv!.counts[rank];
    values[3 * size + rank] = recv!.displs[rank];
  }
  return values;
}

/** The kernel of an algorithm, if it has one. */
export function exchangeKernel(
  algorithm: string,
  dtype: DataType,
  size: number,
  self: number,
): ExchangeKernel | undefined {
  if (algorithm !== 'Mesh' && algorithm !== 'Pairwise') return undefined;
  const peers = others({ members: [...Array(size).keys()], self });
  return {
    name: `allToAllV ${algorithm}`,
    dtype,
    parameters: { sendCounts: size, sendDispls: size, recvCounts: size, recvDispls: size },
    disjoint: true,
    record(k, { sendCounts, sendDispls, recvCounts, recvDispls }) {
      const outgoing = (rank: number): Span => spanOf(k.input, sendCounts, sendDispls, rank);
      const incoming = (rank: number): Span => spanOf(k.output, recvCounts, recvDispls, rank);
      const send = (to: number): void => k.send(to, ...outgoing(to));
      const recv = (from: number): void => k.recv(from, ...incoming(from));
      const keepOwn = (): void => k.localCopy(incoming(self)[0], ...outgoing(self));
      if (algorithm === 'Mesh') {
        return k.together(() => {
          peers.forEach(send);
          peers.toReversed().forEach(recv);
          keepOwn();
        });
      }
      keepOwn();
      for (const [hop, to] of peers.entries()) {
        k.together(() => {
          send(to);
          recv(peers.at(-1 - hop)!);
        });
      }
    },
  };
}

/** The kernel that runs a call with this algorithm on the CCU, and its arguments, if there is one. */
export function builtInKernelOf(
  call: Call,
  algorithm: string,
  size: number,
  rank: number,
): { kernel: Kernel; args: number[] } | undefined {
  const kernel = call.send && call.recv && exchangeKernel(algorithm, call.dtype, size, rank);
  return kernel && { kernel: kernel, args: argumentsOf(call) };
}

type Span = [at: LocalAddress, count: Value];

function spanOf(array: LocalAddress, counts: ValueList, displs: ValueList, rank: number): Span {
  const count = counts.at(rank);
  // An empty block may have any displacement.
  return [array.add(displs.at(rank).mul(count.min(1))), count];
}
