import { tracingChannel } from 'node:diagnostics_channel';
import type { Communicator } from '../communicator/communicator.js';
import type { CallOptions } from '../op-common/entry/options.js';

/** What `tracingChannel('hccl.call')` publishes. All events of one call share one message. */
export interface CallMessage {
  /** Such as `allReduce`, also for its Sync twin. */
  readonly operator: string;
  readonly sync: boolean;
  /** The arguments as they were given. They have not been checked yet. */
  readonly comm: Communicator;
  readonly data: unknown;
  readonly options: CallOptions | undefined;
  /** One of the two is set when the call has ended. */
  readonly result?: unknown;
  readonly error?: unknown;
}

export const callChannel = tracingChannel<unknown, CallMessage>('hccl.call');

/** Makes a call through `run`, between the events that announce it and its outcome. */
export function publishCall<Entry extends { readonly name: string }, Data, Options, Outcome>(
  run: (entry: Entry, comm: unknown, data: Data, options: Options) => unknown,
  sync: boolean,
  entry: Entry,
  comm: unknown,
  data: Data,
  options: Options,
): Outcome {
  const message = { operator: entry.name, sync, comm, data, options } as CallMessage;
  const call = (): unknown => run(entry, comm, data, options);
  if (sync) return callChannel.traceSync(call, message) as Outcome;
  return callChannel.tracePromise(call as () => Promise<unknown>, message) as Outcome;
}
