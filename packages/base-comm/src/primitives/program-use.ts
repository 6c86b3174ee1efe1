import { type Block, ELEMENT_BYTES, type Program, SCRATCH, type Task } from '@hcomm/plugin-api';
import type { ChannelHandle } from '../common/channel-handle.js';
import { checkProgram, invalidProgram } from './program-rules.js';

/** What a program needs from a launch. */
export interface ProgramUse {
  /** Peers of two-sided tasks, and of one-sided ones. */
  readonly messagePeers: Set<number>;
  readonly accessPeers: Set<number>;
  /** Per buffer: its least size, and whether it is written. */
  readonly bytes: number[];
  readonly written: boolean[];
  /** It has tasks that only the background thread may run. */
  signals: boolean;
}

/** Throws if the program is invalid, or names more arrays than `buffers`. */
export function useOf(program: Program, buffers = 2): ProgramUse {
  checkProgram(program);
  const use: ProgramUse = {
    messagePeers: new Set(),
    accessPeers: new Set(),
    bytes: new Array<number>(buffers).fill(0),
    written: new Array<boolean>(buffers).fill(false),
    signals: false,
  };
  const elementBytes = ELEMENT_BYTES[program.dtype];
  const touch = (block: Block, writes: boolean): void => {
    for (const { buffer, offset, count } of block) {
      if (buffer === SCRATCH) continue;
      if (use.bytes[buffer] === undefined) throw invalidProgram(`there is no buffer ${buffer}`);
      if (count === 0) continue;
      use.bytes[buffer] = Math.max(use.bytes[buffer], (offset + count) * elementBytes);
      use.written[buffer] ||= writes;
    }
  };
  const visit = (task: Task): void => {
    if (task.kind === 'send') {
      use.messagePeers.add(task.peer);
      touch(task.source, false);
    } else if (task.kind === 'fold') {
      touch(task.target, true);
      for (const operand of task.operands) {
        if (typeof operand === 'number') use.messagePeers.add(operand);
        else touch(operand, false);
      }
    } else {
      use.signals = true;
      if ('peer' in task) use.accessPeers.add(task.peer);
      if ('local' in task) touch([task.local], task.kind === 'read');
    }
  };
  for (const step of program.steps) step.forEach(visit);
  return use;
}

/** The Thread that each channel's messages go through. */
const messageOwners = new WeakMap<ChannelHandle, object>();

/** Finds the channel of each peer, and checks that `thread` may use it as the program does. */
export function bindChannels(
  use: ProgramUse,
  thread: object,
  channelOf: (peer: number) => ChannelHandle,
): Map<number, ChannelHandle> {
  const channels = new Map<number, ChannelHandle>();
  for (const peer of use.messagePeers) {
    const channel = channelOf(peer);
    if ((messageOwners.get(channel) ?? thread) !== thread) {
      throw invalidProgram(`another Thread sends or receives on the channel to peer ${peer}`);
    }
    channels.set(peer, channel);
  }
  for (const peer of use.accessPeers) {
    const channel = channels.get(peer) ?? channelOf(peer);
    if (channel.access === undefined) {
      throw invalidProgram(`the channel to peer ${peer} is not one-sided`);
    }
    channels.set(peer, channel);
  }
  if (channels.size > 1 && new Set(channels.values()).size < channels.size) {
    throw invalidProgram('two of its peers have the same channel');
  }
  for (const peer of use.messagePeers) messageOwners.set(channels.get(peer)!, thread);
  return channels;
}
