import { SCRATCH, type TypedArray } from '@hcomm/plugin-api';
import { NOTHING, type Piece, Region } from '../../common/wasm-memory.js';
import { withCopies } from '../arrays.js';
import { Launch } from '../comm-engine.js';
import type { ThreadEvent, ThreadTrace } from '../trace.js';
import type { Binding, BoundStep, BoundTask } from './binding.js';
import type { CursorHost } from './cursors.js';
import { Faulted, NO_PEER } from './resumable.js';

/** What the launches of one Thread share. */
export interface RunHost {
  readonly progress: Int32Array | undefined;
  readonly trace: ThreadTrace | undefined;
  scratchOf(size: number): Region;
}

const NO_STEP: BoundStep = { pass: 0, index: 0, tasks: [] };

/** An array that loses its bytes changes its length. */
const known = new WeakMap<TypedArray, { readonly length: number; readonly region: Region }>();

function regionOf(array: TypedArray): Region {
  const { length } = array;
  const entry = known.get(array);
  if (entry?.length === length) return entry.region;
  const region = new Region(array);
  known.set(array, { length, region });
  return region;
}

/** One launch on the TypeScript executor. */
export class Run extends Launch implements CursorHost {
  /** The peer that it waits for, or `NO_PEER`. */
  awaited = NO_PEER;
  #step = NO_STEP;
  /** How many steps it has begun. */
  #position = 0;

  constructor(
    readonly binding: Binding,
    private readonly host: RunHost,
    readonly call: number,
    readonly check: number,
    private arrays: readonly TypedArray[],
  ) {
    super();
  }

  /** Goes on until it would wait, and gives whether it is done. It throws `Faulted`, or a `RangeError` if memory is short. */
  advance(): boolean {
    if (this.#position === 0) this.#begin();
    for (;;) {
      if (!this.#advanceStep()) return false;
      const step = this.binding.step(this.#position++);
      if (!step) break;
      this.#step = step;
      this.note('step');
      if (this.host.progress) this.host.progress[1] = step.index;
      for (let i = 0; i < step.tasks.length; i++) {
        step.tasks[i].done = false;
        step.tasks[i].cursor.begin(this);
      }
    }
    this.#end();
    return true;
  }

  abort(): void {
    if (this.#step === NO_STEP) return;
    for (const { cursor } of this.#step.tasks) {
      cursor.withdraw?.();
      cursor.abort?.();
    }
    this.#end();
  }

  copyInputs(): void {
    const { arrays, binding } = this;
    this.arrays = withCopies(
      arrays,
      (a) => !arrays.some((b, i) => a === b && binding.use.written[i]),
    );
    for (const { cursor } of this.#step.tasks) cursor.withdraw?.();
  }

  piece(buffer: number, at: number, size: number): Piece {
    if (size === 0) return NOTHING;
    const { host, binding } = this;
    const region =
      buffer === SCRATCH ? host.scratchOf(binding.scratchBytes) : regionOf(this.arrays[buffer]);
    if (at + size > region.size) throw new Faulted({ kind: 'shortArray' });
    return region.piece(at, size);
  }

  note(kind: ThreadEvent['kind'], peer?: number): void {
    this.host.trace?.record(kind, this.call, this.#step.index, this.#step.pass, peer);
  }

  #begin(): void {
    const { use, scratchBytes } = this.binding;
    for (let i = 0; i < this.arrays.length; i++) {
      if (regionOf(this.arrays[i]).size < use.bytes[i]) throw new Faulted({ kind: 'shortArray' });
    }
    this.host.scratchOf(scratchBytes);
    this.note('began');
  }

  #end(): void {
    this.note('ended');
    this.#step = NO_STEP;
    this.awaited = NO_PEER;
  }

  #advanceStep(): boolean {
    const { tasks } = this.#step;
    let done = true;
    this.awaited = NO_PEER;
    for (let i = 0; i < tasks.length; i++) {
      const task = tasks[i];
      if (task.done) continue;
      if (task.after.every(isDone)) {
        if ((task.done = task.cursor.advance(this))) continue;
        if (this.awaited === NO_PEER) this.awaited = task.cursor.awaited;
      }
      done = false;
    }
    return done;
  }
}

const isDone = ({ done }: BoundTask): boolean => done;
