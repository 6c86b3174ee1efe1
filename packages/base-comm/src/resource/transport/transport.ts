import type { StreamHandle } from '../../common/channel-handle.js';
import type { RdmaConfig } from '../../config-mgr/rdma-config.js';
import type { Connection, Message } from '../hccp/connection.js';

export type TransportKind = 'shared memory' | 'RDMA' | 'TCP';

/** One end of a stream that is being connected. */
export interface SetUp<Handle extends StreamHandle> {
  /** Where a transport that succeeds attaches its stream. */
  readonly handle: Handle;
  /** One per plane, and the transport's own if it succeeds. Frames travel on the first. */
  readonly connections: readonly Connection[];
  /** The stream will be wrapped in records, so none of the user's memory may be exposed. */
  readonly encrypted: boolean;
  /** As in `ChannelOptions`. */
  readonly eager: boolean;
  /** It carries reads, writes and notifies, and not messages. */
  readonly accesses: boolean;
  readonly rdma: RdmaConfig;
  /** Tells the user why a transport is not taken. */
  readonly passOver: (why: string) => void;
}

/** The acceptor's first frame for a transport. It names the transport, and the rest is that one's. */
export interface Proposal extends Message {
  readonly transport: string;
}

/**
 * Connects streams for the executor that has this kind of handle. Both ends get false if the
 * transport's probe fails, and go on to the next. The acceptor speaks first and last, so that
 * neither end can finish a send, and exit, before both have the stream.
 */
export interface Transport<Handle extends StreamHandle = StreamHandle> {
  readonly kind: TransportKind;
  /** It stays within a host, needs one connection, and its peers can map each other's arrays. */
  readonly sharesMemory: boolean;
  /** The dialler's pid is only its claim. */
  accept(setUp: SetUp<Handle>, diallerPid: unknown): boolean | Promise<boolean>;
  dial(setUp: SetUp<Handle>, proposal: Proposal, ringBytes: number): boolean | Promise<boolean>;
}
