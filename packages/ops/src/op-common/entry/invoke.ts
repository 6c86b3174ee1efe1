import { tracingChannel } from 'node:diagnostics_channel';
import { HcclError, type Pending } from '@hcomm/plugin-api';
import { checkKeys, checkSignal, checkText, checkTimeout } from '@hcomm/plugin-api/internal';
import { retain } from './allocations.js';
import { trackAwaiting } from './call-promise.js';
import { type Context, contextsOf } from './context.js';
import { checkEngine } from './engine.js';
import { type CallOptions, NO_OPTIONS, type OutOptions, type RecvCountsOption } from './options.js';

/** The entry of an operator: it checks the arguments and starts the call. */
export interface Entry<Data, Options extends CallOptions> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** A transfer takes no number among the collectives, and checks for itself if it can block. */
  readonly transfer?: boolean;
  /** Returns the result, or a `Deferred` one. */
  start(context: Context, data: Data, options: Options): unknown;
  /** The arrays of a call that has started, if they are not just `data` and those of its options. */
  arrays?(data: Data, options: Options, context: Context): readonly unknown[];
}

/** A result that exists only once its call has ended. */
export class Deferred<Result> {
  constructor(
    readonly pending: Pending | undefined,
    readonly result: () => Result,
  ) {}
}

// A closure within `outcomeOf` would allocate also for the calls that have ended.
const constant =
  <T>(value: T): (() => T) =>
  () =>
    value;

/** What `start` returns for a call whose result is known from the start. */
export function outcomeOf<T>(pending: Pending | undefined, result: T): T | Deferred<T> {
  return pending ? new Deferred(pending, constant(result)) : result;
}

function checkOptions(context: Context, entry: Entry<never, never>, options: CallOptions): void {
  const { name } = entry;
  checkKeys(name, options, entry.options);
  const { timeoutMs, signal, label, algo, engine } = options;
  checkTimeout(name, 'timeoutMs', timeoutMs);
  checkSignal(name, signal);
  checkText(name, 'label', label);
  checkText(name, 'algo', algo);
  if (engine !== undefined) checkEngine(context, name, engine);
}

function start<Data, Options extends CallOptions>(
  context: Context,
  entry: Entry<Data, Options>,
  data: Data,
  options: Options,
): unknown {
  if (!entry.transfer) context.checkBlocking();
  try {
    if (options !== NO_OPTIONS) checkOptions(context, entry, options);
    return entry.start(context, data, options);
  } catch (cause) {
    context.launcher.checkAlive();
    const code = cause instanceof RangeError ? 'HCCL_E_MEMORY' : 'HCCL_E_PARA';
    const error =
      cause instanceof HcclError
        ? cause
        : new HcclError(code, `${entry.name}: ${(cause as Error)?.message}`, { cause });
    // It still takes its number, or this rank's next call would pair with the others' present one.
    if (!entry.transfer) context.runner.refuse(error.message);
    throw error;
  }
}

/** The promise of a call that has not ended. Until it has, `comm.free` refuses its arrays. */
function promiseOf<Data, Options extends CallOptions>(
  { pending, result }: Deferred<unknown>,
  context: Context,
  entry: Entry<Data, Options>,
  data: Data,
  options: Options,
): Promise<never> {
  const { out, recvCountsOut } = options as OutOptions<unknown> & RecvCountsOption;
  const arrays = entry.arrays?.(data, options, context) ?? [data, out, recvCountsOut];
  const release = pending && retain(entry.name, arrays);
  const ending = async (): Promise<unknown> => {
    try {
      await pending?.promise();
    } finally {
      release?.();
    }
    return result();
  };
  return trackAwaiting(pending, ending()) as Promise<never>;
}

// Not an async function, whose frame would be allocated for every call.
function run<Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: Data,
  options: Options = NO_OPTIONS as never,
): Promise<Result> {
  try {
    const context = contextsOf(entry.name, comm).async;
    const recent = context.recent?.find(entry, data, options);
    if (recent) {
      const { result } = recent;
      const pending = recent.repeat(context.launcher, options, false);
      if (!pending) return (recent.resolved ??= Promise.resolve(result)) as Promise<Result>;
      return promiseOf(new Deferred(pending, constant(result)), context, entry, data, options);
    }
    const outcome = start(context, entry, data, options);
    if (outcome instanceof Deferred) return promiseOf(outcome, context, entry, data, options);
    return Promise.resolve(outcome as Result);
  } catch (error) {
    return Promise.reject(error as Error);
  }
}

function runSync<Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: Data,
  options: Options = NO_OPTIONS as never,
): Result {
  const context = contextsOf(entry.name, comm).sync;
  const recent = context.recent?.find(entry, data, options);
  if (recent) {
    const { result } = recent;
    recent.repeat(context.launcher, options, true)?.wait();
    return result as Result;
  }
  const outcome = start(context, entry, data, options);
  if (!(outcome instanceof Deferred)) return outcome as Result;
  outcome.pending?.wait();
  return outcome.result() as Result;
}

/** It publishes a `CallEvent`. */
const channel = tracingChannel('hccl.call');

function publish(sync: boolean, ...args: Parameters<typeof run>): unknown {
  const [{ name: operator }, comm, data, options] = args;
  const event = { operator, sync, comm, data, options };
  return sync
    ? channel.traceSync(() => runSync(...args), event)
    : channel.tracePromise(() => run(...args), event);
}

export const invoke: typeof run = (entry, comm, data, options) =>
  channel.hasSubscribers
    ? (publish(false, entry, comm, data, options) as never)
    : run(entry, comm, data, options);

export const invokeSync: typeof runSync = (entry, comm, data, options) =>
  channel.hasSubscribers
    ? (publish(true, entry, comm, data, options) as never)
    : runSync(entry, comm, data, options);
