import {
  type AccessTask,
  bytesOf,
  countOf,
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  type FoldTask,
  mixesTypes,
  type Program,
  REDUCE_OPS,
  repeatOf,
  SCRATCH,
  type SendTask,
  type Slice,
  type Task,
  type TypedArray,
  unroll,
} from '@hcomm/plugin-api';
import type { ChannelHandle } from '../../common/channel-handle.js';
import { type SocketStream, StreamEnded } from '../../common/socket-stream.js';
import { withCopies } from '../arrays.js';
import { type Fault, Launch } from '../comm-engine.js';
import type { ProgramUse } from '../program-use.js';
import type { ThreadEvent, ThreadTrace } from '../trace.js';
import { type AccessPort, AccessRefused, FRAME, OVERWRITE } from './access-port.js';
import { foldBytes, foldMixed } from './kernels.js';
import type { Notifies } from './notifies.js';

const ENVELOPE_BYTES = 16;
const SEND_PIECE_BYTES = 256 * 1024;
const FOLD_PIECE_BYTES = 128 * 1024;

/** A loaded program with all that it runs on. */
export interface Binding {
  readonly program: Program;
  readonly use: ProgramUse;
  readonly channels: ReadonlyMap<number, ChannelHandle>;
  readonly portOf: (channel: ChannelHandle) => AccessPort;
  readonly notifies: Notifies;
  readonly progress: Int32Array | undefined;
  readonly trace: ThreadTrace | undefined;
  readonly scratchOf: (size: number) => Uint8Array;
}

class Faulted extends Error {
  constructor(readonly fault: Fault) {
    super(fault.kind);
  }
}

/** One launch on the TypeScript executor. */
export class Run extends Launch {
  readonly #elementBytes: number;
  #scratch: Uint8Array = new Uint8Array(0);
  #stepIndex = 0;
  #pass = 0;

