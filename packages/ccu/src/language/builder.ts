import {
  type AccessTask,
  ARGUMENTS,
  channelNotifyRecord,
  channelNotifyWait,
  type Condition,
  ELEMENT_BYTES,
  fence,
  fold,
  INPUT,
  type KernelBuilder,
  type KernelEvent,
  type LocalAddress,
  NUMBER_TYPES,
  type NumberType,
  ON_CHIP,
  OUTPUT,
  read,
  readReduce,
  type RemoteAddress,
  type Scalar,
  SCRATCH,
  send,
  type Slice,
  slice,
  type Task,
  threadNotifyRecord,
  threadNotifyWait,
  type Value,
  type ValueList,
  type Variable,
  type Word,
  write,
  writeReduce,
} from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';
import { Local, localOf, Remote, remoteOf, sizeOf } from './addresses.js';
import type { Tape } from './tape.js';
import { RecordedValue, RecordedVariable, snapshotOf, truthOf, wordOf } from './values.js';

/** The on-chip memory is handed out in units of this size. */
export const BUFFER_BYTES = 4096;

/** The steps of an `inWindows` that is being recorded. */
interface Windows {
  readonly window: Word;
  readonly scratchCount: RecordedVariable;
}

/** Turns the calls of a kernel's `record` into instructions. */
export class Builder implements KernelBuilder {
  readonly input: LocalAddress;
  readonly output: LocalAddress;
  onChipBytes = 0;
  argumentCount = 0;
  readonly #tape: Tape;
  readonly #elementBytes: number;
  #together = false;
  #windows: Windows | undefined;

  constructor(tape: Tape, elementBytes: number) {
    this.#tape = tape;
    this.#elementBytes = elementBytes;
    this.input = new Local(tape, INPUT);
    this.output = new Local(tape, OUTPUT);
  }

  /** The next `length` numbers of the arguments. */
  parameter(name: string, length: number): ValueList {
    const tape = this.#tape;
    const first = this.argumentCount;
    this.argumentCount += length;
    const at = (index: Scalar): Value => {
      const word = wordOf(tape, index);
      const within = tape.compute(
        'min',
        tape.compute('lt', -1, word),
        tape.compute('lt', word, length),
      );
      this.#demand(within, `an index lies outside the argument ${name}`);
      const byte = tape.compute('mul', tape.compute('add', word, first), ELEMENT_BYTES.fp64);
      return this.#load(ARGUMENTS, 'fp64', byte);
    };
    return { length, at };
  }

