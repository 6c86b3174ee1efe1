// What ranks keep and send while they agree on a new group.

export interface Decision {
  readonly ranks: readonly number[];
  readonly lastCommonCall: number;
  readonly lostPlanes: readonly number[];
  /** The ranks go on in the communicator that an interrupted `grow` made. */
  readonly grown?: boolean;
}

export interface Vote {
  readonly ballot: number;
  readonly decision: Decision;
}

/** A rank that has ended, and how it last voted, if it ever did. */
export interface LastVote {
  readonly rank: number;
  readonly vote?: Vote;
}

export interface ShrinkState {
  /** How often this rank has called `shrink`, and whether it is in such a call now. */
  attempts: number;
  willing: boolean;
  /** It is prepared to go on in a grown communicator. */
  prepared?: boolean;
  promised: number;
  accepted?: Vote;
  /** The ballot of a vote that counts: whoever holds a lease from this rank has heard of it. */
  confirmed?: number;
  decision?: Decision;
  /** Why its last attempt found no majority. */
  noMajority?: string;
}

export type ShrinkMessage =
  | { readonly prepare: number }
  | { readonly accept: Vote }
  | { readonly voted: Vote; readonly rank: number }
  | { readonly decided: Decision };
