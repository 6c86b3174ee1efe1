import * as api from '@hcomm/plugin-api';
import { HcclError, INPUT, OUTPUT, slice, type Task, type TypedArray } from '@hcomm/plugin-api';
import { expected, refuse } from '@hcomm/plugin-api/internal';
import type { ChannelHandle } from '../common/channel-handle.js';
import { type Arithmetic, arithmeticOf, checkNotify, kindOf } from './arguments.js';
import { type ChannelOwner, OwnChannel } from './channel.js';
import { PeerMemory } from './memory.js';
import type { Work, WorkQueue } from './queue.js';
import type {
  CommChannel,
  CommThread,
  PrimitiveReduceOptions as Reduce,
  RemoteMem,
} from './types.js';
import { destroyed } from './waiting.js';

const PEER = 0;
const NO_ARITHMETIC: Arithmetic = { dtype: 'uint8', op: 'sum' };

/** The Thread that last sent or received on each lane, and the handle that it did so with. */
const laneUsers = new WeakMap<ChannelHandle, { queue: WorkQueue; handle: ChannelHandle }>();

const programOf = (arithmetic: Arithmetic, ...tasks: Task[]): api.Program => ({
  ...arithmetic,
  window: Infinity,
  scratchCount: 0,
  steps: tasks.map((task) => [task]),
});

/** Checks each primitive's arguments, and turns it into a program. */
export class OwnThread implements CommThread {
  constructor(
    private readonly owner: ChannelOwner,
    private readonly queue: WorkQueue,
  ) {}

  async localCopy(target: TypedArray, source: TypedArray): Promise<void> {
    return this.#local('localCopy', target, source);
  }

  async localReduce(target: TypedArray, source: TypedArray, options: Reduce = {}): Promise<void> {
    return this.#local('localReduce', target, source, options);
  }

  async write(target: RemoteMem, source: TypedArray): Promise<void> {
    return this.#access('write', 'write', target, source);
  }

  async writeReduce(target: RemoteMem, source: TypedArray, options: Reduce = {}): Promise<void> {
    return this.#access('writeReduce', 'write', target, source, options);
  }

  async writeWithNotify(target: RemoteMem, source: TypedArray, notify = 0): Promise<void> {
    const call = 'writeWithNotify';
    const record = api.channelNotifyRecord(PEER, checkNotify(call, notify));
    return this.#access(call, 'write', target, source, undefined, record);
  }

  async read(target: TypedArray, source: RemoteMem): Promise<void> {
    return this.#access('read', 'read', source, target);
  }

  async readReduce(target: TypedArray, source: RemoteMem, options: Reduce = {}): Promise<void> {
    return this.#access('readReduce', 'read', source, target, options);
  }

  async fence(channel: CommChannel): Promise<void> {
    return this.#signal('fence', 'the peer to answer', channel, api.fence(PEER));
  }

  async send(channel: CommChannel, data: TypedArray): Promise<void> {
    return this.#message('send', channel, data);
  }

  async recv<T extends TypedArray>(channel: CommChannel, data: T): Promise<T> {
    await this.#message('recv', channel, data);
    return data;
  }

