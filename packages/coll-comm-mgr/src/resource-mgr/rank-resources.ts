// L2-res: L3's Threads, channels and memory, found by rank and ended with their communicator.
import type {
  CommChannel,
  CommEndpoint,
  CommMem,
  CommThread,
  RemoteMem,
  TimeoutOption,
} from '@hcomm/base-comm';
import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import { checkKeys, checkText, checkWhole, refuse, show } from '@hcomm/plugin-api/internal';
import { setDeadline } from '../common/timers.js';

/** Picks one of the channels to a peer. */
export interface ChannelOptions extends TimeoutOption {
  /** Two ranks may have several, each with its own notifies and its own order. 0 by default. */
  readonly index?: number;
}

/** A rank's Threads, channels and memory on one communicator. Their primitives are `@hcomm/base-comm`'s. */
export interface CommResources extends Disposable {
  /** A new queue of primitives. */
  acquireThread(options?: TimeoutOption): CommThread;
  /** The channel to a rank, with 64 notifies. Whichever end asks first opens it, and both get the same. */
  acquireChannel(peer: number, options?: ChannelOptions): Promise<CommChannel>;
  /** Lets every rank read and write the array, under `tag`, until it is deregistered. */
  registerMemory<T extends TypedArray>(tag: string, array: T): CommMem<T>;
  /** The same for a new array of zeros, which the ranks of this host can also map. */
  allocMemory<T extends TypedArray>(
    tag: string,
    Kind: new (length: number) => T,
    length: number,
  ): CommMem<T>;
  /** What a rank has under `tag`, once it has registered that. Accesses use the channel to it. */
  remoteMemory<T extends TypedArray = TypedArray>(
    peer: number,
    tag: string,
    options?: ChannelOptions,
  ): Promise<RemoteMem<T>>;
  /** Ends all of it. That also happens when the communicator fails or is destroyed. */
  release(): void;
}

/** A channel from when either end has asked for it. */
interface Slot {
  readonly channel: Promise<CommChannel>;
  readonly fill: (channel: CommChannel | Promise<CommChannel>) => void;
}

const OPTIONS = new Set(['index', 'timeoutMs']);
const MOST_CHANNELS = 64;

export class RankResources implements CommResources {
  readonly #slots = new Map<string, Slot>();
  readonly #open = new Set<CommChannel>();
  readonly #memories = new Map<string, CommMem>();
  #ended: HcclError | undefined;
  #descriptors: readonly string[] = [];

  constructor(
    private readonly rank: number,
    private readonly endpoint: CommEndpoint,
    private readonly timeoutMs: number,
    private readonly onEnded: () => void,
  ) {}

  /** Those of all ranks' endpoints. */
  meet(descriptors: readonly string[]): this {
    this.#descriptors = descriptors;
    return this;
  }

  acquireThread(options?: TimeoutOption): CommThread {
    this.#checkAlive();
    return this.endpoint.createThread(options);
  }

