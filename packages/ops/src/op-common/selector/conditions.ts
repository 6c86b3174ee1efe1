import type { Facts } from '../executor/algorithm.js';
import { MESH_MAX_RANKS } from '../executor/schemes.js';

export const KiB = 1024;
export const MiB = 1024 * KiB;

export function oneHost({ topology }: Facts): boolean {
  return topology.hosts.length === 1;
}

/** No rank of a mesh would have too many peers at once. */
export function fewPeers({ size, topology: { fullMesh, levels } }: Facts): boolean {
  return fullMesh ? size <= MESH_MAX_RANKS : levels.every((level) => level.size <= MESH_MAX_RANKS);
}

export function smallHost(facts: Facts): boolean {
  return oneHost(facts) && fewPeers(facts);
}

/** A small host with more ranks than cores. */
export function oversubscribedHost(facts: Facts): boolean {
  return smallHost(facts) && facts.settings.oversubscribed;
}

export function ringHost(facts: Facts): boolean {
  return oneHost(facts) && facts.topology.hosts[0].wiring === 'ring';
}

/** There are several hosts, and some have several ranks. */
export function sharedHosts({ topology: { hosts }, size }: Facts): boolean {
  return hosts.length > 1 && hosts.length < size;
}

/** Likewise, and a rank can exchange with one rank of every host at once. */
export function fewSharedHosts(facts: Facts): boolean {
  return sharedHosts(facts) && facts.topology.hosts.length <= MESH_MAX_RANKS;
}
