import { type Connection, isLoopback, unmapped } from '@hcomm/base-comm/internal';
import { listeningAt, type Member } from '../common/member.js';
import { networkId } from './this-host.js';

/** The two ends of a connection, as one of them sees it. */
export interface Ends {
  readonly local: string;
  readonly remote: string;
}

export const endsOf = ({ socket }: Connection): Ends => ({
  local: unmapped(socket.localAddress),
  remote: unmapped(socket.remoteAddress),
});

/** A member, and its connection to the bootstrap server. A NAT makes the two views differ. */
export interface Arrival {
  readonly member: Member;
  readonly atMember: Ends;
  readonly atServer: Ends;
}

/** Each host has its own name for a link-local address's zone. */
const differ = (one: string, other: string): boolean => one.split('%')[0] !== other.split('%')[0];

/** Adds what only the server sees. A plane's number then means one subnet, as far as it can. */
export function locate(arrivals: readonly Arrival[]): Member[] {
  const here = networkId();
  // Ranks on this host may have come over loopback, which is of no use to other hosts.
  const fromOutside = arrivals
    .map(({ atMember, atServer }) => [atMember.remote, atServer.local])
    .filter(([dialled]) => !isLoopback(dialled));
  const outward = fromOutside.at(0)?.[1];
  const published = fromOutside.find(([dialled, reached]) => differ(dialled, reached))?.[0];
  const planeOfSubnet = new Map<string, number>();

  return arrivals.map(({ member, atMember, atServer }) => {
    const [own, seen] = [atMember.local, atServer.remote];
    const outside = member.network === here ? published : differ(own, seen) ? seen : undefined;
    if (member.chosePlanes) return { ...member, outside, addresses: align(member, planeOfSubnet) };
    const address = isLoopback(own) ? (outward ?? own) : own;
    const listening = listeningAt(member, address)
      ? member.listening
      : [...member.listening, { ...member.listening[0], address, subnet: undefined }];
    return { ...member, outside, addresses: [address], listening };
  });
}

/** Hosts may name their interfaces in any order. */
function align(member: Member, planeOfSubnet: Map<string, number>): string[] {
  const subnetOf = (address: string): string => listeningAt(member, address)!.subnet ?? '';
  const planes = Array<string | undefined>(member.addresses.length).fill(undefined);
  const rest = member.addresses.filter((address) => {
    const plane = planeOfSubnet.get(subnetOf(address)) ?? Infinity;
    if (plane >= planes.length || planes[plane]) return true;
    planes[plane] = address;
    return false;
  });
  return planes.map((address = rest.shift()!, plane) => {
    const subnet = subnetOf(address);
    if (subnet && !planeOfSubnet.has(subnet)) planeOfSubnet.set(subnet, plane);
    return address;
  });
}
