import {
  type AccessTask,
  type Block,
  bytesOf,
  countOf,
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  type FoldTask,
  mixesTypes,
  type Program,
  REDUCE_OPS,
  SCRATCH,
  type SendTask,
  type Slice,
  type Task,
  type TypedArray,
  unroll,
} from '@hcomm/plugin-api';
import { byteLengthOf, isScaled, repeatOf } from '@hcomm/plugin-api/internal';
import type { ChannelHandle, TypeScriptHandle } from '../../common/channel-handle.js';
import { NO_BYTES } from '../../common/stream.js';
import { withCopies } from '../arrays.js';
import { Launch } from '../comm-engine.js';
import type { ProgramUse } from '../program-use.js';
import type { ThreadEvent, ThreadTrace } from '../trace.js';
import { type AccessPort, FRAME, OVERWRITE } from './access-port.js';
import { reduceBytes, reduceMixed } from './kernels.js';
import {
  Faulted,
  flush,
  NO_PEER,
  type Notifies,
  peek,
  type Resumable,
  write,
} from './resumable.js';

const ENVELOPE_BYTES = 16;
const PIECE_BYTES = 128 * 1024;

export type CpuChannel = ChannelHandle<TypeScriptHandle>;

/** A loaded program with all that it runs on. */
export interface Binding {
  readonly program: Program;
  readonly use: ProgramUse;
  readonly channels: ReadonlyMap<number, CpuChannel>;
  readonly ports: ReadonlyMap<number, AccessPort>;
  readonly notifies: Notifies;
  readonly progress: Int32Array | undefined;
  readonly trace: ThreadTrace | undefined;
  readonly scratchOf: (size: number) => Uint8Array;
}

/** One launch on the TypeScript executor. */
export class Run extends Launch {
  /** It throws `Faulted`, or a `RangeError` if memory is short. */
  readonly work: Resumable = this.#execute();
  readonly #elementBytes: number;
  #scratch = NO_BYTES;
  #stepIndex = 0;
  #pass = 0;

  constructor(
    readonly binding: Binding,
    private readonly call: number,
    private readonly check: number,
    private arrays: readonly TypedArray[],
  ) {
    super();
    this.#elementBytes = ELEMENT_BYTES[binding.program.dtype];
  }

  copyInputs(): void {
    const { arrays, binding } = this;
    this.arrays = withCopies(
      arrays,
      (a) => !arrays.some((b, i) => a === b && binding.use.written[i]),
    );
  }

