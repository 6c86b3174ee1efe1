import { HcclError, type Slice } from '@hcomm/plugin-api';

/** What can be wrong with the programs of a call. */
export type VerificationFault =
  | 'malformed'
  | 'out-of-bounds'
  | 'unwritten'
  | 'race'
  | 'unpaired'
  | 'deadlock'
  | 'wrong-result'
  | 'trap';

/** A point in a rank's programs. Without `step`, it is the end of the call. */
export interface Place {
  /** The rank. */
  readonly rank: number;
  /** Set if the rank has several threads. */
  readonly thread?: number;
  /** An index into the program's steps. */
  readonly step?: number;
  /** Set if the program has several passes. */
  readonly pass?: number;
}

export function formatPlace({ rank, thread, step, pass }: Place): string {
  return Object.entries({ rank, thread, step, pass })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${value}`)
    .join(', ');
}

/** The first fault found in the programs of a call. */
export class VerificationError extends HcclError {
  /** The kind of fault. */
  readonly fault: VerificationFault;
  /** Where it was found. */
  readonly place: Place;
  /** The elements concerned, if any. */
  readonly slice: Slice | undefined;
  /** In a deadlock: each place waits for the next, and the last for the first. */
  readonly cycle: readonly Place[] | undefined;

  constructor(
    fault: VerificationFault,
    place: Place,
    problem: string,
    { slice, cycle }: { slice?: Slice; cycle?: readonly Place[] } = {},
  ) {
    const ranks = [...new Set((cycle ?? [place]).map(({ rank }) => rank))];
    super('HCCL_E_PARA', `${formatPlace(place)}: ${problem}`, { ranks });
    this.fault = fault;
    this.place = place;
    this.slice = slice;
    this.cycle = cycle;
  }
}
