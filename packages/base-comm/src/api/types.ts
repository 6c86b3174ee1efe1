// L3 by itself: what a program sees that has no ranks and no communicator.
import type { DataType, HcclError, ReduceOp, TypedArray } from '@hcomm/plugin-api';

/** Limits a wait for a peer. */
export interface TimeoutOption {
  /** How long to wait for a peer, or `Infinity`. By default the endpoint's, which is 120 s. */
  readonly timeoutMs?: number;
}

/** The options of `createEndpoint`. */
export interface CommEndpointOptions extends TimeoutOption {
  /** This host's IP address on each plane. By default only this host can connect. */
  readonly addresses?: readonly string[];
  /** The port to listen on. A free one by default. */
  readonly port?: number;
  /** Gets each channel that a peer opens, in place of `accept`. It keeps no process alive. */
  readonly onChannel?: (channel: CommChannel) => void;
}

/** The options of `connect`. */
export interface CommChannelOptions extends TimeoutOption {
  /** Uses TCP even where shared memory or RDMA would work. */
  readonly transport?: 'TCP';
}

/** Where peers reach this process. It owns the channels, Threads and memory that it makes. */
export interface CommEndpoint extends Disposable {
  /** What a peer gives to `connect`. It holds the endpoint's secret, so treat it as a password. */
  readonly descriptor: string;
  /** Who runs the primitives: a background thread, or without the addon the event loop. */
  readonly engine: 'AICPU_TS' | 'CPU_TS';
  /** Opens a channel to the endpoint with this descriptor: shared memory on one host, else RDMA or TCP. */
  connect(descriptor: string, options?: CommChannelOptions): Promise<CommChannel>;
  /** The next channel that a peer has opened with `connect`. */
  accept(options?: TimeoutOption): Promise<CommChannel>;
  /**
   * A new queue of primitives. `timeoutMs` applies to each, from when those before it have ended.
   */
  createThread(options?: TimeoutOption): CommThread;
  /** Makes an array of fixed length fit to export. */
  registerMemory<T extends TypedArray>(array: T): CommMem<T>;
  /** Zero-filled and registered. Peers on this host can also map it. */
  allocMemory<T extends TypedArray>(Kind: new (length: number) => T, length: number): CommMem<T>;
  /** Ends it, with all that it made. Its Threads' primitives then reject with `reason`. */
  destroy(reason?: HcclError): void;
}

/** A two-way path to one peer. */
export interface CommChannel extends Disposable {
  /** How its bytes move. */
  readonly transport: 'shared memory' | 'RDMA' | 'TCP';
  /** Lets the peer import `memory` under `tag`, and then read and write it. */
  exportMemory(tag: string, memory: CommMem): void;
  /** Waits until the peer has exported `tag`. */
  importMemory<T extends TypedArray = TypedArray>(
    tag: string,
    options?: TimeoutOption,
  ): Promise<RemoteMem<T>>;
  /** It was destroyed on this side. */
  readonly destroyed: boolean;
  /** Ends the Threads that still use it. */
  destroy(): void;
}

/** An array that can be exported. */
export interface CommMem<T extends TypedArray = TypedArray> extends Disposable {
  /** The elements. */
  readonly array: T;
  /** It has not been deregistered. */
  readonly registered: boolean;
  /** Withdraws it from every channel. No primitive of a peer touches it afterwards. */
  deregister(): void;
}

/** Elements of a peer's memory. */
export interface RemoteMem<T extends TypedArray = TypedArray> {
  /** The channel that reaches them. */
  readonly channel: CommChannel;
  /** The kind of the peer's array, such as `'Float32Array'`. */
  readonly kind: string;
  /** The number of elements. */
  readonly length: number;
  /** As a typed array's, but bounds that lie outside are an error. */
  subarray(begin: number, end?: number): RemoteMem<T>;
  /** Memory semantics: a typed array over these very elements. */
  map(options?: TimeoutOption): Promise<T>;
}

/** The options of the primitives that reduce. */
export interface PrimitiveReduceOptions {
  /** How elements combine. `'sum'` by default. */
  readonly op?: Exclude<ReduceOp, 'avg'>;
  /** What a `Uint16Array` holds. */
  readonly dtype?: Extract<DataType, 'fp16' | 'bf16' | 'uint16'>;
}

/**
 * Runs primitives in the order of calling, awaited or not. The target comes before the source, and
 * the two agree in kind and length. A notify is a number from 0 to 63, by default 0.
 */
export interface CommThread extends Disposable {
  /** `target = source`. */
  localCopy<T extends TypedArray>(target: T, source: T): Promise<void>;
  /** `target = target op source`, as in the other Reduce forms. */
  localReduce<T extends TypedArray>(
    target: T,
    source: T,
    options?: PrimitiveReduceOptions,
  ): Promise<void>;

  /** Ends when `source` may be reused. The peer may not have the elements yet. */
  write<T extends TypedArray>(target: RemoteMem<T>, source: T): Promise<void>;
  /** As `write`, but `target = target op source`. */
  writeReduce<T extends TypedArray>(
    target: RemoteMem<T>,
    source: T,
    options?: PrimitiveReduceOptions,
  ): Promise<void>;
  /** A write, and then a channel notify, which arrives after it. */
  writeWithNotify<T extends TypedArray>(
    target: RemoteMem<T>,
    source: T,
    notify?: number,
  ): Promise<void>;
  /** Ends when the elements have arrived. */
  read<T extends TypedArray>(target: T, source: RemoteMem<T>): Promise<void>;
  /** As `read`, but `target = target op source`. */
  readReduce<T extends TypedArray>(
    target: T,
    source: RemoteMem<T>,
    options?: PrimitiveReduceOptions,
  ): Promise<void>;
  /** Ends when the peer has applied every earlier write on the channel. */
  fence(channel: CommChannel): Promise<void>;

  /** Pairs with the peer's next `recv`, and may have to wait for it. */
  send(channel: CommChannel, data: TypedArray): Promise<void>;
  /** Resolves to `data`, filled by the peer's next `send` of that length and kind. */
  recv<T extends TypedArray>(channel: CommChannel, data: T): Promise<T>;

  /** Signals the peer. It arrives after the writes before it. */
  channelNotifyRecord(channel: CommChannel, notify?: number): Promise<void>;
  /** Takes one of the peer's records. */
  channelNotifyWait(channel: CommChannel, notify?: number): Promise<void>;
  /** Signals the Threads of this endpoint. */
  threadNotifyRecord(notify?: number): Promise<void>;
  /** Takes one record of any Thread of this endpoint. */
  threadNotifyWait(notify?: number): Promise<void>;

  /** Fails the primitives that have not ended, and destroys the channels that they use. */
  destroy(): void;
}
