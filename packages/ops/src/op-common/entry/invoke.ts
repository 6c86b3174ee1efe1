import { tracingChannel } from 'node:diagnostics_channel';
import { type DeviceArray, HcclError } from '@hcomm/plugin-api';
import { checkKeys, checkSignal, checkText, checkTimeout } from '@hcomm/plugin-api/internal';
import { startOnDevice } from '../device/start.js';
import { retain } from './allocations.js';
import { NotOnHost } from './arrays.js';
import { trackAwaiting } from './call-promise.js';
import { startChecked, UNCHECKED } from './checked-calls.js';
import { type Context, contextsOf } from './context.js';
import { checkEngine } from './engine.js';
import { Deferred } from './deferred.js';
import type { Entry } from './entry.js';
import { type CallOptions, NO_OPTIONS, type OutOptions, type RecvCountsOption } from './options.js';

export { outcomeOf } from './deferred.js';
export type { Entry } from './entry.js';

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
    try {
      return entry.start(context, data, options);
    } catch (cause) {
      // Looking for device arrays beforehand would cost every call.
      if (!(cause instanceof NotOnHost) || context.runner.mode !== 'async') throw cause;
      return startOnDevice(context, entry, data, options, cause);
    }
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

// eslint-disable-next-line @typescript-eslint/require-await -- V8 inlines this, but not Promise.resolve
const resolved = async <T>(value: T): Promise<T> => value;

// Not an async function, whose frame would be allocated for every call.
function run<Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: Data,
  options: Options = NO_OPTIONS as never,
): Promise<Result> {
  try {
    const context = contextsOf(entry.name, comm).async;
    let outcome = startChecked(context.checked, entry, data as never, options as never);
    if (ArrayBuffer.isView(outcome)) return resolved(outcome as Result);
    if (outcome === UNCHECKED) outcome = start(context, entry, data, options);
    if (outcome instanceof Deferred) return promiseOf(outcome, context, entry, data, options);
    return resolved(outcome as Result);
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
  let outcome = startChecked(context.checked, entry, data as never, options as never);
  // Quicker than `instanceof`, which would walk an array's prototypes.
  if (ArrayBuffer.isView(outcome)) return outcome as Result;
  if (outcome === UNCHECKED) outcome = start(context, entry, data, options);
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

/** An entry sees only host arrays, while its caller may pass device arrays in their place. */
type Invoke<Awaited extends boolean> = <Result, Data, Options extends CallOptions>(
  entry: Entry<Data, Options>,
  comm: unknown,
  data: NoInfer<Data> | DeviceArray,
  options?: NoInfer<Omit<Options, 'out'> & { readonly out?: unknown }>,
) => Awaited extends true ? Promise<Result> : Result;

export const invoke = ((entry: never, comm: unknown, data: unknown, options: never) =>
  channel.hasSubscribers
    ? (publish(false, entry, comm, data, options) as never)
    : run(entry, comm, data, options)) as Invoke<true>;

export const invokeSync = ((entry: never, comm: unknown, data: unknown, options: never) =>
  channel.hasSubscribers
    ? (publish(true, entry, comm, data, options) as never)
    : runSync(entry, comm, data, options)) as Invoke<false>;