  async acquireChannel(peer: number, options: ChannelOptions = {}): Promise<CommChannel> {
    const call = 'acquireChannel';
    this.#checkAlive();
    checkKeys(call, options, OPTIONS);
    const { index = 0, timeoutMs } = options;
    checkWhole(call, 'the peer', peer, 0, this.#descriptors.length - 1);
    checkWhole(call, 'index', index, 0, MOST_CHANNELS - 1);
    if (peer === this.rank) refuse(`${call}: rank ${peer} is this rank. Use a Thread's localCopy.`);
    const known = this.#slots.get(`${peer} ${index}`);
    if (known) return known.channel;
    const slot = this.#slotOf(peer, index);
    this.#dial(peer, index, timeoutMs).then(
      (channel) =>
        channel ? slot.fill(this.#adopt(channel)) : this.#expect(slot, peer, timeoutMs),
      (error: HcclError) => {
        this.#slots.delete(`${peer} ${index}`);
        slot.fill(Promise.reject(this.#naming(peer, error)));
      },
    );
    return slot.channel;
  }

  registerMemory<T extends TypedArray>(tag: string, array: T): CommMem<T> {
    return this.#share('registerMemory', tag, () => this.endpoint.registerMemory(array));
  }

  allocMemory<T extends TypedArray>(
    tag: string,
    Kind: new (length: number) => T,
    length: number,
  ): CommMem<T> {
    return this.#share('allocMemory', tag, () => this.endpoint.allocMemory(Kind, length));
  }

  async remoteMemory<T extends TypedArray>(
    peer: number,
    tag: string,
    options: ChannelOptions = {},
  ): Promise<RemoteMem<T>> {
    const channel = await this.acquireChannel(peer, options);
    return channel.importMemory<T>(tag, { timeoutMs: options.timeoutMs }).catch((error) => {
      throw this.#naming(peer, error as HcclError);
    });
  }

  release(): void {
    this.end(new HcclError('HCCL_E_UNAVAIL', 'The resources were released.', { fatal: true }));
  }

  [Symbol.dispose](): void {
    this.release();
  }

  end(reason: HcclError): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.endpoint.destroy(reason);
    for (const { fill } of this.#slots.values()) fill(Promise.reject(reason));
    this.onEnded();
  }

  /** Where both ends dial at once, the lower rank's channel is kept. */
  async answer(channel: CommChannel): Promise<void> {
    using thread = this.endpoint.createThread();
    const [peer, index] = await thread.recv(channel, new Int32Array(2));
    const keeps = peer < this.rank || !this.#slots.has(`${peer} ${index}`);
    const slot = keeps && this.#slotOf(peer, index);
    const replied = thread.send(channel, Int32Array.of(Number(keeps)));
    if (slot) slot.fill(replied.then(() => this.#adopt(channel)));
    await replied;
    if (!keeps) channel.destroy();
  }

  /** Gives nothing if the peer's own channel is on its way. */
  async #dial(peer: number, index: number, timeoutMs?: number): Promise<CommChannel | undefined> {
    const channel = await this.endpoint.connect(this.#descriptors[peer], { timeoutMs });
    using thread = this.endpoint.createThread({ timeoutMs });
    await thread.send(channel, Int32Array.of(this.rank, index));
    const [kept] = await thread.recv(channel, new Int32Array(1));
    if (kept) return channel;
    channel.destroy();
    return undefined;
  }

  /** Until the peer's channel comes, nothing but this deadline keeps the process alive. */
  #expect(slot: Slot, peer: number, timeoutMs = this.timeoutMs): void {
    const cancel = setDeadline(timeoutMs, () => {
      const message = 'Its channel did not arrive. If that is normal, raise timeoutMs.';
      slot.fill(Promise.reject(this.#naming(peer, new HcclError('HCCL_E_TIMEOUT', message))));
    });
    slot.channel.then(cancel, cancel);
  }

  #slotOf(peer: number, index: number): Slot {
    const key = `${peer} ${index}`;
    if (!this.#slots.has(key)) {
      let resolve!: Slot['fill'];
      const channel = new Promise<CommChannel>((settle) => (resolve = settle));
      // This end may never ask for it, and where both ends dial, only the first outcome counts.
      channel.catch(() => undefined);
      const fill: Slot['fill'] = (outcome) => {
        Promise.resolve(outcome).catch(() => undefined);
        resolve(outcome);
      };
      this.#slots.set(key, { channel, fill });
    }
    return this.#slots.get(key)!;
  }

  #adopt(channel: CommChannel): CommChannel {
    if (this.#ended) return channel;
    this.#open.add(channel);
    for (const [tag, memory] of this.#memories) {
      if (memory.registered) channel.exportMemory(tag, memory);
    }
    return channel;
  }

  #share<T extends TypedArray>(call: string, tag: string, make: () => CommMem<T>): CommMem<T> {
    this.#checkAlive();
    checkText(call, 'the tag', tag ?? null);
    if (this.#memories.get(tag)?.registered) {
      refuse(`${call}: ${show(tag)} is taken. Deregister its memory, or use another tag.`);
    }
    const memory = make();
    this.#memories.set(tag, memory);
    for (const channel of this.#open) if (!channel.destroyed) channel.exportMemory(tag, memory);
    return memory;
  }

  /** L3 knows no ranks. */
  #naming(peer: number, cause: HcclError): HcclError {
    if (this.#ended) return this.#ended;
    return new HcclError(cause.code, `With rank ${peer}: ${cause.message}`, {
      cause,
      ranks: [peer],
    });
  }

  #checkAlive(): void {
    if (this.#ended) throw this.#ended;
  }
}
