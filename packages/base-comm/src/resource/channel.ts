import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { addon } from '../common/addon.js';
import type { Ends } from '../common/channel-addon.js';
import type { ChannelHandle, StreamHandle } from '../common/channel-handle.js';
import { SocketStream } from '../common/socket-stream.js';
import { type Connection, ConnectionEnded } from './hccp/connection.js';
import { dial, type DialTarget } from './hccp/dial.js';
import type { Credentials } from './hccp/handshake.js';
import { Introduction } from './introduction.js';
import { MemoryFile, type MemoryTicket } from './mapped-memory.js';

export interface ChannelOptions {
  /** Whether a native engine will drive it. */
  readonly native: boolean;
  /** Also carry reads, writes and notifies. Both ends must say the same. */
  readonly oneSided?: boolean;
  /** Unless false, a send that fits the ring never waits for its receiver, even from mapped memory. */
  readonly eager?: boolean;
  /** Native channels with one key are one channel, so that one thread can connect another's. */
  readonly key?: string;
}

export interface ConnectOptions {
  /** Tells the peer what the channel is for. */
  readonly name: string;
  /** One per plane. Large transfers are spread over all of them. */
  readonly routes: readonly DialTarget[];
  readonly credentials: Credentials;
  /** Try shared memory, with rings of this size (a power of two), before TCP. */
  readonly ringBytes?: number;
}

/** The first message on each of a channel's connections. */
export interface ChannelRequest {
  readonly type: 'channel';
  readonly name: string;
  readonly index: number;
  readonly count: number;
  readonly streams: number;
  readonly shared: boolean;
  /** With `shared`: the dialler's pid, which the kernel has yet to confirm. */
  readonly process?: number;
}

export interface ChannelOffer {
  readonly name: string;
  readonly request: ChannelRequest;
  readonly connections: readonly Connection[];
  readonly decline: () => void;
}

export type TransportKind = 'shared memory' | 'TCP';

/** Without a ticket if the dialler got no memory. */
type RingsNotice = { readonly type: 'rings'; readonly mailbox?: string } & Partial<MemoryTicket>;

type Answer =
  { type: 'mailbox'; name: string; process?: number } | { type: 'ready'; shared: boolean };

/** A two-way path to one peer. If it cannot be connected, whatever uses it finds it closed. */
export class Channel implements ChannelHandle {
  readonly #streams: StreamHandle[];
  readonly #dialling = new AbortController();
  readonly #connecting = new Set<Connection>();
  readonly #eager: boolean;
  #closed = false;

  constructor({ native, oneSided = false, eager = true, key = randomUUID() }: ChannelOptions) {
    this.#eager = eager;
    this.#streams = (oneSided ? ['messages', 'access'] : ['messages']).map((use) =>
      native ? addon().openStream(`${key}/${use}`) : new SocketStream(),
    );
    setMaxListeners(0, this.#dialling.signal);
  }

  get messages(): StreamHandle {
    return this.#streams[0];
  }

  get access(): StreamHandle | undefined {
    return this.#streams.at(1);
  }

