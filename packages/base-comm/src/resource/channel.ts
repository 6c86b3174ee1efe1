import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { unmapped } from '../common/address.js';
import type { ChannelHandle, StreamHandle } from '../common/channel-handle.js';
import type { Traffic } from '../common/stream.js';
import { type Connection, ConnectionEnded } from './hccp/connection.js';
import type { Dial } from './hccp/dial.js';
import { type ChannelSupport, STREAMS } from './transport/index.js';
import type { Proposal, SetUp, Transport, TransportKind } from './transport/transport.js';

export interface ChannelOptions {
  /** Also carry reads, writes and notifies. Both ends must say the same. */
  readonly oneSided?: boolean;
  /** Unless false, a send that fits the ring never waits for its receiver, even from mapped memory. */
  readonly eager?: boolean;
  /** With `crossThread`, channels with one key are one channel. */
  readonly key?: string;
}

export interface ConnectOptions {
  /** Tells the peer what the channel is for. */
  readonly name: string;
  /** One per plane. Large transfers are spread over all of them. */
  readonly routes: readonly Dial[];
  /** For a peer on this host: the size of its rings, a power of two. Otherwise it shares no memory. */
  readonly ringBytes?: number;
}

/** The first message on each of a channel's connections. */
export interface ChannelRequest {
  readonly type: 'channel';
  readonly name: string;
  readonly index: number;
  readonly count: number;
  readonly streams: number;
  /** What the dialler offers, best first. */
  readonly transports: readonly string[];
  readonly process: number;
}

export interface ChannelOffer {
  readonly name: string;
  readonly request: ChannelRequest;
  readonly connections: readonly Connection[];
  readonly decline: () => void;
}

/** The acceptor's last frame if no transport is left. It lists the acceptor's own. */
type NoTransportFrame = { readonly type: 'none'; readonly transports: readonly string[] };

export class NoTransport extends Error {
  constructor(
    offers: [dialler: readonly string[], acceptor: readonly string[]],
    reasons: Iterable<string>,
  ) {
    const [dialler, acceptor] = offers.map((names) => names.join(',') || 'none');
    const facts = `the dialling end offers ${dialler} to this peer, and the other has ${acceptor}`;
    super(`no transport works for both (${[facts, ...reasons].join('; ')})`);
  }
}

/** A two-way path to one peer. If it cannot be connected, whatever uses it finds it closed. */
export class Channel implements ChannelHandle {
  readonly messages: StreamHandle;
  readonly access: StreamHandle | undefined;
  /** Once it is connected: whether the two ends can map each other's arrays. */
  sharesMemory = false;
  /** Once it is connected: the addresses of each plane's connection. */
  addresses: readonly { readonly near: string; readonly far: string }[] = [];
  /** Why transports that both ends have were not taken. */
  readonly passedOver = new Set<string>();
  readonly eager: boolean;
  readonly #handles: StreamHandle[];
  /** By name, best first. */
  readonly #transports: ReadonlyMap<string, Transport>;
  readonly #dialling = new AbortController();
  readonly #connecting = new Set<Connection>();
  #closed = false;

  constructor(
    private readonly support: ChannelSupport,
    { oneSided = false, eager = true, key = randomUUID() }: ChannelOptions = {},
  ) {
    const { open, transports } = STREAMS[support.executor];
    this.#transports = new Map(support.transports.map((name) => [name, transports[name]!]));
    this.eager = eager;
    this.#handles = (oneSided ? ['messages', 'access'] : ['messages']).map((use) =>
      open(`${key}/${use}`),
    );
    [this.messages, this.access] = this.#handles;
    setMaxListeners(0, this.#dialling.signal);
  }

  /** It has ended because a record failed authentication. */
  get corrupt(): boolean {
    return this.#handles.some((handle) => handle.corrupt);
  }

  /** One per stream and plane, or none if its transport needs no watching. */
  traffic(): Traffic[] {
    return this.#closed ? [] : this.#handles.flatMap((handle) => handle.traffic());
  }

