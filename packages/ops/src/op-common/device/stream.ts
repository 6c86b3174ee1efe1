// A windowed program, run a few windows at a time. Its messages stay the same, so peers cannot tell.
import {
  type Block,
  countOf,
  ELEMENT_BYTES,
  INPUT,
  type Launcher,
  OUTPUT,
  type Phase,
  type Program,
  SCRATCH,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import { memo } from '../../common/memo.js';
import { CHUNK_BYTES } from '../executor/execute.js';
import { type Copies, type Mirror, startOf } from './mirrors.js';

/** One chunk is read back while the next is transferred and a third is uploaded. */
const IN_FLIGHT = 3;

/** The elements of one slice, and their place in each chunk. Slices are equal or disjoint. */
interface Slot {
  readonly index: number;
  readonly mirror: Mirror;
  readonly slice: Slice;
  /** The program reads it before it writes it. */
  readonly read: boolean;
  written: boolean;
}

const readBy = (task: Task): Block =>
  task.kind === 'send'
    ? task.source
    : task.kind === 'fold'
      ? task.operands.flatMap((operand) => (typeof operand === 'number' ? [] : operand))
      : [];

export class Stream {
  readonly #slots = new Map<string, Slot>();
  /** The elements of each slot in one chunk. */
  readonly #span: number;

  /** `arrays` are the mirrors of the launch's input and output. One that is empty has none. */
  constructor(
    private readonly program: Program,
    private readonly arrays: readonly (Mirror | undefined)[],
  ) {
    for (const step of program.steps) {
      for (const slice of step.flatMap(readBy)) this.#slotOf(slice, true);
      for (const slice of step.flatMap((task) => (task.kind === 'fold' ? task.target : []))) {
        const slot = this.#slotOf(slice, false);
        if (slot) slot.written = true;
      }
    }
    const passBytes = this.#slots.size * program.window * ELEMENT_BYTES[program.dtype];
    this.#span = Math.max(1, Math.floor(CHUNK_BYTES / Math.max(1, passBytes))) * program.window;
  }

  /** Tasks that lag keep windows in scratch, which does not outlast a launch. */
  static suits({ steps }: Program): boolean {
    return steps.flat().every((task) => 'lag' in task && task.lag === 0);
  }

  *phases(launcher: Launcher, copies: Copies): Generator<Phase | Promise<unknown>, void> {
    const slices = this.program.steps
      .flat()
      .flatMap((task) => (task.kind === 'fold' ? task.target : readBy(task)));
    const chunks = Math.max(1, ...slices.map(({ count }) => Math.ceil(count / this.#span)));
    const bytes = this.#slots.size * this.#span * ELEMENT_BYTES[this.program.dtype];
    const ring = Array.from({ length: IN_FLIGHT }, () => new Uint8Array(bytes));
    const move = (access: 'read' | 'write', chunk: number): Promise<unknown> =>
      copies.start(access, this.#copiesOf(access, chunk, ring[chunk % IN_FLIGHT]));
    const uploads: Promise<unknown>[] = [];
    let readback = move('read', 0);
    for (let chunk = 0; chunk < chunks; chunk++) {
      const arrived = readback;
      if (chunk + 1 >= IN_FLIGHT) yield uploads[chunk + 1 - IN_FLIGHT];
      readback = move('read', chunk + 1);
      yield arrived;
      const executable = launcher.load(this.#programOf(chunk));
      yield { executable, input: ring[chunk % IN_FLIGHT], output: ring[chunk % IN_FLIGHT] };
      executable.release();
      uploads.push(move('write', chunk));
    }
    yield Promise.all(uploads);
  }

  #slotOf(slice: Slice, read = false): Slot | undefined {
    if (slice.buffer === SCRATCH || slice.count === 0) return undefined;
    const mirror = this.arrays[slice.buffer]!;
    const key = `${mirror === this.arrays[INPUT] ? INPUT : OUTPUT} ${slice.offset}`;
    const index = this.#slots.size;
    return memo(this.#slots, key, () => ({ index, mirror, slice, read, written: false }));
  }

  #countIn(chunk: number, { count }: Slice): number {
    return Math.max(0, Math.min(this.#span, count - chunk * this.#span));
  }

  #copiesOf(
    access: 'read' | 'write',
    chunk: number,
    memory: Uint8Array,
  ): Parameters<Copies['start']>[1] {
    const width = ELEMENT_BYTES[this.program.dtype];
    return [...this.#slots.values()]
      .filter(
        (slot) =>
          (access === 'read' ? slot.read : slot.written) && this.#countIn(chunk, slot.slice) > 0,
      )
      .map(({ index, mirror: { array }, slice }) => ({
        array,
        byteOffset: startOf(array) + (slice.offset + chunk * this.#span) * width,
        host: memory.subarray(
          index * this.#span * width,
          (index * this.#span + this.#countIn(chunk, slice)) * width,
        ),
      }));
  }

  #programOf(chunk: number): Program {
    const cut = (block: Block): Block =>
      block.map((slice) => {
        const count = this.#countIn(chunk, slice);
        if (slice.buffer === SCRATCH) return { ...slice, count };
        return { buffer: OUTPUT, offset: (this.#slotOf(slice)?.index ?? 0) * this.#span, count };
      });
    const narrow = (task: Task): Task[] => {
      if (task.kind !== 'send' && task.kind !== 'fold') return [];
      const elements = cut(task.kind === 'send' ? task.source : task.target);
      if (chunk > 0 && countOf(elements) === 0) return [];
      if (task.kind === 'send') return [{ ...task, source: elements }];
      const operands = task.operands.map((each) => (typeof each === 'number' ? each : cut(each)));
      return [{ ...task, target: elements, operands }];
    };
    const steps = this.program.steps.map((step) => step.flatMap(narrow));
    return { ...this.program, steps: steps.filter((step) => step.length > 0) };
  }
}
