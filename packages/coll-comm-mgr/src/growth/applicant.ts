import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, Listener, type SocketConfig } from '@hcomm/base-comm/internal';
import { HcclError } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { BootstrapClient, placeOf } from '../bootstrap/client.js';
import { type BootstrapAddress, OTHER_ORIGIN_REMEDY } from '../bootstrap/server.js';
import { duration } from '../common/phrases.js';
import { setDeadline } from '../common/timers.js';
import { loopbackAddress } from '../network/own-addresses.js';
import {
  type Application,
  credentialsFor,
  type Invitation,
  portsOf,
  rangesOf,
  type Reply,
  RETRY_MS,
} from './protocol.js';

/** After a member's call, the port is left to the host's other newcomers for so long. */
const YIELD_MS = 2000;

/** A newcomer's wait for one invitation. It runs on the control thread. */
export class Applicant {
  readonly #id = randomUUID();
  readonly #over = new AbortController();
  readonly #connections = new Set<Connection>();
  #accept!: (invitation: Invitation) => void;
  #inviter: Connection | undefined;
  #otherOrigin: string | undefined;

  constructor(
    private readonly point: BootstrapAddress,
    private readonly sockets: SocketConfig,
  ) {
    setMaxListeners(0, this.#over.signal);
  }

  /** It stays in touch with every member that it finds, since any one may be stopped. */
  async apply(leftMs: number, timeoutMs: number): Promise<Invitation> {
    const { point, sockets } = this;
    const ownHost = point.loopback || sockets.whitelist ? [] : [loopbackAddress(sockets)];
    let cancelDeadline!: () => void;
    try {
      return await new Promise<Invitation>((resolve, reject) => {
        this.#accept = resolve;
        cancelDeadline = setDeadline(leftMs, () => reject(this.#timedOut(timeoutMs)));
        this.#over.signal.addEventListener('abort', () => reject(new Error('cancelled')));
        if (!point.loopback) void this.#listen();
        for (const host of new Set([...point.hosts, ...ownHost])) {
          for (const port of portsOf(point, 'members')) this.#dial(host, port).catch(reject);
        }
      });
    } finally {
      cancelDeadline();
      this.#stop();
    }
  }

  /** Whether the members have agreed on the communicator of the invitation. */
  async committed(): Promise<boolean> {
    const reply = await this.#inviter!.next<Reply>().catch(() => undefined);
    return reply?.type === 'commit';
  }

  close(): void {
    this.#stop();
    this.#inviter?.close();
  }

  #stop(): void {
    this.#over.abort();
    for (const connection of this.#connections) connection.close();
  }

  async #dial(host: string, port: number): Promise<void> {
    const { signal } = this.#over;
    const credentials = credentialsFor(this.point, 'members');
    const point = { ...this.point, credentials, origin: undefined };
    const client = new BootstrapClient(point, this.sockets, Infinity, signal);
    while (!signal.aborted) {
      await this.#wait(await client.reach({ host, port }, true, signal, RETRY_MS));
      await this.#pause(this.#otherOrigin === undefined ? RETRY_MS : YIELD_MS);
    }
  }

  async #listen(): Promise<void> {
    const { signal } = this.#over;
    while (!signal.aborted) {
      let wake!: () => void;
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const listener = new Listener({
        credentials: credentialsFor(this.point, 'newcomers'),
        whitelist: this.sockets.whitelist,
        onRequest: (connection) => {
          void this.#wait(connection);
          wake();
        },
      });
      signal.addEventListener('abort', wake);
      const port = await listener
        .listen(undefined, rangesOf(this.point, 'newcomers'))
        .catch(() => undefined);
      if (port) await woken;
      listener.close();
      signal.removeEventListener('abort', wake);
      await this.#pause(port ? YIELD_MS : RETRY_MS);
    }
  }

  async #wait(connection: Connection): Promise<void> {
    if (this.#over.signal.aborted) return connection.close();
    this.#connections.add(connection);
    connection.send<Application>({ type: 'application', id: this.#id, origin: this.point.origin });
    const reply = await connection.next<Reply>().catch(() => undefined);
    this.#connections.delete(connection);
    if (reply?.type === 'otherOrigin') this.#otherOrigin = reply.origin;
    if (reply?.type !== 'invitation' || this.#inviter || this.#over.signal.aborted)
      return connection.close();
    this.#inviter = connection;
    this.#accept(reply);
  }

  #pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.#over.signal }).catch(() => undefined);
  }

  #timedOut(timeoutMs: number): HcclError {
    const { hosts, ports, origin } = this.point;
    const problem =
      this.#connections.size > 0
        ? 'The job was found, but did not admit it. Call comm.grow() more often, or with a larger size'
        : this.#otherOrigin === undefined
          ? `No job that has called comm.grow() was found at ${placeOf(hosts[0], ports[0])} or on this host. ` +
            "Give this rank the job's MASTER_PORT, HCCL_JOB_ID and, as MASTER_ADDR, the host of any of its ranks"
          : `It found a job of \`${printable(this.#otherOrigin)}\`, but runs \`${printable(origin!)}\`. ` +
            OTHER_ORIGIN_REMEDY.slice(0, -1);
    const message = `This rank waited ${duration(timeoutMs)} to join. ${problem}, or raise HCCL_CONNECT_TIMEOUT.`;
    return new HcclError('HCCL_E_TIMEOUT', message);
  }
}