  connect({ name, routes, credentials, ringBytes }: ConnectOptions): Promise<TransportKind> {
    const shared = ringBytes !== undefined && typeof this.messages === 'number';
    const planes = shared ? routes.slice(0, 1) : routes;
    const streams = this.#streams.length;
    const count = streams * planes.length;
    const request = { name, count, streams, shared, process: shared ? process.pid : undefined };
    const open = async (route: DialTarget, index: number): Promise<Connection> => {
      const connection = await dial(route, credentials, this.#dialling.signal);
      this.#connecting.add(connection);
      connection.send<ChannelRequest>({ type: 'channel', index, ...request });
      return connection;
    };
    return this.#setUp(async (stream, at) => {
      const dials = planes.map((route, plane) => open(route, at * planes.length + plane));
      return this.#offer(stream, await Promise.all(dials), ringBytes);
    });
  }

  accept({ request, connections }: ChannelOffer): Promise<TransportKind> {
    for (const connection of connections) this.#connecting.add(connection);
    const planes = request.count / request.streams;
    return this.#setUp(async (stream, at) => {
      if (request.streams !== this.#streams.length) throw new Error('only one end is one-sided');
      return this.#answer(stream, connections.slice(at * planes, (at + 1) * planes), request);
    });
  }

  /** Unless it is connected, it never will be. */
  abandon(): void {
    if (this.#closed) return;
    for (const stream of this.#streams) this.#attachSockets(stream, []);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#dropConnections();
    for (const stream of this.#streams) {
      if (typeof stream === 'number') addon().releaseStream(stream);
      else stream.close();
    }
    // The addon gives a released handle to the next channel.
    if (typeof this.messages === 'number') this.#streams.fill(-1);
  }

  async #setUp(
    one: (stream: StreamHandle, at: number) => Promise<TransportKind>,
  ): Promise<TransportKind> {
    try {
      return (await Promise.all(this.#streams.map(one)))[0];
    } catch (error) {
      this.#dropConnections();
      this.abandon();
      throw error;
    }
  }

  async #offer(
    stream: StreamHandle,
    connections: readonly Connection[],
    ringBytes = 0,
  ): Promise<TransportKind> {
    const [first] = connections;
    const answer = await first.next<Answer>();
    if (answer.type === 'ready') return this.#attachSockets(stream, connections);
    const file = MemoryFile.marking(addon().createRings(ringBytes));
    const memory = file ? addon().mapMemory(file.fd) : -1;
    const introduction = new Introduction(first.socket, answer.process);
    try {
      if (memory >= 0) file!.postTo(answer.name);
      introduction.greet(answer.name);
      const mailbox = introduction.mailbox.name;
      first.send<RingsNotice>({ type: 'rings', mailbox, ...(memory >= 0 && file!.ticket) });
      const ready = await first.next<Answer>();
      return ready.type === 'ready' && ready.shared
        ? this.#attachMemory(stream as number, memory, 0, first, introduction.conclude())
        : this.#attachSockets(stream, connections);
    } finally {
      introduction.close();
      file?.close();
      if (memory >= 0) addon().releaseMemory(memory);
    }
  }

  // This end speaks last. So neither can finish a send, and exit, before both have the stream.
  async #answer(
    stream: StreamHandle,
    connections: readonly Connection[],
    request: ChannelRequest,
  ): Promise<TransportKind> {
    const [first] = connections;
    const shared = request.shared && typeof stream === 'number';
    const introduction = shared ? new Introduction(first.socket, request.process) : undefined;
    let memory = -1;
    try {
      if (introduction) {
        const { mailbox } = introduction;
        first.send<Answer>({ type: 'mailbox', name: mailbox.name, process: process.pid });
        const notice = await first.next<RingsNotice>();
        const file = mailbox.collect(notice as MemoryTicket);
        if (file) memory = addon().mapMemory(file.fd);
        file?.close();
        introduction.greet(notice.mailbox);
      }
      first.send<Answer>({ type: 'ready', shared: memory >= 0 });
      return memory >= 0
        ? this.#attachMemory(stream as number, memory, 1, first, introduction!.conclude())
        : this.#attachSockets(stream, connections);
    } finally {
      introduction?.close();
      if (memory >= 0) addon().releaseMemory(memory);
    }
  }

  #attachMemory(
    stream: number,
    memory: number,
    side: number,
    bell: Connection,
    ends: Ends,
  ): TransportKind {
    if (this.#closed) throw new ConnectionEnded(false);
    addon().attachMemory(
      stream,
      memory,
      side,
      descriptorOf(bell.socket),
      Number(this.#eager),
      ends,
    );
    this.#connecting.delete(bell);
    bell.close();
    return 'shared memory';
  }

  #attachSockets(stream: StreamHandle, connections: readonly Connection[]): TransportKind {
    if (this.#closed) throw new ConnectionEnded(false);
    const sockets = connections.map((connection) => connection.unwrap());
    if (typeof stream === 'number') {
      const fds = sockets.map(({ socket }) => descriptorOf(socket));
      addon().attachSockets(
        stream,
        fds,
        sockets.map(({ early }) => early),
      );
      for (const { socket } of sockets) socket.destroy();
    } else {
      stream.attach(sockets);
    }
    for (const connection of connections) this.#connecting.delete(connection);
    return 'TCP';
  }

  #dropConnections(): void {
    this.#dialling.abort();
    for (const connection of this.#connecting) connection.close();
    this.#connecting.clear();
  }
}

/** Node has no public way to a socket's descriptor. -1 once the socket is destroyed. */
function descriptorOf(socket: Socket): number {
  return (socket as unknown as { _handle: { fd: number } | null })._handle?.fd ?? -1;
}
