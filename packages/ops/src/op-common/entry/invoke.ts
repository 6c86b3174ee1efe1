import { ENGINES, HcclError, type Pending } from '@hcomm/plugin-api';
import {
  checkKeys,
  checkOneOf,
  checkSignal,
  checkText,
  checkTimeout,
  expected,
} from '../../common/refusal.js';
import { callChannel, publishCall } from '../../diagnostics/call-channel.js';
import { retain } from './allocations.js';
import { trackAwaiting } from './call-promise.js';
import { type Context, Late } from './context.js';
import { type CallOptions, NO_OPTIONS, type OutOptions, type RecvCountsOption } from './options.js';
import type { RecentCall } from './recent-calls.js';

/** A communicator keeps its context under this key, where any copy of this package finds it. */
export const CONTEXT = Symbol.for('hccl.ops.context.1');

/** The entry of an operator: it checks the arguments and starts the call. */
export interface Entry<Data, Options extends CallOptions> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** A transfer takes no number among the collectives, and checks for itself if it can block. */
  readonly transfer?: boolean;
  /** Returns the result, or a `Late` one, and leaves `context.pending` if the call has not ended. */
  start(context: Context, data: Data, options: Options): unknown;
  /** The arrays of a call that has started, if they are not just `data` and those of its options. */
  arrays?(data: Data, options: Options, context: Context): readonly unknown[];
}

export function contextOf(call: string, comm: unknown): Context {
  const context = (comm as Record<symbol, Context | undefined> | undefined)?.[CONTEXT];
  return (
    context ?? expected(call, 'the first argument', comm, 'a communicator from `await init()`')
  );
}

function checkOptions(
  context: Context,
  { name, options: known }: Entry<never, never>,
  options: CallOptions,
): void {
  checkKeys(name, options, known);
  const { timeoutMs, signal, label, algo, engine } = options;
  checkTimeout(name, 'timeoutMs', timeoutMs);
  checkSignal(name, signal);
  checkText(name, 'label', label);
  checkText(name, 'algo', algo);
  if (engine === undefined) return;
  checkOneOf(name, 'engine', engine, ENGINES);
  if (engine === 'CPU_TS' && context.handle.engine !== engine) {
    const message = `${name}: CPU_TS is fixed when a communicator is made. Pass the engine to init().`;
    throw new HcclError('HCCL_E_NOT_SUPPORT', message);
  }
}

function start<Data, Options extends CallOptions>(
  context: Context,
  entry: Entry<Data, Options>,
  data: Data,
  options: Options,
  blocking: boolean,
): unknown {
  if (blocking && !entry.transfer) context.launcher.checkBlocking();
  context.blocking = blocking;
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
    if (!entry.transfer) context.launcher.refuse(error.message);
    throw error;
  }
}

/** Starts a call that has passed its checks before. */
function repeat({ launcher }: Context, call: RecentCall, blocking: boolean): Pending | undefined {
  if (blocking) launcher.checkBlocking();
  const { signature, executable, input, output, launchOptions } = call;
  return launcher.collective(signature, executable, input, output, launchOptions, blocking);
}

function retainArrays<Data, Options extends CallOptions>(
  context: Context,
  entry: Entry<Data, Options>,
  data: Data,
  options: Options,
): (() => void) | undefined {
  const { out, recvCountsOut } = options as OutOptions<unknown> & RecvCountsOption;
  return retain(entry.name, entry.arrays?.(data, options, context) ?? [data, out, recvCountsOut]);
}

const settle: typeof outcomeOf = (pending, result, release) =>
  trackAwaiting(pending, outcomeOf(pending, result, release));

async function outcomeOf(
  pending: Pending | undefined,
  result: unknown,
  release: (() => void) | undefined,
): Promise<unknown> {
  try {
    await pending?.promise();
  } finally {
    release?.();
  }
  return result instanceof Late ? result.get() : result;
}

// Not an async function, whose frame would be allocated for every call.
function run<Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: Data,
  options: Options = NO_OPTIONS as CallOptions as Options,
): Promise<Result> {
  try {
    const context = contextOf(entry.name, comm);
    const recent = context.plans.recent.find(entry, data, options);
    if (recent) {
      const { result } = recent;
      const pending = repeat(context, recent, false);
      const promise = pending
        ? settle(pending, result, retainArrays(context, entry, data, options))
        : (recent.resolved ??= Promise.resolve(result));
      return promise as Promise<Result>;
    }
    const result = start(context, entry, data, options, false);
    const { pending } = context;
    context.pending = undefined;
    if (!pending && !(result instanceof Late)) return Promise.resolve(result as Result);
    const release = pending && retainArrays(context, entry, data, options);
    return settle(pending, result, release) as Promise<Result>;
  } catch (error) {
    return Promise.reject(error as Error);
  }
}

function runSync<Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: Data,
  options: Options = NO_OPTIONS as CallOptions as Options,
): Result {
  const context = contextOf(entry.name, comm);
  const recent = context.plans.recent.find(entry, data, options);
  if (recent) {
    const { result } = recent;
    repeat(context, recent, true)?.wait();
    return result as Result;
  }
  const result = start(context, entry, data, options, true);
  const { pending } = context;
  context.pending = undefined;
  pending?.wait();
  return (result instanceof Late ? result.get() : result) as Result;
}

export const invoke: typeof run = (entry, comm, data, options) =>
  callChannel.hasSubscribers
    ? publishCall(run, false, entry, comm, data, options)
    : run(entry, comm, data, options);

export const invokeSync: typeof runSync = (entry, comm, data, options) =>
  callChannel.hasSubscribers
    ? publishCall(runSync, true, entry, comm, data, options)
    : runSync(entry, comm, data, options);
