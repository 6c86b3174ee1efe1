import {
  type CommunicatorResources,
  type DataType,
  ELEMENT_BYTES,
  HcclError,
  type Phase,
  type RegisteredMemory,
  type TypedArray,
} from '@hcomm/plugin-api';
import { expected, refuse, show } from '@hcomm/plugin-api/internal';
import {
  allocationRounds,
  type ArrayKind,
  type BufferKind,
  noteExchange,
  ordinary,
  type Request,
  sizeOf,
} from '../communicator/alloc.js';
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

function checkTag(call: string, tag: unknown): void {
  if (typeof tag === 'string' && tag.length > 0 && tag.length <= LONGEST_TAG) return;
  expected(call, 'the tag', tag, `a string of 1 to ${LONGEST_TAG} characters`);
}

/** Runs a call whose phases give the memory of `tag`. Its result is the array. */
function registering(
  context: Context,
  { operator, tag, dtype }: { operator: string; tag: string; dtype: DataType },
  making: Generator<Phase, RegisteredMemory>,
  options: DataOptions,
): unknown {
  const { memory } = resourcesOf(operator, context);
  let made: RegisteredMemory;
  function* phases(): Generator<Phase> {
    made = yield* making;
  }
  const latest = latestCalls.get(memory) ?? new Map<string, object>();
  const fields = { operator, tag: JSON.stringify(tag), dtype };
  const result = (): TypedArray | undefined => {
    if (latest.get(tag) === call) {
      latest.delete(tag);
      memory.set(tag, made);
    }
    return operator === name ? undefined : made.array;
  };
  const call = runPhases(context, { fields, phases: phases(), result }, options);
  // The ranks end the exchange at different times. Until then, all refuse calls on the tag alike.
  memory.delete(tag);
  latestCalls.set(memory, latest.set(tag, call));
  return call;
}

const entry: Entry<{ tag: string; array: TypedArray }, DataOptions> = {
  name,
  options: optionNames('dtype'),
  start(context, { tag, array }, options) {
    resourcesOf(name, context);
    checkTag(name, tag);
    const dtype = typeOf(name, 'the array', array, options.dtype);
    checkFixed(name, 'the array', array);
    function* making(): Generator<Phase, RegisteredMemory> {
      return { array, dtype, counts: yield* shareCounts(context, countOf(array, dtype)) };
    }
    return registering(context, { operator: name, tag, dtype }, making(), options);
  },
};

const allocEntry: Entry<Request & { tag: string }, DataOptions> = {
  name: 'allocMemory',
  options: entry.options,
  start(context, request, options) {
    const { name: operator } = allocEntry;
    const { tag } = request;
    checkTag(operator, tag);
    const { count } = sizeOf(operator, request);
    const Kind = request.kind as BufferKind;
    const dtype = typeOf(operator, 'the array', new Kind(0), options.dtype);
    function* making(): Generator<Phase, RegisteredMemory> {
      const lengths = yield* shareCounts(context, count);
      const bytes = lengths.reduce((a, b) => Math.max(a, b)) * Kind.BYTES_PER_ELEMENT;
      request.allocating = context.handle.allocateMapped?.(bytes) ?? ordinary(bytes);
      const exchange = noteExchange(context, options);
      const { buffer, peers = [] } = yield* allocationRounds(
        context,
        request.allocating,
        exchange,
        bytes,
      );
      const array = new Kind(buffer, 0, count);
      const mapped = peers.map((each, rank) => each && new Kind(each, 0, lengths[rank]));
      const counts = lengths.map((each) => (each * Kind.BYTES_PER_ELEMENT) / ELEMENT_BYTES[dtype]);
      return { array, dtype, counts, mapped };
    }
    return registering(context, { operator, tag, dtype }, making(), options);
  },
};

/**
 * Collective. As {@link registerMemory}, for a new array of zeros that the other ranks of this host
 * map. A custom operator then works on `call.mapped(tag, peer)` in place.
 */
export async function allocMemory<T extends TypedArray>(
  comm: Communicator,
  tag: string,
  Kind: ArrayKind<T>,
  length: number,
  options?: DataOptions,
): Promise<T> {
  const request: Request & { tag: string } = { tag, kind: Kind, length };
  try {
    return await invoke(allocEntry, comm, request, options);
  } finally {
    request.allocating?.return(undefined as never);
  }
}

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
