import type {
  DeclaredResult,
  Kernel,
  KernelArguments,
  KernelParameters,
  Slice,
  TypedArray,
} from '@hcomm/plugin-api';

/** A rank's place in its communicator. */
export interface KernelRank {
  /** Its number. */
  readonly rank: number;
  /** The number of ranks. */
  readonly size: number;
}

/** One rank's part in a launch that `hccl verify` tries. */
export interface KernelExample<P extends KernelParameters = KernelParameters> {
  /** The kernel's arguments. */
  readonly args?: KernelArguments<P>;
  /** The length of `data`. By default the count that was asked for. */
  readonly count?: number;
  /** The length of `out`. Without it, the launch is in place. */
  readonly outputCount?: number;
  /** `data` itself, if the kernel loads numbers from it. */
  readonly data?: TypedArray;
}

/** What `CollectiveKernel.result` knows of a launch. */
export interface KernelCall<P extends KernelParameters = KernelParameters> extends KernelRank {
  /** The count that `example` was asked for. */
  readonly count: number;
  /** The arguments that it gave. */
  readonly args: KernelArguments<P>;
  /** All of `data`. In place, it is `output`. */
  readonly input: Slice;
  /** All of `out`. */
  readonly output: Slice;
}

/** A kernel for every rank. `registerKernel` takes it, and `hccl verify` checks one that a module exports. */
export interface CollectiveKernel<P extends KernelParameters = KernelParameters> {
  /** The kernel of one rank. */
  kernel(place: KernelRank): Kernel<P>;
  /** As `RegisterKernelOptions.channels`. */
  channels?(place: KernelRank): readonly number[];
  /** A valid launch of about `count` elements. */
  example?(asked: KernelRank & { readonly count: number }): KernelExample<P>;
  /** What that launch must do. `inputs` is `[input]` by default. */
  result?(call: KernelCall<P>): Partial<DeclaredResult> & Pick<DeclaredResult, 'outputs'>;
}

export function isCollectiveKernel<P extends KernelParameters>(
  value: Kernel<P> | CollectiveKernel<P>,
): value is CollectiveKernel<P> {
  return typeof (value as Partial<CollectiveKernel<P>> | undefined)?.kernel === 'function';
}

/**
 * A kernel as it runs with one-sided channels to `neighbours`. Accesses carry no signature, so empty
 * messages show first that the neighbours are in this call with their arrays exposed, and last that
 * no access is on its way.
 */
export function framedKernel<P extends KernelParameters>(
  kernel: Kernel<P>,
  neighbours: readonly number[],
): Kernel<P> {
  if (neighbours.length === 0 || typeof kernel?.record !== 'function') return kernel;
  return {
    ...kernel,
    record(k, args) {
      const handshake = (): void =>
        k.together(() => {
          for (const peer of neighbours) k.send(peer, k.input, 0);
          for (const peer of neighbours) k.recv(peer, k.output, 0);
        });
      handshake();
      const result = kernel.record(k, args);
      k.together(() => neighbours.forEach((peer) => k.fence(peer)));
      handshake();
      // The compiler refuses an async function by its result.
      return result;
    },
  };
}
