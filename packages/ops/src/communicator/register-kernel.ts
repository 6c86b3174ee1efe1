import {
  type CcuUsage,
  type CommunicatorCcu,
  HcclError,
  type Kernel,
  type KernelArguments,
  type KernelParameters,
  type Phase,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { checkKeys, expected, flattenArguments, refuse } from '@hcomm/plugin-api/internal';
import { checkFixed } from '../custom/memory.js';
import { checkOutType, overlap, typeOf } from '../op-common/entry/arrays.js';
import { type Context, contextOf } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import type { CallOptions } from '../op-common/entry/options.js';
import { Prepared } from '../op-common/entry/prepared.js';
import { type CollectiveKernel, framedKernel, isCollectiveKernel } from './collective-kernel.js';
import type { Communicator } from './communicator.js';

/** The options of one launch of a kernel. */
export interface KernelLaunchOptions<T, P extends KernelParameters> extends Pick<
  CallOptions,
  'timeoutMs' | 'signal' | 'label'
> {
  /** The kernel's arguments. They may differ between ranks, and are copied at the call. */
  readonly args?: KernelArguments<P>;
  /** The kernel's `output`. By default it is `data`, its `input`. */
  readonly out?: T;
}

/** The options of {@link registerKernel}. */
export interface RegisterKernelOptions {
  /**
   * The ranks with which the kernel uses remote addresses or events. Each must name this rank too.
   * During a launch they reach `data` as key 0, and `out` as key 1.
   */
  readonly channels?: readonly number[];
}

/** A kernel on one communicator. A launch is a collective: all ranks make it, in the same order. */
export interface RegisteredKernel<P extends KernelParameters> {
  /** Runs the kernel on `data`. Resolves to `out`, or else to `data`. */
  launch<T extends TypedArray>(data: T, options?: KernelLaunchOptions<T, P>): Promise<T>;
  /** The blocking form of `launch`. */
  launchSync<T extends TypedArray>(data: T, options?: KernelLaunchOptions<T, P>): T;
  /** This rank's microcode, as text. */
  disassemble(): string;
  /** Gives its share of the quota back. Calls that were already made still run. */
  release(): void;
}

const REGISTER_OPTIONS = new Set(['channels']);
const OPTIONS = new Set(['args', 'out', 'timeoutMs', 'signal', 'label']);

function ccuOf(call: string, comm: Communicator): CommunicatorCcu {
  const { ccu } = contextOf(call, comm);
  if (ccu) return ccu;
  const reason = comm.engine === 'CPU_TS' ? 'it runs without the addon' : 'its plugin has none';
  throw new HcclError('HCCL_E_NOT_SUPPORT', `${call}: this communicator has no CCU, as ${reason}.`);
}

function readNeighbours(
  context: Context,
  options: RegisterKernelOptions,
  usual: readonly number[] = [],
): number[] {
  const call = 'registerKernel';
  checkKeys(call, options, REGISTER_OPTIONS);
  const { channels = usual } = options;
  if (!Array.isArray(channels)) expected(call, 'channels', channels, 'an array of ranks');
  const ranks = channels.map((rank) => context.checkRank(call, 'a peer of channels', rank));
  if (ranks.includes(context.rank))
    refuse(`${call}: channels lists this rank itself. Name only its peers.`);
  return [...new Set(ranks)];
}

/**
 * Compiles a kernel for this rank's CCU. Its peers are ranks. It is local, and throws
 * `HCCL_E_UNAVAIL` if the quota has no room.
 */
export function registerKernel<const P extends KernelParameters>(
  comm: Communicator,
  source: Kernel<P> | CollectiveKernel<P>,
  options: RegisterKernelOptions = {},
): RegisteredKernel<P> {
  const context = contextOf('registerKernel', comm);
  const place = { rank: context.rank, size: context.size };
  const collective = isCollectiveKernel(source) ? source : undefined;
  const kernel = collective ? collective.kernel(place) : (source as Kernel<P>);
  const neighbours = readNeighbours(context, options, collective?.channels?.(place));
  const loaded = ccuOf('registerKernel', comm).load(framedKernel(kernel, neighbours), neighbours);
  const fixed = { ...kernel, parameters: { ...kernel.parameters } };
  const { name, dtype, op } = fixed;
  const signature = signatureOf({ operator: name, dtype, op: op ?? 'sum', algorithm: 'kernel' });
  let released = false;

  const entry: Entry<TypedArray, KernelLaunchOptions<TypedArray, P>> = {
    name,
    options: OPTIONS,
    start({ runner }, data, options) {
      const { args = {} as KernelArguments<P>, out = data, label } = options;
      if (released) refuse(`${name}: the kernel has been released. Register it again.`);
      typeOf(name, 'data', data, dtype);
      checkOutType(name, out, data, dtype);
      if (out !== data && overlap(data, out)) {
        refuse(`${name}: data and out overlap. Give each its own elements, or leave out out.`);
      }
      if (neighbours.length > 0) {
        checkFixed(name, 'data', data);
        checkFixed(name, 'out', out);
      }
      const bytes = data.byteLength + out.byteLength;
      const executable = loaded.withArguments(flattenArguments(fixed, args), bytes);
      const call = new Prepared(signature, () => executable);
      const onCcu = { ...options, engine: 'CCU' } as const;
      // As a phase it runs alone, so no other call's arrays are exposed under the same keys.
      function* exposed(): Generator<Phase> {
        const withdraw = loaded.expose([data, out]);
        yield { executable, input: data, output: out };
        withdraw();
      }
      const pending =
        neighbours.length > 0
          ? runner.inPhases(call.signature(label), exposed(), onCcu)
          : runner.collective(call, data, out, onCcu);
      return outcomeOf(pending, out);
    },
  };
  return {
    launch: (data, options) => invoke(entry, comm, data, options),
    launchSync: (data, options) => invokeSync(entry, comm, data, options),
    disassemble: () => loaded.disassemble(),
    release() {
      released = true;
      loaded.release();
    },
  };
}

/** What this rank's CCU holds, and how this communicator has used it. */
export function ccuUsage(comm: Communicator): CcuUsage {
  return ccuOf('ccuUsage', comm).usage();
}
