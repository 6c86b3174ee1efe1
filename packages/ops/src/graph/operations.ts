import type { Signature, Stage, TypedArray } from '@hcomm/plugin-api';
import type { Shape } from '../op-common/entry/plan-cache.js';

/** A recorded collective. */
export interface RecordedCollective {
  readonly signature: Signature;
  readonly shape: Shape;
  readonly input: TypedArray;
  readonly output: TypedArray;
  /** What runs if it is not fused. */
  readonly stages: readonly Stage[];
}

/** A recorded send or receive. */
export interface Transfer {
  readonly sends: boolean;
  readonly peer: number;
  /** Its count, type and label, in words. The other end's must be the same. */
  readonly what: string;
  readonly data: TypedArray;
}

/** What one rank recorded. */
export interface Operations {
  readonly collectives: RecordedCollective[];
  /** `gaps[i]` holds the transfers before collective `i`, and the last gap those after all. */
  readonly gaps: Transfer[][];
}
