import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { isLoopback, type SocketConfig } from '@hcomm/base-comm/internal';
import type { Listening, Member } from '../common/member.js';
import { planeAddresses } from '../rank-graph/topo-addr-info/plane-addresses.js';

/** A node of a cluster may have thousands, for its services. */
const MOST_ADDRESSES = 16;

/** Where a rank will listen. */
export interface OwnAddresses extends Pick<Member, 'addresses' | 'chosePlanes' | 'advertised'> {
  /** Each gets a port of its own. If left out, one port serves all. */
  readonly bound: readonly string[] | undefined;
  readonly known: readonly Pick<Listening, 'address' | 'subnet'>[];
}

const interfaceAddresses = (): NetworkInterfaceInfo[] =>
  Object.values(networkInterfaces()).flatMap((each) => each ?? []);

export const loopbackAddress = ({ socketFamily }: SocketConfig): string =>
  socketFamily === 'AF_INET6' ? '::1' : '127.0.0.1';

/** The addresses at which other hosts might reach this one. */
export function outwardAddresses(
  { socketFamily }: SocketConfig,
  entries = interfaceAddresses(),
): string[] {
  const families = { AF_INET: ['IPv4'], AF_INET6: ['IPv6'], any: ['IPv4', 'IPv6'] };
  return families[socketFamily ?? 'any'].flatMap((wanted) =>
    entries
      .filter(({ family, internal, scopeid }) => family === wanted && !internal && !scopeid)
      .map(({ address }) => address),
  );
}

function wordsOf(address: string): number[] {
  if (!address.includes(':')) return address.split('.').map(Number);
  const [head, tail = []] = address.split('::').map((half) => half.match(/[^:]+/g) ?? []);
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].map((word) => parseInt(word, 16));
}

function subnetOf({ address, netmask, cidr }: NetworkInterfaceInfo): string {
  const mask = wordsOf(netmask);
  const prefix = wordsOf(address).map((word, i) => word & mask[i]);
  return `${prefix.join('.')}/${cidr?.split('/')[1]}`;
}

/** For a job that meets at `host`, a loopback address. Nothing else can reach its ranks. */
export function loopbackOnly(sockets: SocketConfig, host: string): OwnAddresses {
  const chosen = planeAddresses(sockets)?.filter(isLoopback) ?? [];
  const addresses =
    chosen.length > 0 ? chosen : [host.includes(':') ? host : loopbackAddress(sockets)];
  const known = addresses.map((address) => ({ address }));
  return { addresses, chosePlanes: true, bound: addresses, known };
}

/** `inTable` are the addresses that a rank table gives this rank. It may own none of them. */
export function ownAddresses(sockets: SocketConfig, inTable: readonly string[]): OwnAddresses {
  const entries = interfaceAddresses();
  const entryOf = (address: string): NetworkInterfaceInfo | undefined =>
    entries.find((entry) => entry.address === address && !entry.scopeid && !isLoopback(address));
  const planes = planeAddresses(sockets);
  const others = planes ?? [
    loopbackAddress(sockets),
    ...outwardAddresses(sockets, entries).slice(0, MOST_ADDRESSES),
  ];
  const all = [...new Set([...others, ...inTable.filter(entryOf)])];
  return {
    addresses: planes ?? [],
    chosePlanes: planes !== undefined,
    advertised: sockets.advertised,
    bound: planes && all,
    known: all.map((address) => {
      const entry = entryOf(address);
      return { address, subnet: entry && subnetOf(entry) };
    }),
  };
}

/** The ports are an endpoint's, for `bound`. */
export function listeningOf(
  { known }: OwnAddresses,
  control: readonly number[],
  data: readonly number[],
): Listening[] {
  return known.map((each, i) => ({
    ...each,
    control: control[i] ?? control[0],
    data: data[i] ?? data[0],
  }));
}
