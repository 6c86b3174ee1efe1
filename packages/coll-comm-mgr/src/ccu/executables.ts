import type {
  Launch,
  LoadedMicrocode,
  LoadedProgram,
  InlineBudget,
} from '@hcomm/base-comm/internal';
import type {
  Engine,
  Executable,
  LoadedKernel,
  Program,
  Stage,
  TypedArray,
} from '@hcomm/plugin-api';
import type { Lane } from '../resource-mgr/channel-broker.js';
import type { BoundProgram } from '../resource-mgr/resources.js';

/** What the launcher starts. */
export interface Runnable extends Pick<BoundProgram, 'bytes' | 'launch'> {
  /** Overrides the engine that the call asked for. */
  readonly engine?: Engine;
}

/** What the launcher's executables are. */
export interface Loaded extends Executable, Runnable {
  /** Its form for the CCU. Without one it falls back. */
  onCcu?(): Runnable | undefined;
}

export interface Source {
  readonly code: Program | readonly Stage[];
  readonly lane: Lane;
  readonly peer: number | undefined;
}

export interface StraightLineLoader {
  /** Nothing if the CCU has no room. */
  loadStraightLine(source: Source): LoadedProgram | undefined;
}

/** A program or sequence. It becomes straight-line microcode when a call first asks for the CCU. */
export class PlannedExecutable implements Loaded {
  readonly bytes: number;
  #microcode: (Runnable & LoadedProgram) | undefined;

  constructor(
    private readonly direct: BoundProgram,
    private source: Source | undefined,
    private readonly ccu: StraightLineLoader,
  ) {
    this.bytes = direct.bytes;
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget: InlineBudget | undefined,
  ): Launch | undefined {
    return this.direct.launch(call, check, input, output, budget);
  }

  get resident(): boolean {
    return this.#microcode !== undefined;
  }

  onCcu(): Runnable | undefined {
    if (this.#microcode || !this.source) return this.#microcode;
    const loaded = this.ccu.loadStraightLine(this.source);
    return (this.#microcode = loaded && { ...loaded, bytes: this.bytes });
  }

  release(): void {
    this.direct.release();
    this.#microcode?.unload();
    this.#microcode = this.source = undefined;
  }
}

export class BoundKernel implements LoadedKernel {
  /** Calls that were made, but wait for their turn. */
  #waiting = 0;
  #released = false;

  constructor(
    private readonly loaded: LoadedMicrocode,
    readonly disassemble: () => string,
    readonly expose: LoadedKernel['expose'],
    private readonly counters: { kernelLaunches: number },
  ) {}

  withArguments(values: readonly number[], bytes: number): Executable {
    this.#waiting++;
    return new KernelCall(this, values, bytes);
  }

  release(): void {
    this.#released = true;
    if (this.#waiting === 0) this.loaded.unload();
  }

  launch(first: boolean, ...args: Parameters<LoadedMicrocode['launch']>): Launch | undefined {
    const launch = this.loaded.launch(...args);
    this.counters.kernelLaunches++;
    if (first && --this.#waiting === 0 && this.#released) this.loaded.unload();
    return launch;
  }
}

class KernelCall implements Loaded {
  #launches = 0;

  constructor(
    private readonly kernel: BoundKernel,
    private readonly values: readonly number[],
    readonly bytes: number,
  ) {}

  onCcu(): Runnable {
    return this;
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget: InlineBudget | undefined,
  ): Launch | undefined {
    const first = this.#launches++ === 0;
    return this.kernel.launch(first, this.values, call, check, input, output, budget);
  }

  release(): void {}
}
