import { totalmem } from 'node:os';
import {
  type AllocatingPart,
  type AllocatedPart,
  type Executable,
  ALLOCATION_NOTE_BYTES,
  HcclError,
  type Phase,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkWhole, expected, refuse, typedArrayName } from '@hcomm/plugin-api/internal';
import { addAllocation, allocationOf } from '../op-common/entry/allocations.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, invoke } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';
import { runPhases } from '../op-common/entry/phases.js';

/** A typed array class, such as `Float32Array`. */
export interface ArrayKind<T extends TypedArray> {
  /** Makes an array of zeros. */
  new (length: number): T;
  /** The size of one element. */
  readonly BYTES_PER_ELEMENT: number;
}

export interface Request {
  readonly kind: unknown;
  readonly length: unknown;
  /** Holds descriptors until it is ended. */
  allocating?: AllocatingPart;
}

function nameOfKind(call: string, kind: unknown): string {
  const isKind =
    typeof kind === 'function' && 'BYTES_PER_ELEMENT' in kind && !Object.is(kind, Buffer);
  const name = isKind ? typedArrayName(new (kind as ArrayKind<TypedArray>)(0)) : undefined;
  return (
    name ??
    expected(
      call,
      call === 'alloc' ? 'the first argument' : 'the kind',
      kind,
      'a class such as Float32Array',
    )
  );
}

/** For a plugin that has no mapped memory. The one round checks that all ranks ask alike. */
export function* ordinary(bytes: number): AllocatingPart {
  yield new Uint8Array(ALLOCATION_NOTE_BYTES);
  return { buffer: new ArrayBuffer(bytes), free: () => undefined };
}

export type BufferKind = ArrayKind<TypedArray> &
  (new (buffer: ArrayBufferLike, at?: number, length?: number) => TypedArray);

/** Checks the arguments of an allocation. */
export function sizeOf(
  call: string,
  request: Request,
): { array: string; count: number; bytes: number } {
  const array = nameOfKind(call, request.kind);
  const count = checkWhole(call, 'length', request.length, 0, Number.MAX_SAFE_INTEGER);
  const bytes = count * (request.kind as BufferKind).BYTES_PER_ELEMENT;
  if (bytes <= totalmem()) return { array, count, bytes };
  const message = `${call}: ${bytes} bytes are more than this host's memory. Ask for less.`;
  throw new HcclError('HCCL_E_MEMORY', message);
}

/** The AllGather of one round's notes. */
export function noteExchange({ plans }: Context, { algo }: CallOptions): Executable {
  const gather = { operator: 'allGather', dtype: 'uint8', inPlace: true, algo } as const;
  return plans.prepare({ ...gather, count: ALLOCATION_NOTE_BYTES }).executable;
}

export function* allocationRounds(
  { rank, size }: Context,
  allocating: AllocatingPart,
  executable: Executable,
  bytes: number,
): Generator<Phase, AllocatedPart> {
  let round = allocating.next();
  while (!round.done) {
    const notes = new Uint8Array(size * ALLOCATION_NOTE_BYTES);
    notes.set(round.value, rank * ALLOCATION_NOTE_BYTES);
    yield { executable, input: notes, output: notes };
    round = allocating.next(notes);
  }
  addAllocation(round.value, bytes);
  return round.value;
}

function startAlloc(context: Context, request: Request, options: CallOptions): unknown {
  const { array, count, bytes } = sizeOf('alloc', request);
  const { handle } = context;
  const exchange = noteExchange(context, options);
  const allocating = (request.allocating =
    handle.allocatePart?.(bytes) ?? handle.allocate?.(bytes) ?? ordinary(bytes));
  let result: TypedArray;
  function* rounds(): Generator<Phase> {
    const { buffer, byteOffset = 0 } = yield* allocationRounds(
      context,
      allocating,
      exchange,
      bytes,
    );
    result = new (request.kind as BufferKind)(buffer, byteOffset, count);
  }
  const fields = { operator: 'alloc', array, count };
  return runPhases(context, { fields, phases: rounds(), result: () => result }, options);
}

const entry: Entry<Request, CallOptions> = {
  name: 'alloc',
  options: optionNames(),
  start: startAlloc,
};

export async function alloc<T>(
  comm: unknown,
  request: Request,
  options: CallOptions | undefined,
): Promise<T> {
  try {
    return await invoke(entry, comm, request, options);
  } finally {
    request.allocating?.return(undefined as never);
  }
}

export function free(array: TypedArray): void {
  const { allocation, bytes, calls } =
    allocationOf(array) ?? expected('free', 'its argument', array, 'an array from comm.alloc()');
  if (array.byteLength !== bytes) {
    refuse('free: this is only a part of an array from comm.alloc(). Pass the whole array.');
  }
  const [operator] = calls.values();
  if (operator) refuse(`free: a call of ${operator} still has this array. Await it first.`);
  allocation.free();
}