  async channelNotifyRecord(channel: CommChannel, notify = 0): Promise<void> {
    const call = 'channelNotifyRecord';
    return this.#signal(
      call,
      'the peer to take it',
      channel,
      api[call](PEER, checkNotify(call, notify)),
    );
  }

  async channelNotifyWait(channel: CommChannel, notify = 0): Promise<void> {
    const call = 'channelNotifyWait';
    const task = api[call](PEER, checkNotify(call, notify));
    return this.#signal(call, `the peer to record notify ${notify}`, channel, task);
  }

  async threadNotifyRecord(notify = 0): Promise<void> {
    return this.#threadNotify('threadNotifyRecord', notify);
  }

  async threadNotifyWait(notify = 0): Promise<void> {
    return this.#threadNotify('threadNotifyWait', notify);
  }

  destroy(): void {
    this.queue.fail(new HcclError('HCCL_E_UNAVAIL', 'It was destroyed.'));
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  #local(call: string, target: TypedArray, source: TypedArray, reduce?: Reduce): Promise<void> {
    const kind = kindOf(call, 'the target', target);
    checkAlike(
      call,
      { kind, length: target.length },
      { kind: kindOf(call, 'the source', source), length: source.length },
    );
    const apart = Math.abs(target.byteOffset - source.byteOffset);
    if (target.buffer === source.buffer && apart > 0 && apart < target.byteLength) {
      refuse(`${call}: the target and the source partly overlap.`);
    }
    const same = target.buffer === source.buffer && apart === 0;
    const [to, from] = [OUTPUT, same ? OUTPUT : INPUT].map((buffer) =>
      slice(buffer, 0, target.length),
    );
    const task = reduce === undefined ? api.localCopy(to, from) : api.localReduce(to, from);
    const program = programOf(arithmeticOf(call, kind, reduce), task);
    return this.queue.run({ call, awaited: 'the engine', program, input: source, output: target });
  }

  #access(
    call: string,
    direction: 'write' | 'read',
    remote: RemoteMem,
    local: TypedArray,
    reduce?: Reduce,
    ...after: Task[]
  ): Promise<void> {
    const writes = direction === 'write';
    const [ours, theirs] = writes ? ['the source', 'the target'] : ['the target', 'the source'];
    if (!(remote instanceof PeerMemory)) expected(call, theirs, remote, 'a result of importMemory');
    const own = { kind: kindOf(call, ours, local), length: local.length };
    checkAlike(call, writes ? remote : own, writes ? own : remote);
    const channel = this.#channel(call, remote.channel);
    channel.checkExported(call, remote.whole);
    const task: Task = {
      kind: direction,
      peer: PEER,
      local: slice(OUTPUT, 0, own.length),
      remote: slice(remote.whole.key, remote.offset, own.length),
      reduce: reduce !== undefined,
    };
    const program = programOf(arithmeticOf(call, own.kind, reduce), task, ...after);
    const handle = channel.duplex.oneSided;
    return this.queue.run({
      call,
      awaited: 'the peer to serve it',
      program,
      channel,
      handle,
      output: local,
    });
  }

  #signal(call: string, awaited: string, given: CommChannel, task: Task): Promise<void> {
    const channel = this.#channel(call, given);
    const program = programOf(NO_ARITHMETIC, task);
    return this.queue.run({ call, awaited, program, channel, handle: channel.duplex.oneSided });
  }

  #threadNotify(call: 'threadNotifyRecord' | 'threadNotifyWait', notify: number): Promise<void> {
    const program = programOf(NO_ARITHMETIC, api[call](checkNotify(call, notify)));
    return this.queue.run({ call, awaited: `another Thread to record notify ${notify}`, program });
  }

  #message(call: 'send' | 'recv', given: CommChannel, data: TypedArray): Promise<void> {
    const channel = this.#channel(call, given);
    const arithmetic = arithmeticOf(call, kindOf(call, 'data', data));
    const program = programOf(arithmetic, api[call](PEER, slice(OUTPUT, 0, data.length)));
    const handle = this.#takeLane(call, channel.duplex[call === 'send' ? 'outgoing' : 'incoming']);
    const awaited = call === 'send' ? "the peer's recv" : "the peer's send";
    const work: Work = { call, awaited, program, channel, handle, output: data };
    return this.queue.run(work);
  }

  /** An engine ties a handle's messages to one Thread, so each new user of a lane gets a new one. */
  #takeLane(call: string, lane: ChannelHandle): ChannelHandle {
    const last = laneUsers.get(lane);
    if (last?.queue === this.queue) return last.handle;
    if (last?.queue.has(({ handle }) => handle === last.handle)) {
      refuse(
        `${call}: another Thread has an unfinished ${call} on this channel, so their order would be unknown. Await that first, or use the same Thread.`,
      );
    }
    const handle = { messages: lane.messages, access: undefined };
    laneUsers.set(lane, { queue: this.queue, handle });
    return handle;
  }

  #channel(call: string, channel: CommChannel): OwnChannel {
    if (!(channel instanceof OwnChannel))
      expected(call, 'the channel', channel, 'a result of connect or accept');
    if (channel.owner !== this.owner)
      refuse(`${call}: the channel and the Thread belong to different endpoints.`);
    if (channel.destroyed) throw destroyed(call, 'channel');
    return channel;
  }
}

type Elements = Pick<RemoteMem, 'kind' | 'length'>;

function checkAlike(call: string, target: Elements, source: Elements): void {
  if (target.kind === source.kind && target.length === source.length) return;
  const [one, other] = [target, source].map(({ kind, length }) => `${kind}(${length})`);
  const remedy =
    target.kind === source.kind ? 'Cut the longer with subarray' : 'Nothing is converted';
  refuse(`${call}: the target is a ${one}, but the source is a ${other}. ${remedy}.`);
}
