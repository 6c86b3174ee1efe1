import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { addon } from '../../../common/addon.js';
import { RAIL_MODES, type RailMode } from '../../../common/rdma-addon.js';
import type { RdmaConfig } from '../../../config-mgr/rdma-config.js';
import { nameOf, plainAddress, type Port } from './ports.js';

/** What the peer needs to connect to a rail. */
export interface RailEnd {
  readonly roce: boolean;
  readonly gid: string;
  readonly address: readonly number[];
}

/** The largest packet, so that a path with too small an MTU fails the probe. */
const PROBE_BYTES = 4096;
const PROBE_SECONDS = 5;
/** For this long after a failure, other channels on the same path do not wait for their own. */
const REMEMBERED_MS = 60_000;
const SUBNET_PREFIX_CHARACTERS = 19;

const failedPaths = new Map<string, Error>();

/** A stream's share of one port, while it is being connected. Its errors name the port. */
export class Rail {
  readonly id: number;
  #path: string;

  constructor(
    private readonly port: Port,
    mode: RailMode,
    rails: number,
  ) {
    this.#path = `${nameOf(port)} with GID ${port.gidIndex} (${plainAddress(port.gid)})`;
    try {
      this.id = addon().openRail(port.device, port.port, RAIL_MODES[mode], rails);
    } catch (cause) {
      throw new Error(`${nameOf(port)}: ${(cause as Error).message}`, { cause });
    }
  }

  get end(): RailEnd {
    const { roce, gid } = this.port;
    return { roce, gid, address: addon().addressOfRail(this.id) };
  }

  connect({ roce, gid, address }: RailEnd, config: RdmaConfig): void {
    const { port } = this;
    this.#path += ` to ${plainAddress(gid)}`;
    const known = failedPaths.get(this.#path);
    if (known) throw known;
    if (roce !== port.roce) throw this.#failure('one is RoCE, and the other InfiniBand');
    const routed = roce || !gid.startsWith(port.gid.slice(0, SUBNET_PREFIX_CHARACTERS));
    const { trafficClass, serviceLevel, timeout, retryCount } = config;
    const path = [port.gidIndex, +routed, trafficClass, serviceLevel, timeout, retryCount] as const;
    try {
      addon().connectRail(this.id, address, Buffer.from(gid.replaceAll(':', ''), 'hex'), path);
    } catch (error) {
      throw this.#failure((error as Error).message);
    }
  }

  /** Writes random bytes, which the other end must `echo`. */
  async probe(signal: AbortSignal): Promise<void> {
    const sent = randomBytes(PROBE_BYTES);
    addon().writeProbe(this.id, sent);
    const echo = await this.#receive(signal, performance.now() + 1000 * PROBE_SECONDS);
    if (!echo.equals(sent)) throw this.#failure('the probe write came back changed');
  }

  async echo(signal: AbortSignal): Promise<void> {
    addon().writeProbe(this.id, await this.#receive(signal, Infinity));
  }

  close(): void {
    addon().releaseRail(this.id);
  }

  async #receive(signal: AbortSignal, deadline: number): Promise<Buffer> {
    const probe = Buffer.alloc(PROBE_BYTES);
    for (let state; (state = addon().readProbe(this.id, probe)) !== 1;) {
      if (state < 0 || performance.now() > deadline) {
        throw this.#failure(
          'a probe write got no answer. Check the MTU, the firewall (UDP port 4791) and the GID',
        );
      }
      await sleep(1);
      signal.throwIfAborted();
    }
    return probe;
  }

  #failure(why: string): Error {
    const error = new Error(`${this.#path}: ${why}`);
    failedPaths.set(this.#path, error);
    setTimeout(() => failedPaths.delete(this.#path), REMEMBERED_MS).unref();
    return error;
  }
}
