import type { CommunicatorResources, DataType, Phase, TypedArray } from '@hcomm/plugin-api';
import { HcclError } from '@hcomm/plugin-api';
import { expected, refuse, show } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, typeOf } from '../op-common/entry/arrays.js';
import { type Context, contextOf } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { type DataOptions, optionNames } from '../op-common/entry/options.js';
import { runPhases, shareCounts } from '../op-common/entry/phases.js';

/** One rank's array under one tag. */
export interface MemoryRegion {
  /** What it was registered under. */
  readonly tag: string;
  /** The type of its elements. */
  readonly dtype: DataType;
  /** Its length. */
  readonly count: number;
}

const LONGEST_TAG = 64;

export function resourcesOf(call: string, { handle }: Context): CommunicatorResources {
  if (handle.resources) return handle.resources;
  const message = `${call}: this hcomm plugin has no threads, one-sided channels or registered memory.`;
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
}

/** Peers reach an array by its address, which a resizable buffer does not keep. */
export function checkFixed(call: string, what: string, { buffer }: TypedArray): void {
  if (!(buffer as ArrayBuffer).resizable) return;
  refuse(`${call}: ${what} is on a resizable buffer, which peers cannot reach. Use a fixed one.`);
}

const name = 'registerMemory';

/** Per communicator: the last call that registers each tag, while it is under way. */
const latestCalls = new WeakMap<object, Map<string, object>>();

const entry: Entry<{ tag: string; array: TypedArray }, DataOptions> = {
  name,
  options: optionNames('dtype'),
  start(context, { tag, array }, options) {
    const { memory } = resourcesOf(name, context);
    if (typeof tag !== 'string' || tag.length === 0 || tag.length > LONGEST_TAG) {
      expected(name, 'the tag', tag, `a string of 1 to ${LONGEST_TAG} characters`);
    }
    const dtype = typeOf(name, 'the array', array, options.dtype);
    checkFixed(name, 'the array', array);
    let counts: number[];
    function* phases(): Generator<Phase> {
      counts = yield* shareCounts(context, countOf(array, dtype));
    }
    const latest = latestCalls.get(memory) ?? new Map<string, object>();
    const fields = { operator: name, tag: JSON.stringify(tag), dtype };
    const result = (): void => {
      if (latest.get(tag) !== call) return;
      latest.delete(tag);
      memory.set(tag, { array, dtype, counts });
    };
    const call = runPhases(context, { fields, phases: phases(), result }, options);
    // The ranks end the exchange at different times. Until then, all refuse calls on the tag alike.
    memory.delete(tag);
    latestCalls.set(memory, latest.set(tag, call));
    return call;
  },
};

/**
 * Collective. Custom operators that name `tag` can then reach every rank's array. Lengths may
 * differ between ranks. It replaces what the tag stood for.
 */
export function registerMemory(
  comm: Communicator,
  tag: string,
  array: TypedArray,
  options?: DataOptions,
): Promise<void> {
  return invoke(entry, comm, { tag, array }, options);
}

/** The blocking form of {@link registerMemory}. */
export function registerMemorySync(
  comm: Communicator,
  tag: string,
  array: TypedArray,
  options?: DataOptions,
): void {
  invokeSync(entry, comm, { tag, array }, options);
}

/** Local. Lets go of the array under `tag`. Calls that were already made still use it. */
export function unregisterMemory(comm: Communicator, tag: string): void {
  const call = 'unregisterMemory';
  if (resourcesOf(call, contextOf(call, comm)).memory.delete(tag)) return;
  refuse(`${call}: nothing is registered under ${show(tag)}.`);
}

/** What a rank, by default this one, has registered. */
export function registeredMemory(comm: Communicator, rank?: number): MemoryRegion[] {
  const call = 'registeredMemory';
  const context = contextOf(call, comm);
  const owner = context.checkRank(call, 'rank', rank ?? context.rank);
  const { memory } = resourcesOf(call, context);
  return [...memory].map(([tag, { dtype, counts }]) => ({ tag, dtype, count: counts[owner] }));
}