  *#execute(): Resumable {
    const { program, use, progress, scratchOf } = this.binding;
    if (this.arrays.some((array, i) => array.byteLength < use.bytes[i])) {
      throw new Faulted({ kind: 'shortArray' });
    }
    this.#note('began');
    try {
      this.#scratch = scratchOf(
        repeatOf(program).depth * program.scratchCount * this.#elementBytes,
      );
      for (const { tasks, index, pass } of unroll(program)) {
        this.#stepIndex = index;
        this.#pass = pass;
        this.#note('step');
        if (progress) progress[1] = index;
        yield* tasks.length === 1 ? this.#task(tasks[0]) : this.#together(tasks);
      }
    } finally {
      this.#note('ended');
    }
  }

  #note(kind: ThreadEvent['kind'], peer?: number): void {
    this.binding.trace?.record(kind, this.call, this.#stepIndex, this.#pass, peer);
  }

  /** Tasks that use one stream in one direction take turns; all others advance together. */
  *#together(tasks: readonly Task[]): Resumable {
    let left = tasks.map((task) => ({ turns: turnsOf(task), work: this.#task(task) }));
    try {
      for (;;) {
        const taken = new Set<number>();
        let awaited = NO_PEER;
        left = left.filter(({ turns, work }) => {
          const step = turns.some((turn) => taken.has(turn)) ? undefined : work.next();
          if (step?.done) return false;
          if (step && awaited === NO_PEER) awaited = step.value;
          for (const turn of turns) taken.add(turn);
          return true;
        });
        if (left.length === 0) return;
        yield awaited;
      }
    } finally {
      for (const { work } of left) work.return();
    }
  }

  #task(task: Task): Resumable {
    switch (task.kind) {
      case 'send':
        return this.#send(task);
      case 'fold':
        return this.#reduce(task);
      case 'threadNotifyRecord':
      case 'threadNotifyWait':
        return this.#threadNotify(task.kind === 'threadNotifyWait', task.notify);
      case 'channelNotifyWait':
        return this.binding.ports.get(task.peer)!.takeNotify(task.peer, task.notify);
      case 'channelNotifyRecord':
        return this.#signal(task.peer, FRAME.notify, task.notify);
      case 'fence':
        return this.#signal(task.peer, FRAME.fence, 0);
      default:
        return this.#access(task);
    }
  }

  /** A message of scaled int8 is only moved, so its slices can count its bytes. */
  #moved(block: Block, wire: DataType | undefined): Block {
    const { dtype } = this.binding.program;
    if (!isScaled(wire, dtype)) return block;
    return block.map((each) => ({ ...each, count: byteLengthOf(each.count, wire, dtype) }));
  }

  *#send(task: SendTask): Resumable {
    const { peer, wire } = task;
    const source = this.#moved(task.source, wire);
    const width = this.#widthOf(wire);
    const size = countOf(source) * width;
    const envelope = Buffer.allocUnsafe(ENVELOPE_BYTES);
    envelope.writeInt32LE(this.call | 0, 0);
    envelope.writeInt32LE(this.check | 0, 4);
    envelope.writeBigUInt64LE(BigInt(size), 8);
    const payloadFrom = (at: number): Uint8Array[] => {
      const parts: Uint8Array[] = [];
      for (const slice of source) {
        const sliceBytes = slice.count * width;
        if (at < sliceBytes) parts.push(this.#bytes(slice, at, sliceBytes - at));
        at = Math.max(0, at - sliceBytes);
      }
      return parts;
    };
    yield* write(this.#messages(peer), envelope, size, payloadFrom, peer);
    yield* flush(this.#messages(peer), peer);
    this.#note('sent', peer);
  }

  *#reduce(task: FoldTask): Resumable {
    const peers = peersOf(task);
    const width = this.#widthOf(task.wire);
    const target = peers.length > 0 ? this.#moved(task.target, task.wire) : task.target;
    const mixes = target === task.target && mixesTypes(task, this.binding.program.dtype);
    if (target !== task.target) task = { ...task, target };
    for (const peer of peers) yield* this.#open(peer, countOf(target) * width);
    for (let index = 0; index < target.length; index++) {
      for (let at = 0; at < target[index].count;) {
        const count = this.#reduceReady(task, mixes, index, at);
        if (count === 0) for (const peer of peers) yield* peek(this.#messages(peer), width, peer);
        at += count;
      }
    }
    for (const peer of peers) this.#note('received', peer);
  }

  /** Fills one slice from element `at` on, as far as every peer's elements have come. */
  #reduceReady(task: FoldTask, mixes: boolean, index: number, at: number): number {
    const { target, operands } = task;
    const width = this.#widthOf(task.wire);
    let count = Math.min(target[index].count - at, PIECE_BYTES / width);
    const pieces: Uint8Array[] = [];
    for (const each of operands) {
      const ready = typeof each === 'number' && this.#messages(each).stream.peek(width);
      if (ready) count = Math.min(count, Math.floor(ready.length / width));
      pieces.push(ready || NO_BYTES);
    }
    if (count === 0) return 0;
    operands.forEach((each, i) => {
      pieces[i] =
        typeof each === 'number'
          ? pieces[i].subarray(0, count * width)
          : this.#elements(each[index], at, count, mixes);
    });
    this.#combine(task, mixes, index, this.#elements(target[index], at, count, mixes), pieces);
    for (const each of operands) {
      if (typeof each === 'number') this.#messages(each).stream.consume(count * width);
    }
    return count;
  }

  #combine(
    task: FoldTask,
    mixes: boolean,
    index: number,
    into: Uint8Array,
    pieces: Uint8Array[],
  ): void {
    const { target, operands, divisor, wire } = task;
    const { dtype, op } = this.binding.program;
    if (mixes) {
      const typed = operands.map((each, i) => ({
        dtype: (typeof each === 'number' ? wire : each[index].dtype) ?? dtype,
        bytes: pieces[i],
      }));
      reduceMixed(op, { dtype: target[index].dtype ?? dtype, bytes: into }, typed, divisor);
    } else if (operands.length > 1 || divisor !== 1) reduceBytes(dtype, op, into, pieces, divisor);
    else into.set(pieces[0]);
  }

  /** Checks a message's envelope before a single byte of the target is written. */
  *#open(peer: number, expectedBytes: number): Resumable {
    this.#note('stalled', peer);
    const envelope = yield* peek(this.#messages(peer), ENVELOPE_BYTES, peer);
    this.#note('resumed', peer);
    const view = new DataView(envelope.buffer, envelope.byteOffset, ENVELOPE_BYTES);
    const [call, check] = [view.getInt32(0, true), view.getInt32(4, true)];
    const bytes = Number(view.getBigUint64(8, true));
    this.#messages(peer).stream.consume(ENVELOPE_BYTES);
    if (call === (this.call | 0) && check === (this.check | 0) && bytes === expectedBytes) return;
    throw new Faulted({ kind: 'mismatch', peer, call, check, bytes, expectedBytes });
  }

  *#threadNotify(waits: boolean, notify: number): Resumable {
    const { notifies } = this.binding;
    if (!waits) return notifies.record(notify);
    while (!notifies.take(notify)) yield NO_PEER;
  }

  #signal(peer: number, kind: number, key: number): Resumable {
    const frame = { kind, dtype: 0, op: OVERWRITE, key, offset: 0, size: 0 };
    return this.binding.ports.get(peer)!.request(peer, frame);
  }

  #access({ kind, peer, local, remote, reduce }: AccessTask): Resumable {
    const { dtype, op } = this.binding.program;
    const size = local.count * this.#elementBytes;
    const frame = {
      kind: FRAME[kind],
      dtype: DATA_TYPES.indexOf(dtype),
      op: reduce ? REDUCE_OPS.indexOf(op) : OVERWRITE,
      key: remote.buffer,
      offset: remote.offset * this.#elementBytes,
      size,
    };
    return this.binding.ports.get(peer)!.request(peer, frame, () => this.#bytes(local, 0, size));
  }

  #widthOf(dtype: DataType | undefined): number {
    return dtype ? ELEMENT_BYTES[dtype] : this.#elementBytes;
  }

  #elements(slice: Slice, first: number, count: number, mixes: boolean): Uint8Array {
    const { dtype } = this.binding.program;
    const width = this.#widthOf(slice.dtype);
    if (!mixes) return this.#bytes(slice, first * width, count * width);
    const [at, size] = [first, count].map((n) => byteLengthOf(n, slice.dtype, dtype));
    return this.#bytes(slice, at, size);
  }

  /** Looked up afresh for every piece: during a wait, the array may go. */
  #bytes({ buffer, offset, dtype }: Slice, at: number, size: number): Uint8Array {
    const start = offset * this.#widthOf(dtype) + at;
    const whole = buffer === SCRATCH ? this.#scratch : bytesOf(this.arrays[buffer]);
    if (size > 0 && start + size > whole.length) throw new Faulted({ kind: 'shortArray' });
    return whole.subarray(start, start + size);
  }

  #messages(peer: number): TypeScriptHandle {
    return this.binding.channels.get(peer)!.messages;
  }
}

function peersOf({ operands }: FoldTask): number[] {
  return operands.filter((operand) => typeof operand === 'number');
}

/** A number for each stream and direction that a two-sided task uses. */
function turnsOf(task: Task): number[] {
  return task.kind === 'send' ? [-1 - task.peer] : task.kind === 'fold' ? peersOf(task) : [];
}