  buffer(count: number): LocalAddress {
    if (!Number.isSafeInteger(count) || count < 1) {
      this.#tape.refuse('the size of an on-chip buffer must be a constant above 0');
    }
    const start = this.onChipBytes;
    const bytes = count * this.#elementBytes;
    this.onChipBytes += Math.ceil(bytes / BUFFER_BYTES) * BUFFER_BYTES;
    const bounds = { start, end: start + bytes };
    return new Local(this.#tape, ON_CHIP, start / this.#elementBytes, bounds);
  }

  scratch(count: Scalar): LocalAddress {
    const tape = this.#tape;
    const { window, scratchCount } = this.#windows ?? tape.refuse('scratch() needs inWindows()');
    const address = new Local(tape, SCRATCH, snapshotOf(tape, scratchCount));
    const held = tape.compute('min', sizeOf(tape, count), window);
    scratchCount.set(scratchCount.add(new RecordedValue(tape, held)));
    return address;
  }

  remote(peer: number, key: number): RemoteAddress {
    return new Remote(this.#tape, this.#peer(peer), key);
  }

  event(index: number, peer?: number): KernelEvent {
    const [record, wait] =
      peer === undefined
        ? [threadNotifyRecord(index), threadNotifyWait(index)]
        : [channelNotifyRecord(this.#peer(peer), index), channelNotifyWait(peer, index)];
    return { record: () => this.#issue(record), wait: () => this.#issue(wait) };
  }

  variable(initial: Scalar): Variable {
    return new RecordedVariable(this.#tape, initial);
  }

  load(type: NumberType, address: LocalAddress, index: Scalar = 0): Value {
    const { buffer, at } = this.#locate(type, address, index);
    return this.#load(buffer, type, at);
  }

  store(type: NumberType, address: LocalAddress, index: Scalar, value: Scalar): void {
    const from = wordOf(this.#tape, value);
    this.#tape.emit({ op: 'store', from, type, ...this.#locate(type, address, index) });
  }

  if(condition: Condition, then: () => void, otherwise?: () => void): void {
    const tape = this.#tape;
    const land = tape.jumpAhead(truthOf(tape, condition));
    this.record(then);
    const leave = otherwise && tape.jumpAhead(0);
    land();
    if (otherwise) this.record(otherwise);
    leave?.();
  }

  while(condition: () => Condition, body: () => void): void {
    const tape = this.#tape;
    const target = tape.instructions.length;
    if (typeof condition !== 'function') tape.refuse('while() takes its condition as a function');
    const leave = tape.jumpAhead(truthOf(tape, condition()));
    this.record(body);
    tape.emit({ op: 'jump', unless: 0, target });
    leave();
  }

  for(start: Scalar, end: Scalar, body: (index: Value) => void): void {
    const tape = this.#tape;
    const limit = new RecordedValue(tape, snapshotOf(tape, end));
    const index = this.variable(start);
    this.while(
      () => index.lt(limit),
      () => {
        this.record(() => body(index));
        index.set(index.add(1));
      },
    );
  }

  assert(condition: Condition, message: string): void {
    this.#demand(truthOf(this.#tape, condition), String(message));
  }

  together(body: () => void): void {
    if (this.#together) return this.record(body);
    this.#together = true;
    this.record(body);
    this.#together = false;
    this.#endStep();
  }

  inWindows(window: Scalar, body: () => void): void {
    const tape = this.#tape;
    if (this.#together || this.#windows) {
      tape.refuse('inWindows() cannot be within together() or another inWindows()');
    }
    if (typeof window === 'number' && window < 1) tape.refuse('a window must be above 0');
    const scratchCount = new RecordedVariable(tape, 0);
    const windows = (this.#windows = { window: snapshotOf(tape, window), scratchCount });
    this.record(body);
    this.#windows = undefined;
    tape.emit({ op: 'run', window: windows.window, scratchCount: scratchCount.word });
  }

  send(peer: number, source: LocalAddress, count: Scalar): void {
    this.#issue(send(this.#peer(peer), this.#slice(source, count)));
  }

  recv(peer: number, target: LocalAddress, count: Scalar): void {
    this.fold(target, [this.#peer(peer)], count);
  }

  fold(
    target: LocalAddress,
    operands: readonly (number | LocalAddress)[],
    count: Scalar,
    divisor: Scalar = 1,
  ): void {
    const tape = this.#tape;
    if (typeof divisor === 'number' && !(divisor > 0)) tape.refuse('a divisor must be above 0');
    const from = operands.map((each) =>
      typeof each === 'number' ? this.#peer(each) : this.#slice(each, count),
    );
    const by = typeof divisor === 'number' ? divisor : wordOf(tape, divisor);
    this.#issue(fold(this.#slice(target, count), from, by));
  }

  localCopy(target: LocalAddress, source: LocalAddress, count: Scalar): void {
    this.fold(target, [localOf(this.#tape, source)], count);
  }

  localReduce(target: LocalAddress, source: LocalAddress, count: Scalar): void {
    this.fold(target, [target, localOf(this.#tape, source)], count);
  }

  write(target: RemoteAddress, source: LocalAddress, count: Scalar): void {
    this.#access(target, source, count, write);
  }

  writeReduce(target: RemoteAddress, source: LocalAddress, count: Scalar): void {
    this.#access(target, source, count, writeReduce);
  }

  read(target: LocalAddress, source: RemoteAddress, count: Scalar): void {
    this.#access(source, target, count, (peer, there, here) => read(peer, here, there));
  }

  readReduce(target: LocalAddress, source: RemoteAddress, count: Scalar): void {
    this.#access(source, target, count, (peer, there, here) => readReduce(peer, here, there));
  }

  fence(peer: number): void {
    this.#issue(fence(this.#peer(peer)));
  }

  /** Runs a function of the kernel's author. */
  record(body: () => unknown): void {
    const result = body() as Partial<Promise<unknown>> | undefined;
    if (typeof result?.catch !== 'function') return;
    // Its continuation will find the tape closed.
    void result.catch(() => undefined);
    this.#tape.refuse('it records in an async function. Tasks wait by themselves');
  }

  #access(
    remote: RemoteAddress,
    local: LocalAddress,
    count: Scalar,
    make: (peer: number, there: Slice, here: Slice) => AccessTask,
  ): void {
    const { peer, key, offset } = remoteOf(this.#tape, remote);
    const here = this.#slice(local, count);
    this.#issue(make(peer, slice(key, offset, here.count), here));
  }

  #peer(peer: number): number {
    if (Number.isInteger(peer) && peer >= 0) return peer;
    return this.#tape.refuse('a peer must be a constant from 0 up');
  }

  #issue(task: Task): void {
    if (this.#windows && task.kind !== 'send' && task.kind !== 'fold') {
      this.#tape.refuse('only messages and local tasks can be within inWindows()');
    }
    this.#tape.emit({ op: 'task', task });
    if (!this.#together) this.#endStep();
  }

  #endStep(): void {
    this.#tape.emit(
      this.#windows ? { op: 'step' } : { op: 'run', window: Infinity, scratchCount: 0 },
    );
  }

  #slice(address: LocalAddress, count: Scalar): Slice {
    const tape = this.#tape;
    const local = localOf(tape, address);
    const size = sizeOf(tape, count);
    if (local.buffer === SCRATCH && !this.#windows)
      tape.refuse('scratch ends with its inWindows()');
    if (local.bounds) {
      const inBytes = (word: Word): Word => tape.compute('mul', word, this.#elementBytes);
      this.#confine(local, inBytes(local.offset), inBytes(size));
    }
    return slice(local.buffer, local.offset, size);
  }

  #locate(type: NumberType, address: LocalAddress, index: Scalar): { buffer: number; at: Word } {
    const tape = this.#tape;
    if (!NUMBER_TYPES.includes(type)) tape.refuse(`numbers can be ${NUMBER_TYPES.join(', ')}`);
    const local = localOf(tape, address);
    if (this.#together || this.#windows || local.buffer === SCRATCH) {
      tape.refuse(
        'load() and store() cannot be within together() or inWindows(), whose tasks run later',
      );
    }
    const base = tape.compute('mul', local.offset, this.#elementBytes);
    const skipped = tape.compute('mul', wordOf(tape, index), ELEMENT_BYTES[type]);
    const at = base === 0 ? skipped : tape.compute('add', base, skipped);
    this.#confine(local, at, ELEMENT_BYTES[type]);
    return { buffer: local.buffer, at };
  }

  #load(buffer: number, type: NumberType, at: Word): Value {
    const to = this.#tape.newRegister();
    this.#tape.emit({ op: 'load', to, buffer, type, at });
    return new RecordedValue(this.#tape, to);
  }

  /** The sequencer knows where the on-chip memory ends, but not where each buffer in it does. */
  #confine({ bounds }: Local, at: Word, bytes: Word): void {
    if (!bounds) return;
    const tape = this.#tape;
    const fromStart = tape.compute('lt', bounds.start - 1, at);
    const toEnd = tape.compute('lt', tape.compute('add', at, bytes), bounds.end + 1);
    this.#demand(
      tape.compute('min', fromStart, toEnd),
      'an address lies outside its on-chip buffer',
    );
  }

  #demand(unless: Word, message: string): void {
    if (isRegister(unless)) this.#tape.emit({ op: 'trap', unless, message });
    else if (unless === 0) this.#tape.refuse(message);
  }
}
