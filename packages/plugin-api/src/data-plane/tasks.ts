import type { DataType } from '../common/data-types.js';
import type {
  AccessTask,
  Block,
  ChannelNotifyTask,
  FenceTask,
  FoldTask,
  Operand,
  SendTask,
  Slice,
  ThreadNotifyTask,
} from './program.js';

/** How many notifies a channel has. The Threads of a rank share as many. */
export const CHANNEL_NOTIFIES = 64;

/** One slice, or several in order. */
export type Elements = Slice | Block;

const blockOf = (elements: Elements): Block => ('buffer' in elements ? [elements] : elements);

/** `count` elements of a buffer, from `offset` on. */
export function slice(buffer: number, offset: number, count: number): Slice {
  return { buffer, offset, count };
}

/** Sends `source` as one message. */
export function send(peer: number, source: Elements): SendTask {
  const block = blockOf(source);
  return { kind: 'send', peer, source: block, wire: block[0]?.dtype, lag: 0 };
}

/** Reduces peers' messages and local elements into `target`, in the order given. */
export function fold(
  target: Elements,
  operands: readonly (number | Elements)[],
  divisor = 1,
): FoldTask {
  return {
    kind: 'fold',
    target: blockOf(target),
    operands: operands.map((each): Operand => (typeof each === 'number' ? each : blockOf(each))),
    wire: undefined,
    divisor,
    lag: 0,
  };
}

/** Receives the peer's next message into `target`. `wire` is its type, by default the program's. */
export function recv(peer: number, target: Elements, wire?: DataType): FoldTask {
  return { kind: 'fold', target: blockOf(target), operands: [peer], wire, divisor: 1, lag: 0 };
}

/** `target = own op message`. */
export function recvReduce(peer: number, target: Elements, own: Elements = target): FoldTask {
  return fold(target, [own, peer]);
}

/** `target = source`, converted if their types differ. */
export function localCopy(target: Elements, source: Elements): FoldTask {
  return fold(target, [source]);
}

/** `target = target op source`. */
export function localReduce(target: Elements, source: Elements): FoldTask {
  return fold(target, [target, source]);
}

/** Copies `local` into the peer's `remote`. */
export function write(peer: number, remote: Slice, local: Slice): AccessTask {
  return { kind: 'write', peer, local, remote, reduce: false };
}

/** `remote = remote op local`. */
export function writeReduce(peer: number, remote: Slice, local: Slice): AccessTask {
  return { kind: 'write', peer, local, remote, reduce: true };
}

/** Copies the peer's `remote` into `local`. */
export function read(peer: number, local: Slice, remote: Slice): AccessTask {
  return { kind: 'read', peer, local, remote, reduce: false };
}

/** `local = local op remote`. */
export function readReduce(peer: number, local: Slice, remote: Slice): AccessTask {
  return { kind: 'read', peer, local, remote, reduce: true };
}

/** Waits until the peer has applied every earlier write. */
export function fence(peer: number): FenceTask {
  return { kind: 'fence', peer };
}

/** Signals the peer, after the accesses before it. */
export function channelNotifyRecord(peer: number, notify = 0): ChannelNotifyTask {
  return { kind: 'channelNotifyRecord', peer, notify };
}

/** Waits for one of the peer's records, and takes it. */
export function channelNotifyWait(peer: number, notify = 0): ChannelNotifyTask {
  return { kind: 'channelNotifyWait', peer, notify };
}

/** Signals this rank's Threads. */
export function threadNotifyRecord(notify: number): ThreadNotifyTask {
  return { kind: 'threadNotifyRecord', notify };
}

/** Waits for one record of any of this rank's Threads, and takes it. */
export function threadNotifyWait(notify: number): ThreadNotifyTask {
  return { kind: 'threadNotifyWait', notify };
}