  constructor(
    private readonly binding: Binding,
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

  /** Resolves to the fault, if there is one. */
  async execute(): Promise<Fault | undefined> {
    const { program, use, progress, scratchOf } = this.binding;
    if (this.arrays.some((array, i) => array.byteLength < use.bytes[i]))
      return { kind: 'shortArray' };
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
        await this.#step(tasks);
      }
      if (progress) progress[0] = -1;
      return undefined;
    } catch (error) {
      if (error instanceof Faulted) return error.fault;
      if (error instanceof RangeError) return { kind: 'noMemory' };
      throw error;
    } finally {
      this.#note('ended');
    }
  }

  #note(kind: ThreadEvent['kind'], peer?: number): void {
    this.binding.trace?.record(kind, this.call, this.#stepIndex, this.#pass, peer);
  }

  /** Tasks that use one stream in one direction take turns; all others run together. */
  #step(tasks: readonly Task[]): Promise<unknown> {
    if (tasks.length === 1) return this.#task(tasks[0]);
    const sending = new Map<number, Promise<void>>();
    const receiving = new Map<number, Promise<void>>();
    return Promise.all(
      tasks.map((task) => {
        const turns = task.kind === 'send' ? sending : receiving;
        const peers =
          task.kind === 'send' ? [task.peer] : task.kind === 'fold' ? peersOf(task) : [];
        const earlier = peers.flatMap((peer) => turns.get(peer) ?? []);
        const done =
          earlier.length > 0 ? Promise.all(earlier).then(() => this.#task(task)) : this.#task(task);
        for (const peer of peers) turns.set(peer, done);
        return done;
      }),
    );
  }

  async #task(task: Task): Promise<void> {
    const { notifies } = this.binding;
    switch (task.kind) {
      case 'send':
        return this.#send(task);
      case 'fold':
        return this.#fold(task);
      case 'threadNotifyRecord':
        return notifies.record(task.notify);
      case 'threadNotifyWait':
        await notifies
          .wait(task.notify)
          .catch(() => Promise.reject(new Faulted({ kind: 'aborted' })));
        // Its Thread was closed meanwhile, so the record is another's.
        if (this.settled) notifies.record(task.notify);
        return;
      case 'channelNotifyWait':
        return this.#with(task.peer, this.#port(task.peer).notifies.wait(task.notify));
      case 'channelNotifyRecord':
        return this.#signal(task.peer, FRAME.notify, task.notify);
      case 'fence':
        return this.#signal(task.peer, FRAME.fence, 0);
      default:
        return this.#access(task);
    }
  }

  // The socket gets copies: it may still hold them after the call has failed.
  async #send({ peer, source, wire }: SendTask): Promise<void> {
    const width = this.#widthOf(wire);
    let left = countOf(source) * width;
    let piece = this.#stream(peer).outbox(Math.min(ENVELOPE_BYTES + left, SEND_PIECE_BYTES));
    piece.writeInt32LE(this.call | 0, 0);
    piece.writeInt32LE(this.check | 0, 4);
    piece.writeBigUInt64LE(BigInt(left), 8);
    let filled = ENVELOPE_BYTES;
    for (const slice of source) {
      for (let at = 0, size = slice.count * width; at < size;) {
        if (filled === piece.length) {
          await this.#with(peer, this.#stream(peer).write(piece));
          if (left < piece.length) piece = piece.subarray(0, left);
          filled = 0;
        }
        const taken = Math.min(size - at, piece.length - filled);
        piece.set(this.#bytes(slice, at, taken), filled);
        at += taken;
        filled += taken;
        left -= taken;
      }
    }
    await this.#with(peer, this.#stream(peer).write(piece));
    this.#note('sent', peer);
  }

  async #fold(task: FoldTask): Promise<void> {
    const { target, operands } = task;
    const peers = peersOf(task);
    const width = this.#widthOf(task.wire);
    const mixes = mixesTypes(task, this.binding.program.dtype);
    for (const peer of peers) await this.#open(peer, countOf(target) * width);
    for (const [index, slice] of target.entries()) {
      for (let at = 0; at < slice.count;) {
        let count = Math.min(slice.count - at, FOLD_PIECE_BYTES / width);
        const received = new Map<number, Uint8Array>();
        for (const peer of peers) {
          // A lone peer's elements are taken as they come. Several peers' must keep in step.
          const unit = peers.length > 1 ? count * width : width;
          const bytes = await this.#with(peer, this.#stream(peer).readSome(count * width, unit));
          received.set(peer, bytes);
          count = bytes.length / width;
        }
        const pieces = operands.map((each) =>
          typeof each === 'number' ? received.get(each)! : this.#elements(each[index], at, count),
        );
        this.#foldPiece(task, mixes, index, this.#elements(slice, at, count), pieces);
        at += count;
      }
    }
    for (const peer of peers) this.#note('received', peer);
  }

  #foldPiece(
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
      foldMixed(op, { dtype: target[index].dtype ?? dtype, bytes: into }, typed, divisor);
    } else if (operands.length > 1 || divisor !== 1) foldBytes(dtype, op, into, pieces, divisor);
    else into.set(pieces[0]);
  }

  /** Checks a message's envelope before a single byte of the target is written. */
  async #open(peer: number, expectedBytes: number): Promise<void> {
    this.#note('stalled', peer);
    const envelope = await this.#with(peer, this.#stream(peer).readExactly(ENVELOPE_BYTES));
    this.#note('resumed', peer);
    const view = new DataView(envelope.buffer, envelope.byteOffset, ENVELOPE_BYTES);
    const [call, check] = [view.getInt32(0, true), view.getInt32(4, true)];
    const bytes = Number(view.getBigUint64(8, true));
    if (call === (this.call | 0) && check === (this.check | 0) && bytes === expectedBytes) return;
    throw new Faulted({ kind: 'mismatch', peer, call, check, bytes, expectedBytes });
  }

  #signal(peer: number, kind: number, key: number): Promise<void> {
    const frame = { kind, dtype: 0, op: OVERWRITE, key, offset: 0, size: 0 };
    return this.#with(peer, this.#port(peer).request(frame));
  }

  #access({ kind, peer, local, remote, reduce }: AccessTask): Promise<void> {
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
    return this.#with(
      peer,
      this.#port(peer).request(frame, () => this.#bytes(local, 0, size)),
    );
  }

  #widthOf(dtype: DataType | undefined): number {
    return dtype ? ELEMENT_BYTES[dtype] : this.#elementBytes;
  }

  #elements(slice: Slice, first: number, count: number): Uint8Array {
    const width = this.#widthOf(slice.dtype);
    return this.#bytes(slice, first * width, count * width);
  }

  /** Looked up afresh for every piece: during a wait, the array may go or the call may end. */
  #bytes({ buffer, offset, dtype }: Slice, at: number, size: number): Uint8Array {
    if (this.settled) throw new Faulted({ kind: 'aborted' });
    const start = offset * this.#widthOf(dtype) + at;
    const whole = buffer === SCRATCH ? this.#scratch : bytesOf(this.arrays[buffer]);
    if (size > 0 && start + size > whole.length) throw new Faulted({ kind: 'shortArray' });
    return whole.subarray(start, start + size);
  }

  /** Waits for `peer`, and turns the end of its channel into a fault. */
  async #with<T>(peer: number, pending: Promise<T>): Promise<T> {
    if (this.binding.progress) this.binding.progress[0] = peer;
    try {
      return await pending;
    } catch (error) {
      if (error instanceof StreamEnded) throw new Faulted({ kind: 'closed', peer });
      if (error instanceof AccessRefused) throw new Faulted({ kind: 'refused', peer });
      throw error;
    }
  }

  #stream(peer: number): SocketStream {
    return this.binding.channels.get(peer)!.messages as SocketStream;
  }

  #port(peer: number): AccessPort {
    return this.binding.portOf(this.binding.channels.get(peer)!);
  }
}

function peersOf({ operands }: FoldTask): number[] {
  return operands.filter((operand) => typeof operand === 'number');
}
