import { HcclError } from '@hcomm/plugin-api';
import type { PortRange } from '../config-mgr/socket-config.js';
import type { ChannelOffer, ChannelRequest } from './channel.js';
import type { Connection, Message } from './hccp/connection.js';
import type { Credentials } from './hccp/handshake.js';
import { Listener } from './hccp/listener.js';

export interface EndpointOptions {
  /** One local address per plane. Without them it listens on every address, as one plane. */
  readonly addresses?: readonly string[];
  readonly ports?: readonly PortRange[];
  readonly credentials: Credentials;
  readonly whitelist?: readonly string[];
  /** A peer is opening a channel. Pass the offer to `Channel.accept`, or decline it. */
  readonly onChannel: (offer: ChannelOffer) => void;
  /** Any other authenticated connection, with its first message. */
  readonly onRequest?: (connection: Connection, request: Message) => void;
}

/** The place where peers reach this process: a port on each plane. */
export class Endpoint {
  readonly #listeners: Listener[] = [];
  readonly #ports: number[] = [];
  /** Channels that still lack some of their connections. */
  readonly #arriving = new Map<string, Map<number, Connection>>();

  private constructor(private readonly options: EndpointOptions) {}

  static async open(options: EndpointOptions): Promise<Endpoint> {
    const endpoint = new Endpoint(options);
    for (const address of options.addresses ?? [undefined]) await endpoint.#listen(address);
    return endpoint;
  }

  /** One per plane. */
  get ports(): readonly number[] {
    return this.#ports;
  }

  /** Takes a request that has come on a connection which this process dialled. */
  readonly serve = (connection: Connection, request: Message): void => {
    if (request.type === 'channel') this.#gather(connection, request as ChannelRequest);
    else if (this.options.onRequest) this.options.onRequest(connection, request);
    else connection.close();
  };

  close(): void {
    for (const listener of this.#listeners) listener.close();
    for (const name of this.#arriving.keys()) this.#dropArriving(name);
  }

  async #listen(address: string | undefined): Promise<void> {
    const { credentials, whitelist, ports = [] } = this.options;
    const listener = new Listener({ credentials, whitelist, onRequest: this.serve });
    this.#listeners.push(listener);
    try {
      this.#ports.push(await listener.listen(address, ports));
    } catch (cause) {
      this.close();
      const remedy =
        ports.length > 0
          ? 'Give HCCL_HOST_SOCKET_PORT_RANGE or HCCL_IF_BASE_PORT more free ports.'
          : 'Check HCCL_IF_IP, HCCL_SOCKET_IFNAME and the limit on open files.';
      const message = `Cannot listen for peers (${(cause as Error).message}). ${remedy}`;
      throw new HcclError('HCCL_E_SYSCALL', message, { cause });
    }
  }

  #gather(connection: Connection, request: ChannelRequest): void {
    const { name, index, count } = request;
    const arrived = this.#arriving.get(name) ?? new Map<number, Connection>();
    arrived.get(index)?.close();
    this.#arriving.set(name, arrived.set(index, connection));
    if (arrived.size < count) {
      void connection.ended.then(() => {
        if (this.#arriving.get(name) === arrived) this.#dropArriving(name);
      });
      return;
    }
    this.#arriving.delete(name);
    const connections = [...arrived].sort(([a], [b]) => a - b).map(([, each]) => each);
    const decline = (): void => connections.forEach((each) => each.close());
    this.options.onChannel({ name, request, connections, decline });
  }

  #dropArriving(name: string): void {
    for (const connection of this.#arriving.get(name)?.values() ?? []) connection.close();
    this.#arriving.delete(name);
  }
}
