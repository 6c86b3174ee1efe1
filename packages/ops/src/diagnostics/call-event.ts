import type { Communicator } from '../communicator/communicator.js';
import type { CallOptions } from '../op-common/entry/options.js';

/** What `tracingChannel('hccl.call')` publishes. All events of one call share one object. */
export interface CallEvent {
  /** Such as `allReduce`, also for its Sync twin. */
  readonly operator: string;
  /** Whether it is the Sync twin. */
  readonly sync: boolean;
  /** The first argument. Like the others, it has not been checked yet. */
  readonly comm: Communicator;
  /** The second argument. */
  readonly data: unknown;
  /** The options as they were given. */
  readonly options: CallOptions | undefined;
  /** What the call gave, once it has ended well. */
  readonly result?: unknown;
  /** Why the call failed, once it has. */
  readonly error?: unknown;
}
