import { totalmem } from 'node:os';
import {
  type Allocating,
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

interface Request {
  readonly kind: unknown;
  readonly length: unknown;
  /** Holds descriptors until it is ended. */
  allocating?: Allocating;
}

function nameOfKind(kind: unknown): string {
  const isKind =
    typeof kind === 'function' && 'BYTES_PER_ELEMENT' in kind && !Object.is(kind, Buffer);
  const name = isKind ? typedArrayName(new (kind as ArrayKind<TypedArray>)(0)) : undefined;
  return name ?? expected('alloc', 'the first argument', kind, 'a class such as Float32Array');
}

/** For a plugin that has no mapped memory. The one round checks that all ranks ask alike. */
function* ordinary(bytes: number): Allocating {
  yield new Uint8Array(ALLOCATION_NOTE_BYTES);
  return { buffer: new ArrayBuffer(bytes), free: () => undefined };
}

function startAlloc(context: Context, request: Request, options: CallOptions): unknown {
  const array = nameOfKind(request.kind);
  const kind = request.kind as ArrayKind<TypedArray> & (new (buffer: ArrayBufferLike, byteOffset: number, length: number) => TypedArray);
  const count = checkWhole('alloc', 'length', request.length, 0, Number.MAX_SAFE_INTEGER);
  const bytes = count * kind.BYTES_PER_ELEMENT;
  if (bytes > totalmem()) {
    const message = `alloc: ${bytes} bytes are more than this host's memory. Ask for less.`;
    throw new HcclError('HCCL_E_MEMORY', message);
  }
  const gather = {
    operator: 'allGather',
    dtype: 'uint8',
    inPlace: true,
    algo: options.algo,
  } as const;
  const { executable } = context.plans.prepare({ ...gather, count: ALLOCATION_NOTE_BYTES });
  const allocating = (request.allocating = context.handle.allocate?.(bytes, true) ?? ordinary(bytes));
  let result: TypedArray;
  function* rounds(): Generator<Phase> {
    let round = allocating.next();
    while (!round.done) {
      const notes = new Uint8Array(context.size * ALLOCATION_NOTE_BYTES);
      notes.set(round.value, context.rank * ALLOCATION_NOTE_BYTES);
      yield { executable, input: notes, output: notes };
      round = allocating.next(notes);
    }
    addAllocation(round.value, bytes);
    result = new kind(round.value.buffer, round.value.byteOffset ?? 0, count);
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
