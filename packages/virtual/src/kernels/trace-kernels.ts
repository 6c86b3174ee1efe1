import {
  ARGUMENTS,
  type DeclaredResult,
  ELEMENT_BYTES,
  INPUT,
  localCopy,
  type Microcode,
  type NumberLocation,
  ON_CHIP,
  OUTPUT,
  type Program,
  SCRATCH,
  type Slice,
  slice,
  type Task,
  type TypedArray,
  unroll,
  type UnrolledStep,
} from '@hcomm/plugin-api';
import { ON_CHIP_MEMORY, REGISTERS } from '@hcomm/plugin-api/internal';
import { type Observer, Scheduler } from '../scheduler.js';
import { VerificationError } from '../verifier/error.js';
import type { VirtualRank } from '../virtual-rank.js';
import { Contents } from './contents.js';
import { programsOf, type SequencerHost } from './sequencer.js';

/** One rank's launch of a CCU kernel. */
export interface KernelLaunch {
  /** The compiled kernel. */
  readonly microcode: Microcode;
  /** Its arguments, in the order of its parameters and with lists spread out. */
  readonly args: readonly number[];
  /** The elements of its input. */
  readonly count: number;
  /** Those of its output. Without it, the launch is in place and both are `OUTPUT`. */
  readonly outputCount?: number;
  /** What the input holds, if the kernel loads numbers from it. Zeros by default. */
  readonly data?: TypedArray;
  /** What the launch must do. Without it, the kernel may write anything into both arrays. */
  readonly result?: DeclaredResult;
}

const NO_OBSERVER: Observer = { advance() {}, start() {}, finish() {} };

/**
 * Runs the kernels of all ranks, and gives the tasks that each has issued as a program for `verify`
 * or `simulate`. A load or store is a copy to or from `registers` there. Throws a
 * `VerificationError` if a kernel traps.
 */
export function traceKernels(launches: readonly KernelLaunch[]): VirtualRank[] {
  const loads = launches.some(({ microcode }) =>
    microcode.instructions.some((each) => each.op === 'load' && each.buffer !== ARGUMENTS),
  );
  const contents: Contents | undefined = loads
    ? new Contents(
        launches[0].microcode.dtype,
        (rank, buffer) => traces[rank]?.bytesOf(buffer),
        (rank, key) => traces[rank]?.exposed.get(key)?.buffer ?? NaN,
      )
    : undefined;
  const traces: Trace[] = launches.map((launch, rank) => new Trace(launch, rank, contents));
  const scheduler = new Scheduler(
    traces.map((trace) => ({ threads: [trace.program()] })),
    (_, rank) => traces[rank].run(),
  );
  scheduler.run(contents ?? NO_OBSERVER);

  const unclaimed = new Set(
    [...scheduler.queues].flatMap(({ givers }) => givers.map((g) => g.task)),
  );
  return traces.map((trace) => trace.virtualRank(unclaimed));
}

/** One rank's launch under way, and the steps that it has issued. */
class Trace implements SequencerHost {
  readonly exposed: ReadonlyMap<number, Slice>;
  readonly #steps: (readonly Task[])[] = [];
  readonly #bytes = new Map<number, Uint8Array>();
  readonly #stored: Slice[] = [];
  readonly #width: number;
  readonly #onChip: Slice;
  #scratchCount = 0;

