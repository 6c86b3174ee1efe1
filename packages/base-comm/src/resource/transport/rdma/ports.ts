// Chooses this host's RDMA ports and their GIDs, from what sysfs says of them.
import { readdirSync, readFileSync } from 'node:fs';
import { SocketAddress } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { familyOf } from '../../../common/address.js';
import type { RdmaConfig } from '../../../config-mgr/rdma-config.js';

interface ActivePort {
  readonly device: string;
  readonly port: number;
  /** Otherwise it is InfiniBand. */
  readonly roce: boolean;
  readonly folder: string;
}

export interface Port extends ActivePort {
  readonly gidIndex: number;
  /** Eight groups of four hexadecimal digits. */
  readonly gid: string;
}

export class NoDevice extends Error {
  constructor() {
    super('there is no RDMA device');
  }
}

/** A queue pair names its GID with one byte. */
const GID_INDICES = [...Array(256).keys()];
const GUID_DIGITS = 16;

function read(...path: string[]): string {
  try {
    return readFileSync(join(...path), 'utf8').trim();
  } catch {
    return '';
  }
}

function list(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export const nameOf = ({ device, port }: ActivePort): string => `${device}:${port}`;

/** One spelling for an address, a GID that holds it, and its IPv4-mapped form. */
export function plainAddress(text: string): string {
  const [address] = text.split('%');
  return new SocketAddress({ address, family: familyOf(address) }).address.replace(/^::ffff:/, '');
}

export const hasDevice = (): boolean => list('/sys/class/infiniband').length > 0;

function activePorts(sysfs: string): ActivePort[] {
  const root = join(sysfs, 'class/infiniband');
  const devices = list(root);
  if (devices.length === 0) throw new NoDevice();
  const ports = devices.flatMap((device) =>
    list(join(root, device, 'ports')).flatMap((port) => {
      const folder = join(root, device, 'ports', port);
      const roce = read(folder, 'link_layer') === 'Ethernet';
      return /\bACTIVE$/.test(read(folder, 'state')) ? { device, port: +port, roce, folder } : [];
    }),
  );
  if (ports.length === 0) throw new Error(`no port of ${devices.join(', ')} is active`);
  return ports;
}

function withGid(port: ActivePort, gidIndex: number): Port | undefined {
  const gid = read(port.folder, `gids/${gidIndex}`);
  return /[^0:]/.test(gid.slice(20)) ? { ...port, gidIndex, gid } : undefined;
}

/** The first GID that passes. Tables are long and nearly empty, so all are read from the top. */
function findGid(ports: readonly ActivePort[], test: (port: Port) => boolean): Port | undefined {
  for (const index of GID_INDICES) {
    for (const port of ports.filter(({ roce }) => roce || index === 0)) {
      const found = withGid(port, index);
      if (!found || !test(found)) continue;
      if (!port.roce || read(port.folder, `gid_attrs/types/${index}`) === 'RoCE v2') return found;
    }
  }
  return undefined;
}

/** A RoCE GID is the address itself. An IPoIB interface has its port's GUID in its hardware address. */
function portAt(ports: readonly ActivePort[], address: string, sysfs: string): Port | undefined {
  const guidOf = (text: string): string => text.replaceAll(':', '').slice(-GUID_DIGITS);
  const guids = Object.entries(networkInterfaces())
    .filter(([, entries]) => entries!.some((entry) => plainAddress(entry.address) === address))
    .map(([name]) => guidOf(read(sysfs, 'class/net', name, 'address')));
  return findGid(ports, ({ roce, gid }) =>
    roce ? plainAddress(gid) === address : guids.includes(guidOf(gid)),
  );
}

/** IPv4 if it can be, and otherwise one that can be routed. */
function bestGid(port: ActivePort): Port | undefined {
  return (
    findGid([port], ({ gid }) => familyOf(plainAddress(gid)) === 'ipv4') ??
    findGid([port], ({ gid }) => !gid.startsWith('fe80')) ??
    findGid([port], () => true)
  );
}

function named(ports: readonly ActivePort[], name: string): ActivePort {
  const found = ports.find((port) => port.device === name || nameOf(port) === name);
  if (found) return found;
  const active = ports.map(nameOf).join(', ');
  throw new Error(`HCCL_RDMA_DEVICES has ${name}, but the active ports are ${active}`);
}

/**
 * A port for each plane that has one: that of the plane's address. If no address is a port's, the
 * job meets on another network, and the planes get the active ports in turn. Throws if there is none.
 */
export function choosePorts(
  planeAddresses: readonly string[],
  { devices, gidIndex }: Pick<RdmaConfig, 'devices' | 'gidIndex'>,
  sysfs = '/sys',
): (Port | undefined)[] {
  const active = activePorts(sysfs);
  const addresses = planeAddresses.map(plainAddress);
  const matches = (ports: readonly ActivePort[]): (Port | undefined)[] =>
    addresses.map((address) => portAt(ports, address, sysfs));

  let chosen: (ActivePort | Port | undefined)[] =
    devices?.map((name) => {
      const port = named(active, name);
      return matches([port]).find(Boolean) ?? port;
    }) ?? matches(active);
  if (!chosen.some(Boolean)) {
    chosen = active.toSorted((a, b) => +a.roce - +b.roce).slice(0, addresses.length);
  }
  return chosen.map((port) => {
    if (!port || (gidIndex === undefined && 'gid' in port)) return port;
    const found = gidIndex === undefined ? bestGid(port) : withGid(port, gidIndex);
    if (found) return found;
    const lacking =
      gidIndex === undefined ? 'RoCE v2 GID' : `GID ${gidIndex} (HCCL_RDMA_GID_INDEX)`;
    throw new Error(`${nameOf(port)} has no ${lacking}`);
  });
}
