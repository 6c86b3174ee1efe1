import { tracingChannel } from 'node:diagnostics_channel';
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

export const callChannel = tracingChannel<unknown, CallEvent>('hccl.call');

/** Makes a call through `run`, between the events that announce it and its outcome. */
export function publishCall<Entry extends { readonly name: string }, Data, Options, Outcome>(
  run: (entry: Entry, comm: unknown, data: Data, options: Options) => unknown,
  sync: boolean,
  entry: Entry,
  comm: unknown,
  data: Data,
  options: Options,
): Outcome {
  const message = { operator: entry.name, sync, comm, data, options } as CallEvent;
  const call = (): unknown => run(entry, comm, data, options);
  if (sync) return callChannel.traceSync(call, message) as Outcome;
  return callChannel.tracePromise(call as () => Promise<unknown>, message) as Outcome;
}
