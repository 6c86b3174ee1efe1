import { ARGUMENTS, HcclError, type Microcode, type TypedArray } from '@hcomm/plugin-api';
import { stretchIndex } from '@hcomm/plugin-api/internal';
import type { Fifo } from '../../common/fifo.js';
import {
  FailedLaunch,
  type Fault,
  type InlineBudget,
  type Launch,
  type LoadedMicrocode,
  type LoadedProgram,
} from '../comm-engine.js';
import { invalidProgram } from '../program-rules.js';
import type { SequenceUse } from '../sequence.js';
import { BackgroundLaunch, type LaunchOwner, type LaunchUse } from './background-launch.js';
import { encodeNumbers } from './encode.js';

const DONE = 0;
const FAILED = 2;

/** What a closed Thread loads. Its handle may be another Thread's by now. */
export const ABORTED = {
  launch: () => new FailedLaunch({ kind: 'aborted' }),
  unload() {},
} satisfies LoadedProgram;

/** A launch that waits for its turn, and what gives it to the background thread. */
export interface Held {
  readonly launch: BackgroundLaunch;
  readonly submit: () => void;
}

/** What loaded code needs of its Thread. */
export interface CodeOwner extends LaunchOwner {
  readonly programs: Map<number, NativeCode>;
  /**
   * Launches that the background thread does not have yet. The first works on copies, which it may
   * make only once the queue has written its results.
   */
  readonly held: Fifo<Held>;
  /** What each launch adds to the driver's count of those that keep the process alive. */
  readonly weight: number;
  readonly closed: boolean;
  /** Whether a new launch has to be held. */
  mustHold(launch: BackgroundLaunch): boolean;
  fault(): Fault;
}

/** An executable of the addon. */
export class NativeCode {
  protected loaded = true;
  /** Its launches that the Thread holds. The addon keeps the code alive only for those it has. */
  #held = 0;

  constructor(
    protected readonly thread: CodeOwner,
    readonly id: number,
  ) {
    thread.programs.set(id, this);
  }

  unload(): void {
    const { thread } = this;
    this.loaded = false;
    if (this.#held > 0 && !thread.closed) return;
    if (thread.programs.get(this.id) !== this) return;
    thread.programs.delete(this.id);
    thread.driver.addon.unload(this.id);
  }

  protected submit(launch: BackgroundLaunch, call: number, check: number, begun: boolean): Launch {
    if (!this.thread.mustHold(launch)) return this.#submitNow(launch, call, check, begun);
    const submit = (): void => {
      this.#submitNow(launch, call, check, false);
      if (--this.#held === 0 && !this.loaded) this.unload();
    };
    this.#held++;
    this.thread.held.push({ launch, submit });
    return launch;
  }

  #submitNow(launch: BackgroundLaunch, call: number, check: number, begun: boolean): Launch {
    const { queue, driver, weight } = this.thread;
    if (launch.secureArrays()) {
      driver.addon.submit(this.id, call, check, Number(begun), launch.working);
      queue.push(launch);
      driver.count(weight);
    } else {
      if (begun) driver.addon.abandon();
      launch.settle({ kind: 'noMemory' });
    }
    return launch;
  }
}

export class NativeProgram extends NativeCode implements LoadedProgram {
  constructor(
    thread: CodeOwner,
    id: number,
    private readonly use: LaunchUse,
    private readonly elementBytes: number,
    private readonly sequence?: SequenceUse,
  ) {
    super(thread, id);
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget?: InlineBudget,
  ): Launch | undefined {
    const { thread, id } = this;
    if (!this.loaded) return new FailedLaunch({ kind: 'aborted' });
    if (this.sequence?.intact() === false) return new FailedLaunch({ kind: 'shortArray' });
    const inline = budget !== undefined && thread.queue.length === 0 && !this.use.signals;
    const outcome = inline
      ? thread.driver.start(id, call, check, input, output, budget)
      : undefined;
    return outcome === DONE ? undefined : this.goOn(outcome, call, check, input, output);
  }

  stretch(ends: readonly number[]): LoadedProgram {
    const { thread, use, elementBytes } = this;
    if (!this.loaded) return ABORTED;
    let id: number;
    try {
      id = thread.driver.addon.stretch(this.id, encodeNumbers(ends));
    } catch (error) {
      throw invalidProgram((error as Error).message);
    }
    const { written, signals } = use;
    const bytes = use.bytes.map((each) => stretchIndex(each / elementBytes, ends) * elementBytes);
    return new NativeProgram(thread, id, { bytes, written, signals }, elementBytes);
  }

  /** After what the calling thread has made of a launch, if it has begun it. */
  goOn(
    outcome: number | undefined,
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
  ): Launch {
    if (outcome === FAILED) return new FailedLaunch(this.thread.fault());
    const launch = new BackgroundLaunch(this.thread, this.use, [input, output], this.sequence);
    return this.submit(launch, call, check, outcome !== undefined);
  }

  /** Whether the addon can launch it with no help. */
  get standsAlone(): boolean {
    return this.loaded && !this.sequence && !this.use.signals;
  }
}

export class NativeMicrocode extends NativeCode implements LoadedMicrocode {
  readonly #arguments: Float64Array;
  readonly #onChip: Uint8Array;

  constructor(
    thread: CodeOwner,
    id: number,
    private readonly use: LaunchUse,
    { argumentCount, onChipBytes }: Microcode,
  ) {
    super(thread, id);
    this.#arguments = new Float64Array(argumentCount);
    this.#onChip = new Uint8Array(onChipBytes);
    if (onChipBytes === 0 || thread.driver.pins) return;
    this.unload();
    throw new HcclError('HCCL_E_NOT_SUPPORT', 'This runtime cannot pin on-chip buffers.');
  }

  launch(
    args: readonly number[],
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget?: InlineBudget,
  ): Launch | undefined {
    const { thread, id } = this;
    if (!this.loaded) return new FailedLaunch({ kind: 'aborted' });
    const memory = this.#arguments;
    for (let i = 0; i < memory.length; i++) memory[i] = args[i];
    const arrays = [input, output, memory, this.#onChip];
    const { written, signals } = this.use;
    const inline = budget !== undefined && thread.queue.length === 0 && !signals;
    if (inline) {
      const outcome = thread.driver.startMicrocode(id, call, check, arrays, budget);
      if (outcome === DONE) return undefined;
      if (outcome === FAILED) return new FailedLaunch(thread.fault());
    }
    arrays[ARGUMENTS] = memory.slice();
    // Its addresses are not known yet, so it may use all of an array.
    const use = { bytes: [input.byteLength, output.byteLength, 0, 0], written, signals };
    return this.submit(new BackgroundLaunch(thread, use, arrays), call, check, inline);
  }
}
