// Which addresses lead from one member to another, as far as they can tell without trying.
import { isLoopback } from '@hcomm/base-comm/internal';
import { type Listening, listeningAt, type Member } from '../common/member.js';

export interface Candidate {
  readonly near: string;
  readonly far: string;
  readonly ports: Listening;
  /** `far` is surely the peer's, so a refusal there says that its listener is gone. */
  readonly certain: boolean;
}

const subnetOf = (member: Member, address: string): string | undefined =>
  listeningAt(member, address)?.subnet;

/** It is behind NAT with no published ports, so it must be the one to dial `peer`. */
export const dialsOut = (member: Member, peer: Member): boolean =>
  member.network !== peer.network && member.outside !== undefined && !member.advertised;

/**
 * The planes on which two members' addresses belong together: those in one subnet, or all if they
 * share none and so are routed. With fewer than two, the pair must search. Both get the same answer.
 */
export function pairedPlanes(one: Member, other: Member): number[] {
  const hidden = ({ outside, advertised }: Member): boolean => Boolean(outside ?? advertised);
  if (one.network !== other.network && (hidden(one) || hidden(other))) return [];
  const [ours, theirs] = [one, other].map((m) => m.addresses.map((each) => subnetOf(m, each)));
  const planes = [...ours.keys()].slice(0, theirs.length);
  const routed = !ours.some((subnet) => subnet && theirs.includes(subnet));
  const paired = planes.filter((plane) => routed || ours[plane] === theirs[plane]);
  return paired.length > 1 ? paired : [];
}

export function candidateAt(peer: Member, near: string, far: string): Candidate {
  return { near, far, ports: listeningAt(peer, far)!, certain: true };
}

/** The likeliest first. */
export function candidates(own: Member, peer: Member): Candidate[] {
  const [[ownFirst], [first]] = [own.addresses, peer.addresses];
  const usual = candidateAt(peer, ownFirst, first);
  if (own.network === peer.network) return [usual];

  const listed = peer.listening.flatMap((ports) => {
    const { address: far, subnet } = ports;
    if (far !== first && isLoopback(far)) return [];
    const beside = subnet && own.listening.find((each) => each.subnet === subnet);
    // Every host may have this one, on a bridge for its containers.
    const alsoOurs = listeningAt(own, far) !== undefined;
    const certain = far === first && !alsoOurs && peer.outside === undefined;
    const order = alsoOurs ? 4 : (beside ? 0 : 2) + Number(far !== first);
    return { near: beside ? beside.address : ownFirst, far, ports, certain, order };
  });
  const sorted = listed.sort((a, b) => a.order - b.order);
  if (peer.advertised) return [{ ...usual, far: peer.advertised }, ...sorted];
  const { outside } = peer;
  return outside && !isLoopback(outside)
    ? [...sorted, { ...usual, far: outside, certain: false }]
    : sorted;
}
