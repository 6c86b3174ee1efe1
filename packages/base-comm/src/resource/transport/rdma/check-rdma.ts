import { addon } from '../../../common/addon.js';
import type { RdmaConfig } from '../../../config-mgr/rdma-config.js';
import { choosePorts, nameOf, NoDevice, plainAddress, type Port } from './ports.js';
import { Rail } from './rail.js';

export interface RdmaSupport {
  /** Those that passed a probe write to themselves, in words. None if the host has no device. */
  readonly ports: readonly string[];
  readonly lockableBytes: number;
}

async function probeItself(port: Port, config: RdmaConfig): Promise<void> {
  const rails: Rail[] = [];
  const over = new AbortController();
  try {
    while (rails.length < 2) rails.push(new Rail(port, 'rings', 1));
    rails.forEach((rail, side) => rail.connect(rails[1 - side].end, config));
    await Promise.all([rails[0].probe(over.signal), rails[1].echo(over.signal)]);
  } finally {
    over.abort();
    for (const rail of rails) rail.close();
  }
}

/** Tries the ports that planes with these addresses would get. Rejects with what is wrong. */
export async function checkRdma(
  addresses: readonly string[],
  config: RdmaConfig,
): Promise<RdmaSupport> {
  const ports: string[] = [];
  try {
    for (const port of choosePorts(addresses, config)) {
      if (!port) continue;
      await probeItself(port, config);
      const kind = port.roce ? 'RoCE v2' : 'InfiniBand';
      ports.push(`${nameOf(port)} (${kind}, GID ${port.gidIndex}: ${plainAddress(port.gid)})`);
    }
  } catch (error) {
    if (!(error instanceof NoDevice)) throw error;
  }
  return { ports, lockableBytes: addon().lockableBytes() };
}

/** The name of the port that each of these planes would get. Without a usable one, none. */
export function rdmaPortsOf(
  addresses: readonly string[],
  config: RdmaConfig,
): (string | undefined)[] {
  try {
    return choosePorts(addresses, config).map((port) => port && nameOf(port));
  } catch {
    return [];
  }
}
