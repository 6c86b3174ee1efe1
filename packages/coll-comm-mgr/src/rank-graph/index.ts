export { discoverRankGraph, type DiscoveredMember } from './discover.js';
export type { HostWiring } from './layers.js';
export { syntheticRankGraph, type ClusterShape, type SyntheticOptions } from './synthetic.js';
export { planeAddresses, type SocketSettings } from './topo-addr-info/plane-addresses.js';
