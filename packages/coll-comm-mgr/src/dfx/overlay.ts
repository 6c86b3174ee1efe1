import { setMaxListeners } from 'node:events';
import { type Connection, encodeFrame, type Message } from '@hcomm/base-comm/internal';
import { runningMs } from '../common/clock.js';
import type { Directory } from '../common/world.js';

export interface LinkRequest {
  readonly type: 'link';
  readonly group: string;
  readonly from: number;
  readonly plane: number;
}

export interface ControlLink {
  readonly rank: number;
  readonly plane: number;
  /** A stand-in for ranks that left. Nobody waits for it, and its peer may be gone too. */
  readonly spare: boolean;
  connection: Connection | undefined;
  /** The peer has spoken on it. */
  up: boolean;
  /** The expiry of the last lease that the peer asked for. */
  grant?: number;
  /** The peer has granted a lease on it. */
  leased?: boolean;
  heardAt: number;
}

export interface OverlayEvents<M> {
  /** A link can be written to. */
  onOpen(link: ControlLink): void;
  onMessage(link: ControlLink, message: M): void;
  onEnd(link: ControlLink): void;
}

/** In a group up to this size all ranks are linked, so that any one of them sees every death. */
const FULL_MESH = 8;

/** The ranks at distances ±1, ±2, ±4, …: any news reaches everybody in log p hops. */
export function neighboursOf({ spec: { rank }, size }: Directory): number[] {
  const neighbours = new Set<number>();
  for (let distance = 1; distance < size; distance += size <= FULL_MESH ? 1 : distance) {
    neighbours.add((rank + distance) % size).add((rank + size - distance) % size);
  }
  return [...neighbours];
}

/** One rank's control links in one communicator: one per neighbour and plane. */
export class Overlay<M extends Message> {
  readonly links = new Set<ControlLink>();
  readonly #closing = new AbortController();

  constructor(
    private readonly directory: Directory,
    private readonly events: OverlayEvents<M>,
  ) {
    setMaxListeners(0, this.#closing.signal);
    const { rank } = directory.spec;
    for (const neighbour of neighboursOf(directory)) {
      for (const plane of directory.planesTo(neighbour)) {
        const link = this.#add(neighbour, plane, false);
        if (rank < neighbour) void this.#dial(link);
      }
    }
  }

  accept(connection: Connection, { from, plane }: LinkRequest): void {
    const awaited = [...this.links].find(
      (link) => link.rank === from && link.plane === plane && !link.spare && !link.connection,
    );
    const link = awaited ?? this.#add(from, plane, true);
    link.up = true;
    void this.#serve(link, connection);
  }

  /** Keeps the ring closed: makes sure of a link to the next rank that is not `absent`. */
  repair(absent: (rank: number) => boolean): void {
    const { size, spec } = this.directory;
    let next = (spec.rank + 1) % size;
    while (next !== spec.rank && absent(next)) next = (next + 1) % size;
    if (next === spec.rank || [...this.links].some((link) => link.rank === next)) return;
    void this.#dial(this.#add(next, this.directory.planesTo(next)[0], true));
  }

  tellAll(message: M): void {
    const frame = encodeFrame(message);
    for (const { connection } of this.links) connection?.send(frame);
  }

  /** What was sent still arrives. */
  close(): void {
    this.#closing.abort();
    for (const { connection } of this.links) connection?.finish();
    this.links.clear();
  }

  #add(rank: number, plane: number, spare: boolean): ControlLink {
    const link = {
      rank,
      plane,
      spare,
      connection: undefined,
      up: false,
      heardAt: runningMs(),
    };
    this.links.add(link);
    return link;
  }

  async #dial(link: ControlLink): Promise<void> {
    const { directory } = this;
    const { rank, plane } = link;
    const options = { port: 'control', signal: this.#closing.signal } as const;
    const connection = await directory.dial(rank, plane, options).catch(() => undefined);
    if (!connection) return this.#end(link);
    const { id: group, rank: from } = directory.spec;
    connection.send<LinkRequest>({ type: 'link', group, from, plane });
    await this.#serve(link, connection);
  }

  async #serve(link: ControlLink, connection: Connection): Promise<void> {
    link.connection = connection;
    this.events.onOpen(link);
    while (!this.#closing.signal.aborted) {
      const message = await connection.next<M>().catch(() => undefined);
      if (!message) break;
      link.up = true;
      link.heardAt = runningMs();
      this.events.onMessage(link, message);
    }
    connection.finish();
    this.#end(link);
  }

  #end(link: ControlLink): void {
    if (this.links.delete(link) && !this.#closing.signal.aborted) this.events.onEnd(link);
  }
}
