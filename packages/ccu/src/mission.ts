import type {
  ChannelHandle,
  Fault,
  LoadedMicrocode,
  LoadedProgram,
  Thread,
} from '@hcomm/base-comm/internal';
import {
  type CcuQuota,
  type ErrorCode,
  HcclError,
  type Kernel,
  type KernelArguments,
  type KernelParameters,
  type Microcode,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import { flattenArguments, refuse, typedArrayName } from '@hcomm/plugin-api/internal';
import { compile, lower } from './compiler/compile.js';
import { needsOf } from './quota.js';

type ChannelOf = (peer: number) => ChannelHandle;
type Reserve = (what: string, needs: Partial<CcuQuota>) => () => void;

/** A kernel that is ready to launch on its mission. */
export interface MissionKernel<P extends KernelParameters> {
  /** What it was compiled to. */
  readonly microcode: Microcode;
  /**
   * Runs it. The arrays are its own until it settles; without `output`, it runs in place. A failure
   * also fails the mission's later launches.
   */
  launch(args: KernelArguments<P>, input: TypedArray, output?: TypedArray): Promise<void>;
  /** Gives its share of the quota back. Launches that were already made still run. */
  release(): void;
}

const FAULTS: Readonly<Record<Fault['kind'], readonly [ErrorCode, string]>> = {
  mismatch: ['HCCL_E_PARA', 'a message has another size than the kernel expects'],
  closed: ['HCCL_E_REMOTE', 'the channel has ended'],
  refused: ['HCCL_E_PARA', 'it accessed memory that is not exposed'],
  aborted: ['HCCL_E_UNAVAIL', 'the kernel was released or its engine closed'],
  shortArray: ['HCCL_E_PARA', 'an array is too short'],
  lostArray: ['HCCL_E_PARA', 'an array was detached or shrunk while it ran'],
  noMemory: ['HCCL_E_OOM', 'there is no memory for its scratch'],
  microcode: ['HCCL_E_PARA', 'its microcode failed'],
};

function errorOf(name: string, fault: Fault): HcclError {
  const [code, problem] = FAULTS[fault.kind];
  const cause = fault.kind === 'microcode' ? fault.problem : problem;
  const where = 'peer' in fault && fault.peer >= 0 ? ` (peer ${fault.peer})` : '';
  return new HcclError(code, `A launch of ${name} failed: ${cause}${where}.`);
}

function noChannel(peer: number): never {
  refuse(
    `The kernel names peer ${peer}. Only a communicator has peers: use registerKernel() of @hccl/ops.`,
  );
}

/** The CCU's Thread: it runs the launches of its kernels in order. */
export class Mission {
  readonly #thread: Required<Thread>;
  readonly #reserve: Reserve;
  readonly #loaded = new Set<Pick<LoadedProgram, 'unload'>>();
  #giveBack: (() => void) | undefined;

  /** @internal */
  constructor(thread: Thread, reserve: Reserve) {
    if (!thread.loadMicrocode) {
      throw new HcclError('HCCL_E_NOT_SUPPORT', 'A mission needs a Thread of a native engine.');
    }
    this.#thread = thread as Required<Thread>;
    this.#reserve = reserve;
    this.#giveBack = reserve('A mission cannot be opened', { missions: 1 });
  }

  /** Compiles and loads a kernel. Throws `HCCL_E_UNAVAIL` if the quota has no room for it. */
  register<const P extends KernelParameters>(
    kernel: Kernel<P>,
    channelOf: ChannelOf = noChannel,
  ): MissionKernel<P> {
    const microcode = compile(kernel);
    const loaded = this.load(microcode, channelOf);
    return {
      microcode,
      release: () => loaded.unload(),
      async launch(args, input, output = input) {
        if (!typedArrayName(input) || !typedArrayName(output)) {
          refuse(`${kernel.name}: a launch needs typed arrays.`);
        }
        const launch = loaded.launch(flattenArguments(kernel, args), 0, 0, input, output);
        if (launch?.settled === false) await new Promise<void>((end) => (launch.onSettled = end));
        if (launch?.fault) throw errorOf(kernel.name, launch.fault);
      },
    };
  }

  /** As `register`, for a library that numbers its launches and reads their faults itself. */
  load(microcode: Microcode, channelOf: ChannelOf = noChannel): LoadedMicrocode {
    const load = (): LoadedMicrocode => this.#thread.loadMicrocode(microcode, channelOf);
    return this.#count(microcode.name, needsOf(microcode), load);
  }

  /** As `Thread.loadSequence`. The stages have no jumps, so they take only instructions. */
  loadSequence(stages: readonly Stage[], channelOf: ChannelOf = noChannel): LoadedProgram {
    let instructions = 0;
    for (const { program } of stages) instructions += lower(program).instructions.length;
    const load = (): LoadedProgram => this.#thread.loadSequence(stages, channelOf);
    return this.#count('A sequence', { instructions }, load);
  }

  /** Releases its kernels and gives the mission back. Closing the engine stops what still runs. */
  close(): void {
    for (const loaded of this.#loaded) loaded.unload();
    this.#giveBack?.();
    this.#giveBack = undefined;
  }

  #count<Loaded extends LoadedMicrocode | LoadedProgram>(
    name: string,
    needs: Partial<CcuQuota>,
    load: () => Loaded,
  ): Loaded {
    if (!this.#giveBack) throw new HcclError('HCCL_E_UNAVAIL', 'The mission is closed.');
    const giveBack = this.#reserve(`${name} cannot be loaded`, needs);
    try {
      const loaded = load();
      const counted = {
        launch: loaded.launch.bind(loaded),
        unload: () => {
          if (this.#loaded.delete(counted)) giveBack();
          loaded.unload();
        },
      };
      this.#loaded.add(counted);
      return counted as Loaded;
    } catch (error) {
      giveBack();
      throw error;
    }
  }
}