  constructor(
    private readonly launch: KernelLaunch,
    private readonly rank: number,
    private readonly contents: Contents | undefined,
  ) {
    const { microcode, count, outputCount = count } = launch;
    this.#width = ELEMENT_BYTES[microcode.dtype];
    this.#onChip = slice(ON_CHIP_MEMORY, 0, microcode.onChipBytes / this.#width);
    this.exposed = new Map([
      [INPUT, slice(this.#bufferOf(INPUT), 0, count)],
      [OUTPUT, slice(OUTPUT, 0, outputCount)],
    ]);
  }

  *run(): Generator<UnrolledStep, void> {
    for (const program of programsOf(this.launch.microcode, this.launch.args, this)) {
      this.#scratchCount = Math.max(this.#scratchCount, program.scratchCount);
      for (const step of unroll(program)) {
        if (this.contents?.broken) return;
        // A task of its own for each time, since a record that nobody waits for is taken out.
        const tasks = step.tasks.map((task) => this.#renamed(task));
        yield { pass: 0, index: this.#steps.push(tasks) - 1, tasks };
      }
    }
  }

  load(location: NumberLocation): number {
    const source = this.#elementsAt(location);
    this.#steps.push([localCopy(slice(REGISTERS, 0, source.count), source)]);
    return this.contents!.load(this.rank, { ...location, buffer: source.buffer });
  }

  store(location: NumberLocation, value: number): void {
    const target = this.#elementsAt(location);
    this.#steps.push([localCopy(target, slice(REGISTERS, 0, target.count))]);
    this.#stored.push(target);
    this.contents?.store(this.rank, { ...location, buffer: target.buffer }, value);
  }

  trap(problem: string): never {
    const place = { rank: this.rank, step: this.#steps.length };
    throw new VerificationError('trap', place, `${problem}.`);
  }

  bytesOf(buffer: number): Uint8Array | undefined {
    const whole = buffer === SCRATCH ? slice(SCRATCH, 0, this.#scratchCount) : this.#whole(buffer);
    if (!whole) return undefined;
    let bytes = this.#bytes.get(buffer);
    if (bytes?.length === whole.count * this.#width) return bytes;
    this.#bytes.set(buffer, (bytes = new Uint8Array(whole.count * this.#width)));
    const { data } = this.launch;
    if (data && buffer === this.#bufferOf(INPUT)) {
      bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    }
    return bytes;
  }

  program(steps = this.#steps): Program {
    const { dtype, op } = this.launch.microcode;
    return { dtype, op, window: Infinity, scratchCount: this.#scratchCount, steps };
  }

  virtualRank(unclaimed: ReadonlySet<Task>): VirtualRank {
    const { microcode, result } = this.launch;
    const isDropped = (task: Task): boolean =>
      !!microcode.dropsEvents && task.kind === 'channelNotifyRecord' && unclaimed.has(task);
    const steps = this.#steps.map((step) => step.filter((task) => !isDropped(task)));
    const arrays = [...this.exposed.values()];
    // A number that straddles elements covers up to nine.
    const own = [this.#onChip, slice(REGISTERS, 0, 9)];
    const inputs = result?.inputs ?? arrays;
    return {
      threads: [this.program(steps)],
      result: { outputs: [], ...result, inputs: [...inputs, ...own] },
      workspace: [...own, ...(result ? this.#stored : arrays)],
      exposed: this.exposed,
    };
  }

  #whole(buffer: number): Slice | undefined {
    return [...this.exposed.values(), this.#onChip].find((each) => each.buffer === buffer);
  }

  #bufferOf(buffer: number): number {
    if (buffer === ON_CHIP) return ON_CHIP_MEMORY;
    return buffer === INPUT && this.launch.outputCount === undefined ? OUTPUT : buffer;
  }

  #elementsAt({ buffer, type, at }: NumberLocation): Slice {
    const first = Math.floor(at / this.#width);
    const end = Math.ceil((at + ELEMENT_BYTES[type]) / this.#width);
    const whole = this.#whole(this.#bufferOf(buffer))!;
    if (first >= 0 && end <= whole.count) return slice(whole.buffer, first, end - first);
    this.trap(`the ${type} at byte ${at} lies outside an array of ${whole.count} elements`);
  }

  #renamed(task: Task): Task {
    const one = (each: Slice): Slice => ({ ...each, buffer: this.#bufferOf(each.buffer) });
    if (task.kind === 'send') return { ...task, source: task.source.map(one) };
    if ('local' in task) return { ...task, local: one(task.local) };
    if (task.kind !== 'fold') return { ...task };
    const operands = task.operands.map((each) => (typeof each === 'number' ? each : each.map(one)));
    return { ...task, target: task.target.map(one), operands };
  }
}
