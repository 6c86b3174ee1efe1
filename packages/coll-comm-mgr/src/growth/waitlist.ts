import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Connection,
  dial,
  type DialError,
  Listener,
  type Log,
} from '@hcomm/base-comm/internal';
import type { BootstrapAddress } from '../bootstrap/server.js';
import {
  type Application,
  credentialsFor,
  type Invitation,
  portsOf,
  rangesOf,
  type Reply,
  RETRY_MS,
} from './protocol.js';

/** Lets those that wait already find a listener that has just opened. */
const OPENING_MS = 2 * RETRY_MS + 50;
/** How long a list waits for another host to answer, and how long the call goes on after that. */
const CALL_MS = { awaited: 250, longest: 3000 };

interface Entry {
  readonly id: string;
  readonly connection: Connection;
  readonly called: boolean;
}

/** The newcomers that are in touch with one member. It runs on the control thread. */
export class Waitlist {
  readonly #listener: Listener;
  readonly #opened: Promise<unknown>;
  readonly #waiting = new Set<Entry>();
  readonly #invited: Connection[] = [];
  /** Places that are being called, or just were. */
  readonly #calling = new Set<string>();
  readonly #silent = new Set<string>();
  #closed = false;

  constructor(
    private readonly point: BootstrapAddress,
    whitelist: readonly string[] | undefined,
    log: Log,
  ) {
    this.#listener = new Listener({
      credentials: credentialsFor(point, 'members'),
      whitelist,
      onRequest: (connection, request) => this.#add(connection, request as Application, false),
    });
    this.#opened = this.#listener
      .listen(point.loopback ? point.hosts[0] : undefined, rangesOf(point, 'members'))
      .then(
        () => sleep(OPENING_MS),
        ({ message }: Error) => log('warn', `Ranks cannot join on this host: ${message}.`),
      );
  }

  /** The ids of those that wait. It also calls at `hosts`, where no member listens. */
  async list(hosts: readonly string[]): Promise<string[]> {
    const ports = portsOf(this.point, 'newcomers');
    const calls = hosts.flatMap((host) => ports.map((port) => this.#call(host, port)));
    await Promise.all([this.#opened, ...calls]);
    return [...new Set([...this.#waiting].map(({ id }) => id))];
  }

  /** Resolves when the newcomer's connection has ended. */
  async invite(id: string, invitation: Invitation): Promise<void> {
    const entry = [...this.#waiting].find((each) => each.id === id);
    if (!entry) return;
    this.#waiting.delete(entry);
    this.#invited.push(entry.connection);
    entry.connection.send(invitation);
    // A newcomer that is stopped closes nothing, and must not be invited again.
    this.#drop((other) => other.id === id);
    await entry.connection.ended;
  }

  /** Ends the invitations. */
  settle(committed: boolean): void {
    for (const connection of this.#invited.splice(0)) {
      if (committed) connection.send<Reply>({ type: 'commit' });
      connection.finish();
    }
  }

  close(): void {
    this.#closed = true;
    this.#listener.close();
    this.settle(false);
    this.#drop(() => true);
  }

  #add(connection: Connection, { type, id, origin }: Application, called: boolean): void {
    if (this.#closed || type !== 'application') return connection.close();
    const ours = this.point.origin ?? origin;
    if (origin !== undefined && origin !== ours) {
      connection.send<Reply>({ type: 'otherOrigin', origin: ours! });
      return connection.finish();
    }
    if (called) this.#drop((other) => other.called && other.id === id);
    const entry = { id, connection, called };
    this.#waiting.add(entry);
    void connection.ended.then(() => this.#drop((other) => other === entry));
  }

  #drop(matches: (entry: Entry) => boolean): void {
    for (const entry of [...this.#waiting].filter(matches)) {
      this.#waiting.delete(entry);
      entry.connection.close();
    }
  }

  /** A place that was silent the last time is not waited for. */
  async #call(host: string, port: number): Promise<void> {
    const place = `${host} ${port}`;
    if (this.#calling.has(place)) return;
    this.#calling.add(place);
    const known = this.#silent.has(place);
    this.#silent.add(place);
    const credentials = credentialsFor(this.point, 'newcomers');
    const limit = AbortSignal.timeout(CALL_MS.longest);
    const calling = dial({ host, port }, credentials, limit)
      .then(async (connection) => {
        connection.send<Reply>({ type: 'call' });
        this.#add(connection, await connection.next<Application>(), true);
        this.#silent.delete(place);
      })
      .catch(({ listenerGone }: DialError) => listenerGone && this.#silent.delete(place))
      .finally(() => setTimeout(() => this.#calling.delete(place), RETRY_MS));
    if (!known) await Promise.race([calling, sleep(CALL_MS.awaited)]);
  }
}
