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
  for (const step of program.steps) for (const task of step) noteTask(use, task, elementBytes);
  return use;
}

function noteTask(use: ProgramUse, task: Task, elementBytes: number): void {
  if (task.kind === 'send') {
    use.messagePeers.add(task.peer);
    noteBlock(use, task.source, elementBytes, false);
  } else if (task.kind === 'fold') {
    noteBlock(use, task.target, elementBytes, true);
    for (const operand of task.operands) {
      if (typeof operand === 'number') use.messagePeers.add(operand);
      else noteBlock(use, operand, elementBytes, false);
    }
  } else {
    use.signals = true;
    if ('peer' in task) use.accessPeers.add(task.peer);
    if ('local' in task) noteBlock(use, [task.local], elementBytes, task.kind === 'read');
  }
}

function noteBlock(use: ProgramUse, block: Block, elementBytes: number, writes: boolean): void {
  for (const { buffer, offset, count } of block) {
    if (buffer === SCRATCH) continue;
    if (use.bytes[buffer] === undefined) throw invalidProgram(`there is no buffer ${buffer}`);
    if (count === 0) continue;
    use.bytes[buffer] = Math.max(use.bytes[buffer], (offset + count) * elementBytes);
    use.written[buffer] ||= writes;
  }
}

interface Binding {
  /** The Thread that the channel's messages go through. */
  owner?: object;
  /** The last call of `bindChannels` that saw the channel. */
  visit: number;
}

const bindings = new WeakMap<ChannelHandle, Binding>();
let visits = 0;

/** Refuses a channel that this visit has seen before. */
function markVisited(channel: ChannelHandle, visit: number): Binding {
  let binding = bindings.get(channel);
  if (!binding) bindings.set(channel, (binding = { owner: undefined, visit: 0 }));
  if (binding.visit === visit) throw invalidProgram('two of its peers have the same channel');
  binding.visit = visit;
  return binding;
}

/** Finds the channel of each peer, and checks that `thread` may use it as the program does. */
export function bindChannels<Channel extends ChannelHandle>(
  use: ProgramUse,
  thread: object,
  channelOf: (peer: number) => Channel,
): Map<number, Channel> {
  const visit = ++visits;
  const channels = new Map<number, Channel>();
  const unowned: Binding[] = [];
  for (const peer of use.messagePeers) {
    const channel = channelOf(peer);
    const binding = markVisited(channel, visit);
    if (binding.owner === undefined) unowned.push(binding);
    else if (binding.owner !== thread) {
      throw invalidProgram(`another Thread sends or receives on the channel to peer ${peer}`);
    }
    channels.set(peer, channel);
  }
  for (const peer of use.accessPeers) {
    const channel = channels.get(peer) ?? channelOf(peer);
    if (!channels.has(peer)) markVisited(channel, visit);
    if (channel.access === undefined) {
      throw invalidProgram(`the channel to peer ${peer} is not one-sided`);
    }
    channels.set(peer, channel);
  }
  for (const binding of unowned) binding.owner = thread;
  return channels;
}
