/** How a stream may use the user's memory: not at all, to move mapped arrays, or for accesses. */
export const RAIL_MODES = { rings: 0, arrays: 1, access: 2 } as const;

export type RailMode = keyof typeof RAIL_MODES;

type PathSettings = readonly [
  gidIndex: number,
  routed: number,
  trafficClass: number,
  serviceLevel: number,
  timeout: number,
  retryCount: number,
];

/** The part of the addon that makes RDMA streams. A rail is a stream's share of one port. */
export interface RdmaAddon {
  /** The limit on locked memory, or `Infinity` if it does not bind this process. */
  lockableBytes(): number;
  // These throw an error that says what is wrong.
  /** For a stream that has `rails` of them. */
  openRail(device: string, port: number, mode: number, rails: number): number;
  /** What the peer passes to `connectRail`. */
  addressOfRail(rail: number): number[];
  connectRail(rail: number, peer: readonly number[], gid: Uint8Array, path: PathSettings): void;
  writeProbe(rail: number, probe: Uint8Array): void;
  /** 1 if it has arrived, and -1 if it never will. */
  readProbe(rail: number, into: Uint8Array): number;
  /** It duplicates the descriptor, whose end shows the peer's. -1 stands for one that has ended. */
  attachRails(stream: number, rails: readonly number[], socket: number, eager: number): void;
  releaseRail(rail: number): void;
}
