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

/** Notifies per channel. */
export const CHANNEL_NOTIFIES = 64;

type Elements = Slice | Block;

const blockOf = (elements: Elements): Block => ('buffer' in elements ? [elements] : elements);

export function slice(buffer: number, offset: number, count: number): Slice {
  return { buffer, offset, count };
}

export function send(peer: number, source: Elements): SendTask {
  return { kind: 'send', peer, source: blockOf(source), lag: 0 };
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
    divisor,
    lag: 0,
  };
}

export function recv(peer: number, target: Elements): FoldTask {
  return fold(target, [peer]);
}

/** `target = own op message`. */
export function recvReduce(peer: number, target: Elements, own: Elements = target): FoldTask {
  return fold(target, [own, peer]);
}

export function localCopy(target: Elements, source: Elements): FoldTask {
  return fold(target, [source]);
}

/** `target = target op source`. */
export function localReduce(target: Elements, source: Elements): FoldTask {
  return fold(target, [target, source]);
}

export function write(peer: number, remote: Slice, local: Slice): AccessTask {
  return { kind: 'write', peer, local, remote, reduce: false };
}

export function writeReduce(peer: number, remote: Slice, local: Slice): AccessTask {
  return { kind: 'write', peer, local, remote, reduce: true };
}

export function read(peer: number, local: Slice, remote: Slice): AccessTask {
  return { kind: 'read', peer, local, remote, reduce: false };
}

export function readReduce(peer: number, local: Slice, remote: Slice): AccessTask {
  return { kind: 'read', peer, local, remote, reduce: true };
}

export function fence(peer: number): FenceTask {
  return { kind: 'fence', peer };
}

export function channelNotifyRecord(peer: number, notify = 0): ChannelNotifyTask {
  return { kind: 'channelNotifyRecord', peer, notify };
}

export function channelNotifyWait(peer: number, notify = 0): ChannelNotifyTask {
  return { kind: 'channelNotifyWait', peer, notify };
}

export function threadNotifyRecord(notify: number): ThreadNotifyTask {
  return { kind: 'threadNotifyRecord', notify };
}

export function threadNotifyWait(notify: number): ThreadNotifyTask {
  return { kind: 'threadNotifyWait', notify };
}
