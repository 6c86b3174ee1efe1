import {
  type CcuUsage,
  type CommunicatorCcu,
  flattenArguments,
  HcclError,
  type Kernel,
  type KernelArguments,
  type KernelParameters,
  signatureOf,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse } from '../common/refusal.js';
import { checkOutType, overlap, typeOf } from '../op-common/entry/arrays.js';
import { contextOf, type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { CallOptions } from '../op-common/entry/options.js';
import type { Communicator } from './communicator.js';

export interface KernelOptions<T, P extends KernelParameters> extends Pick<
  CallOptions,
  'timeoutMs' | 'signal' | 'label'
> {
  /** They may differ between ranks, and are copied at the call. */
  readonly args?: KernelArguments<P>;
  /** The kernel's `output`. By default it is `data`, its `input`. */
  readonly out?: T;
}

/** A kernel on one communicator. A launch is a collective: all ranks make it, in the same order. */
export interface RegisteredKernel<P extends KernelParameters> {
  /** Resolves to `out`, or else to `data`. */
  launch<T extends TypedArray>(data: T, options?: KernelOptions<T, P>): Promise<T>;
  launchSync<T extends TypedArray>(data: T, options?: KernelOptions<T, P>): T;
  disassemble(): string;
  /** Gives its share of the quota back. Calls that were already made still run. */
  release(): void;
}

const OPTIONS = new Set(['args', 'out', 'timeoutMs', 'signal', 'label']);

function ccuOf(call: string, comm: Communicator): CommunicatorCcu {
  const { ccu } = contextOf(call, comm);
  if (ccu) return ccu;
  const reason = comm.engine === 'CPU_TS' ? 'it runs without the addon' : 'its plugin has none';
  throw new HcclError('HCCL_E_NOT_SUPPORT', `${call}: this communicator has no CCU, as ${reason}.`);
}

/**
 * Compiles a kernel for this rank's CCU. Its peers are ranks. It is local, and throws
 * `HCCL_E_UNAVAIL` if the quota has no room.
 */
export function registerKernel<const P extends KernelParameters>(
  comm: Communicator,
  kernel: Kernel<P>,
): RegisteredKernel<P> {
  const loaded = ccuOf('registerKernel', comm).load(kernel);
  const fixed = { ...kernel, parameters: { ...kernel.parameters } };
  const { name, dtype, op } = fixed;
  const fields = { operator: name, dtype, op: op ?? 'sum', algorithm: 'kernel' };
  const unlabelled = signatureOf(fields);
  let released = false;

  const entry: Entry<TypedArray, KernelOptions<TypedArray, P>> = {
    name,
    options: OPTIONS,
    start(context, data, options) {
      const { args = {} as KernelArguments<P>, out = data, label } = options;
      if (released) refuse(`${name}: the kernel has been released. Register it again.`);
      typeOf(name, 'data', data, dtype);
      checkOutType(name, out, data, dtype);
      if (out !== data && overlap(data, out)) {
        refuse(`${name}: data and out overlap. Give each its own elements, or leave out out.`);
      }
      const bytes = data.byteLength + out.byteLength;
      const executable = loaded.withArguments(flattenArguments(fixed, args), bytes);
      const signature = label === undefined ? unlabelled : signatureOf({ ...fields, label });
      const { launcher, blocking } = context;
      context.pending = launcher.collective(
        signature,
        executable,
        data,
        out,
        { ...options, engine: 'CCU' },
        blocking,
      );
      return out;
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
