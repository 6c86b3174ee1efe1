import { once } from 'node:events';
import { type AddressInfo, BlockList, createServer, type Socket } from 'node:net';
import { familyOf } from '../../common/address.js';
import type { PortRange } from '../../config-mgr/socket-config.js';
import { Connection, type Message } from './connection.js';
import {
  acceptHandshake,
  type Credentials,
  HandshakeRejected,
  reject,
  type Rejection,
} from './handshake.js';

export interface ListenerOptions {
  /** A function is called for each caller. */
  readonly credentials: Credentials | (() => Credentials);
  readonly whitelist?: readonly string[];
  /** Gets each authenticated connection with its first message, and then owns it. */
  readonly onRequest: (connection: Connection, request: Message) => void;
  readonly onRejected?: (address: string, why: Rejection) => void;
}

// Strangers get a bounded share of descriptors. A member that is dropped by mistake dials again.
const MOST_UNAUTHENTICATED = 96;
const HANDSHAKE_MS = 10_000;
const BACKLOG = 4096;

/** Accepts connections and lets only the job's members through. It keeps no process alive. */
export class Listener {
  readonly #server = createServer({ allowHalfOpen: true }, (socket) => void this.#admit(socket));
  /** Oldest first. */
  readonly #unauthenticated = new Set<Connection>();
  readonly #options: ListenerOptions;
  readonly #allowed = new BlockList();

  constructor(options: ListenerOptions) {
    this.#options = options;
    for (const host of options.whitelist ?? []) this.#allowed.addAddress(host, familyOf(host));
    this.#server.unref().on('error', () => undefined);
  }

  /** Listens on the first free port of `ports`, and on every address if `host` is left out. */
  async listen(host: string | undefined, ports: readonly PortRange[]): Promise<number> {
    let taken: unknown;
    for (const [first, last] of ports.length > 0 ? ports : [[0, 0]]) {
      for (let port = first; port <= last; port++) {
        try {
          await once(
            this.#server.listen({ host, port, backlog: BACKLOG, exclusive: true }),
            'listening',
          );
          return (this.#server.address() as AddressInfo).port;
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
          taken = error;
        }
      }
    }
    throw taken;
  }

  async listenAt(path: string): Promise<void> {
    await once(this.#server.listen({ path, exclusive: true }), 'listening');
  }

  close(): void {
    this.#server.close();
    for (const connection of this.#unauthenticated) connection.close();
  }

  async #admit(socket: Socket): Promise<void> {
    const { credentials, whitelist, onRequest, onRejected } = this.#options;
    const address = socket.remoteAddress ?? '';
    const connection = new Connection(socket.unref());
    const deadline = setTimeout(() => connection.close(), HANDSHAKE_MS).unref();
    const endHandshake = (): void => {
      clearTimeout(deadline);
      this.#unauthenticated.delete(connection);
    };
    if (this.#unauthenticated.add(connection).size > MOST_UNAUTHENTICATED) {
      const [oldest] = this.#unauthenticated;
      this.#unauthenticated.delete(oldest);
      oldest.close();
    }
    try {
      if (whitelist && !this.#allowed.check(address, familyOf(address))) {
        throw reject(connection, 'whitelist');
      }
      await acceptHandshake(connection, 'job' in credentials ? credentials : credentials());
      endHandshake();
      onRequest(connection, await connection.next());
    } catch (error) {
      endHandshake();
      if (error instanceof HandshakeRejected) onRejected?.(address, error.rejection);
      else connection.close();
    }
  }
}
