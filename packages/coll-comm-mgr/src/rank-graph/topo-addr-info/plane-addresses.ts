import { isIP, SocketAddress } from 'node:net';
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { HcclError } from '@hcomm/plugin-api';

/** The values of `HCCL_IF_IP`, `HCCL_SOCKET_IFNAME` and `HCCL_SOCKET_FAMILY`. */
export interface SocketSettings {
  readonly ifIp?: string;
  readonly socketIfname?: string;
  readonly socketFamily?: 'AF_INET' | 'AF_INET6';
}

type Address = Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>;
type Interfaces = NodeJS.Dict<readonly Address[]>;

const FAMILIES = { AF_INET: 'IPv4', AF_INET6: 'IPv6' } as const;

/**
 * This host's address on each plane, ordered by interface name, or `undefined` if the settings
 * leave the choice open. `HCCL_IF_IP` names one address and beats `HCCL_SOCKET_IFNAME`.
 */
export function planeAddresses(
  settings: SocketSettings,
  interfaces?: Interfaces,
): string[] | undefined {
  const ifIp = settings.ifIp?.trim();
  const ifname = settings.socketIfname?.trim();
  if (!ifIp && !ifname) return undefined;
  interfaces ??= networkInterfaces();
  if (ifIp) return [localAddress(ifIp, interfaces)];
  return pickedAddresses(ifname!, settings.socketFamily, interfaces);
}

function localAddress(ifIp: string, interfaces: Interfaces): string {
  const version = isIP(ifIp);
  if (version === 0) refuse('HCCL_IF_IP', ifIp, 'is not an IPv4 or IPv6 address', interfaces);
  const [ip, zone] = ifIp.split('%');
  const { address } = new SocketAddress({ address: ip, family: version === 4 ? 'ipv4' : 'ipv6' });
  for (const [name, entries = []] of Object.entries(interfaces)) {
    for (const entry of entries) {
      if (entry.address === address) return scoped(address, zone ?? name);
      // The loopback interface answers to all of 127.0.0.0/8, though it lists one address.
      if (entry.internal && [entry.address, address].every((a) => a.startsWith('127.'))) {
        return address;
      }
    }
  }
  return refuse('HCCL_IF_IP', ifIp, 'is not an address of this host', interfaces);
}

function pickedAddresses(
  ifname: string,
  socketFamily: SocketSettings['socketFamily'],
  interfaces: Interfaces,
): string[] {
  const fail = (why: string): never => refuse('HCCL_SOCKET_IFNAME', ifname, why, interfaces);
  const [, exclude, exact, list] = /^(\^?)(=?)(.*)$/s.exec(ifname)!;
  const patterns = list
    .split(',')
    .map((pattern) => pattern.trim())
    .filter(Boolean);
  if (patterns.length === 0 || /[=^]/.test(list)) {
    fail('is not of the form "eth,ib" (prefixes), "=eth0,eth1" (exact), "^docker" or "^=eth1"');
  }
  const isListed = (name: string): boolean =>
    patterns.some((pattern) => (exact ? name === pattern : name.startsWith(pattern)));
  const picked = Object.keys(interfaces)
    .filter((name) => isListed(name) !== Boolean(exclude))
    .sort(byName);
  if (picked.length === 0) fail('matches no interface that is up');

  const families = socketFamily ? [FAMILIES[socketFamily]] : Object.values(FAMILIES);
  const planes = picked.flatMap((name) => {
    const usable = families.flatMap((family) =>
      interfaces[name]!.filter((entry) => entry.family === family),
    );
    const entry = usable.find(({ address }) => !isLinkLocal(address)) ?? usable.at(0);
    return entry ? [{ name, ...entry }] : [];
  });
  if (planes.length === 0) {
    fail(`matches no interface with an address that HCCL_SOCKET_FAMILY=${socketFamily} allows`);
  }
  // Other hosts cannot use loopback or link-local addresses, so these count only as a last resort.
  const routable = planes.filter(({ internal, address }) => !internal && !isLinkLocal(address));
  const chosen = routable.length === 0 || (exact && !exclude) ? planes : routable;
  return chosen.map(({ name, address }) => scoped(address, name));
}

/** Orders eth2 before eth10, whatever the locale. */
function byName(a: string, b: string): number {
  const [x, y] = [a, b].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(16, '0')));
  return x < y ? -1 : Number(x > y);
}

const isLinkLocal = (address: string): boolean => /^fe[89ab].:/i.test(address);

const scoped = (address: string, zone: string): string =>
  isLinkLocal(address) ? `${address}%${zone}` : address;

function refuse(variable: string, value: string, why: string, interfaces: Interfaces): never {
  const known = Object.entries(interfaces).map(
    ([name, entries = []]) => `${name} (${entries.map(({ address }) => address).join(', ')})`,
  );
  throw new HcclError(
    'HCCL_E_PARA',
    `${variable}=${JSON.stringify(value)} ${why}. ` +
      `This host's interfaces: ${known.join(', ') || 'none'}.`,
  );
}