  /** Takes the first of its transports that the peer has too, and whose probe passes. */
  connect({ name, routes, ringBytes }: ConnectOptions): Promise<TransportKind> {
    const offered = new Map(
      [...this.#transports].filter(([, each]) => ringBytes || !each.sharesMemory),
    );
    const transports = [...offered.keys()];
    const planes = offered.get(transports[0])?.sharesMemory ? routes.slice(0, 1) : routes;
    const streams = this.#handles.length;
    const request = {
      name,
      count: streams * planes.length,
      streams,
      transports,
      process: process.pid,
    };
    const open = async (dial: Dial, index: number): Promise<Connection> => {
      const connection = await dial(this.#dialling.signal);
      this.#connecting.add(connection);
      connection.send<ChannelRequest>({ type: 'channel', index, ...request });
      return connection;
    };
    return this.#setUp(async (handle, at) => {
      const dials = planes.map((route, plane) => open(route, at * planes.length + plane));
      const connections = await Promise.all(dials);
      for (;;) {
        const frame = await connections[0].next<Proposal & Partial<NoTransportFrame>>();
        const transport = offered.get(frame.transport);
        if (!transport)
          throw new NoTransport([transports, frame.transports ?? []], this.passedOver);
        const end = this.#prepare(handle, connections, transport);
        if (await transport.dial(end, frame, ringBytes ?? 0)) return transport;
      }
    });
  }

  accept({ request, connections: all }: ChannelOffer): Promise<TransportKind> {
    for (const connection of all) this.#connecting.add(connection);
    const planes = request.count / request.streams;
    return this.#setUp(async (handle, at) => {
      if (request.streams !== this.#handles.length) throw new Error('only one end is one-sided');
      const connections = all.slice(at * planes, (at + 1) * planes);
      for (const name of request.transports) {
        const transport = this.#transports.get(name);
        const end = transport && this.#prepare(handle, connections, transport);
        if (end && (await transport.accept(end, request.process))) return transport;
      }
      const transports = [...this.#transports.keys()];
      connections[0].send<NoTransportFrame>({ type: 'none', transports });
      throw new NoTransport([request.transports, transports], this.passedOver);
    });
  }

  /** The peer has gone. Unless it is connected, it never will be. */
  abandon(): void {
    if (!this.#closed) for (const handle of this.#handles) handle.abandon();
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#dropConnections();
    for (const handle of this.#handles) handle.close();
  }

  /** A stream is encrypted if any of its connections is, unless it lies in shared memory. */
  #prepare(
    handle: StreamHandle,
    connections: readonly Connection[],
    { sharesMemory }: Transport,
  ): SetUp<StreamHandle> {
    const encrypted = !sharesMemory && connections.some(({ session }) => session!.encrypted);
    handle.encryptWith(encrypted ? connections[0].session!.keys('stream') : undefined);
    this.addresses = connections.map(({ socket }) => ({
      near: unmapped(socket.localAddress),
      far: unmapped(socket.remoteAddress),
    }));
    return {
      handle,
      connections,
      encrypted,
      eager: this.eager,
      accesses: handle === this.access,
      rdma: this.support.rdma,
      passOver: (why) => void this.passedOver.add(why),
    };
  }

  async #setUp(
    negotiate: (handle: StreamHandle, at: number) => Promise<Transport>,
  ): Promise<TransportKind> {
    try {
      const [{ kind, sharesMemory }] = await Promise.all(this.#handles.map(negotiate));
      if (this.#closed) throw new ConnectionEnded(false);
      this.#connecting.clear();
      this.sharesMemory = sharesMemory;
      return kind;
    } catch (error) {
      this.#dropConnections();
      this.abandon();
      throw error;
    }
  }

  #dropConnections(): void {
    this.#dialling.abort();
    for (const connection of this.#connecting) connection.close();
    this.#connecting.clear();
  }
}
