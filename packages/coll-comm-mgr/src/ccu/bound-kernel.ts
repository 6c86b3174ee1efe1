import type { InlineBudget, Launch, LoadedMicrocode } from '@hcomm/base-comm/internal';
import type { Executable, LoadedKernel, TypedArray } from '@hcomm/plugin-api';
import type { Runnable } from '../resource-mgr/resources.js';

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

class KernelCall implements Executable, Runnable {
  #launches = 0;

  constructor(
    private readonly kernel: BoundKernel,
    private readonly values: readonly number[],
    readonly bytes: number,
  ) {}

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
