import {
  type Block,
  countOf,
  type DataType,
  ELEMENT_BYTES,
  type NumberLocation,
  type Program,
  type Slice,
} from '@hcomm/plugin-api';
import type { Observer, Posted } from '../scheduler.js';

type Elements = Record<number, number | bigint> & { readonly length: number };

/** Types without an entry are only moved: no kernel can load a number from their sums. */
const ARRAYS: Partial<Record<DataType, new (buffer: ArrayBufferLike) => Elements>> = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  fp32: Float32Array,
  fp64: Float64Array,
};

/** Each works on two bigints as well. */
const OPS: Readonly<Record<Program['op'], (a: number, b: number) => number>> = {
  sum: (a, b) => a + b,
  prod: (a, b) => a * b,
  min: (a, b) => (b < a ? b : a),
  max: (a, b) => (b > a ? b : a),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};

/**
 * The actual bytes of all ranks, for kernels whose course depends on them. It checks nothing: a task
 * that it cannot run sets `broken`, and the verifier then says why.
 */
export class Contents implements Observer {
  broken = false;
  readonly #messages = new Map<Posted, Uint8Array>();

  /** `bytesOf` gives a rank's buffer, and `keyOf` the buffer that a peer reaches by a key. */
  constructor(
    private readonly dtype: DataType,
    private readonly bytesOf: (rank: number, buffer: number) => Uint8Array | undefined,
    private readonly keyOf: (rank: number, key: number) => number,
  ) {}

  load(rank: number, { buffer, type, at }: NumberLocation): number {
    const bytes = this.#range(rank, buffer, at, ELEMENT_BYTES[type]).slice();
    return this.broken ? 0 : Number(new ARRAYS[type]!(bytes.buffer)[0]);
  }

  store(rank: number, { buffer, type, at }: NumberLocation, value: number): void {
    const bytes = new Uint8Array(ELEMENT_BYTES[type]);
    new ARRAYS[type]!(bytes.buffer)[0] = type === 'int64' ? BigInt(value) : value;
    const target = this.#range(rank, buffer, at, bytes.length);
    if (!this.broken) target.set(bytes);
  }

  advance(): void {}

  start(posted: Posted): void {
    const { task, thread } = posted;
    if (task.kind === 'send') this.#messages.set(posted, this.#read(thread.rank, task.source));
    if (!('local' in task)) return;
    const remote = { ...task.remote, buffer: this.keyOf(task.peer, task.remote.buffer) };
    const ends = [[thread.rank, [task.local]] as const, [task.peer, [remote]] as const];
    const [source, target] = task.kind === 'write' ? ends : ends.toReversed();
    const values = (task.reduce ? [target, source] : [source]).map((end) => this.#read(...end));
    this.#write(...target, values, thread.program.op, 1);
  }

  finish({ task, thread }: Posted, causes: readonly Posted[]): void {
    if (task.kind !== 'fold') return;
    const messages = causes.map((cause) => this.#messages.get(cause)!);
    for (const cause of causes) this.#messages.delete(cause);
    const values = task.operands.map((each) =>
      typeof each === 'number' ? messages.shift()! : this.#read(thread.rank, each),
    );
    this.#write(thread.rank, task.target, values, thread.program.op, task.divisor);
  }

  #read(rank: number, block: Block): Uint8Array {
    return new Uint8Array(Buffer.concat(block.map((each) => this.#sliceOf(rank, each))));
  }

  #write(
    rank: number,
    block: Block,
    values: readonly Uint8Array[],
    op: Program['op'],
    divisor: number,
  ): void {
    const targets = block.map((each) => this.#sliceOf(rank, each));
    const bytes = countOf(block) * ELEMENT_BYTES[this.dtype];
    this.broken ||= values.some(({ length }) => length !== bytes);
    if (this.broken) return;
    const Kind = ARRAYS[this.dtype];
    if (Kind) {
      const [total, ...others] = values.map(
        ({ buffer }) => new Kind(buffer) as unknown as number[],
      );
      for (let i = 0; i < total.length; i++) {
        for (const other of others) total[i] = OPS[op](total[i], other[i]);
        if (divisor !== 1 && typeof total[i] === 'number') total[i] /= divisor;
      }
    }
    let done = 0;
    for (const target of targets) target.set(values[0].subarray(done, (done += target.length)));
  }

  #sliceOf(rank: number, { buffer, offset, count }: Slice): Uint8Array {
    const width = ELEMENT_BYTES[this.dtype];
    return this.#range(rank, buffer, offset * width, count * width);
  }

  #range(rank: number, buffer: number, at: number, length: number): Uint8Array {
    const whole = this.bytesOf(rank, buffer) ?? new Uint8Array();
    if (length !== 0) this.broken ||= at < 0 || length < 0 || at + length > whole.length;
    return whole.subarray(at, at + length);
  }
}
