import {
  type CommunicatorCcu,
  ELEMENT_BYTES,
  type Executable,
  flattenArguments,
  HcclError,
  type Kernel,
  type LoadedKernel,
  type Signature,
} from '@hcomm/plugin-api';
import { clearOnRegistration } from '../../custom/registry.js';
import type { Call } from '../call.js';
import type { Decision } from '../plan.js';
import { exchangeArguments, type KernelChoice, kernelFor } from './built-in.js';

/** The kernel of all the AlltoAllV calls that differ only in their layouts. */
export class ExchangeKernel {
  /** That of the latest call, which is the next one's too unless all ranks share the counts. */
  signature: Signature | undefined;

  constructor(
    readonly algorithm: string,
    private readonly kernel: Kernel,
    private readonly loaded: LoadedKernel,
  ) {}

  executableFor(call: Omit<Call, 'count'>): Executable {
    const { send, recv, dtype } = call;
    let count = 0;
    for (let i = 0; i < send!.counts.length; i++) count += send!.counts[i] + recv!.counts[i];
    const values = flattenArguments(this.kernel, exchangeArguments(call));
    return this.loaded.withArguments(values, count * ELEMENT_BYTES[dtype]);
  }
}

interface Exchange extends Pick<Call, 'operator' | 'dtype' | 'algo'> {
  readonly kernel: ExchangeKernel | undefined;
}

/** One communicator's built-in kernels. Each is compiled once, also if it then finds no room. */
export class KernelCalls {
  /** A kernel, or why it was not loaded. */
  readonly #kernels = new Map<string, LoadedKernel | string>();
  #exchanges: Exchange[] = [];

  constructor(
    private readonly ccu: CommunicatorCcu,
    private readonly rank: number,
    private readonly decide: (call: Call) => Decision,
  ) {
    clearOnRegistration(this);
  }

  /** Forgets the selector's choices. */
  clear(): void {
    this.#exchanges = [];
  }

  /** The call on its algorithm's kernel; or why that has no room; or nothing if there is none. */
  executableFor(decision: Decision): Executable | string | undefined {
    const choice = kernelFor(decision, this.rank);
    const loaded = choice && this.#load(choice);
    if (typeof loaded !== 'object') return loaded;
    // A rank sends about as much as it folds.
    return loaded.withArguments(
      flattenArguments(choice!.kernel, choice!.args),
      2 * decision.facts.bytes,
    );
  }

  /** The selector never sees an AlltoAllV's counts, so its choice holds for all of them. */
  exchangeFor(call: Omit<Call, 'count'>): ExchangeKernel | undefined {
    const { operator, dtype, algo } = call;
    for (const each of this.#exchanges) {
      if (each.operator === operator && each.dtype === dtype && each.algo === algo)
        return each.kernel;
    }
    const decision = this.decide({ ...call, count: 0 });
    const choice = kernelFor(decision, this.rank);
    const loaded = choice && this.#load(choice);
    const kernel =
      typeof loaded === 'object'
        ? new ExchangeKernel(decision.algorithm.name, choice!.kernel, loaded)
        : undefined;
    this.#exchanges.push({ operator, dtype, algo, kernel });
    return kernel;
  }

  /** As `CommunicatorCcu.preview`, but it knows what earlier calls have loaded or given up. */
  preview({ key, kernel }: KernelChoice): { listing: string; shortage: string | undefined } {
    const known = this.#kernels.get(key);
    if (typeof known === 'object') return { listing: known.disassemble(), shortage: undefined };
    const preview = this.ccu.preview(kernel);
    return { ...preview, shortage: known ?? preview.shortage };
  }

  #load({ key, kernel }: KernelChoice): LoadedKernel | string {
    let loaded = this.#kernels.get(key);
    try {
      loaded ??= this.ccu.load(kernel);
    } catch (error) {
      if (!(error instanceof HcclError) || error.code !== 'HCCL_E_UNAVAIL' || error.fatal)
        throw error;
      loaded = typeof error.cause === 'string' ? error.cause : error.message;
    }
    this.#kernels.set(key, loaded);
    return loaded;
  }
}
