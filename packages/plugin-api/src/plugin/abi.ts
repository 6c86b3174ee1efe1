import type { DataType } from '../common/data-types.js';
import type {
  CommunicatorConfig,
  CommunicatorControl,
  RootInfoOptions,
} from '../control-plane/communicator.js';
import type { Allocating, AllocatingPart } from '../control-plane/memory.js';
import type { CommunicatorCcu } from '../data-plane/ccu.js';
import type { Executable, Launcher, LaunchOptions, LaunchTable } from '../data-plane/launcher.js';
import type { Messenger } from './messenger.js';
import type { CommunicatorResources } from './resources.js';

/** The version of `HcommPlugin`. It rises when plugins built for the last would no longer work. */
export const ABI_VERSION = 1;

/** A communicator as a plugin gives it: its control plane, and the launcher of its data plane. */
export interface CommunicatorHandle extends CommunicatorControl<CommunicatorHandle> {
  /** Loads programs and runs calls. */
  readonly launcher: Launcher;
  /** Zero-filled memory that the ranks of a host map. Without it, `alloc` gives ordinary arrays. */
  allocate?(bytes: number): Allocating;
  /** `alloc` prefers it to `allocate`. Threads without the addon share one buffer this way. */
  allocatePart?(bytes: number): AllocatingPart;
  /** As `allocate`, with `peers`. Without it, mapped memory is read and written one-sidedly. */
  allocateMapped?(bytes: number): Allocating;
  /** Without it, custom operators can only send and fold. */
  readonly resources?: CommunicatorResources;
  /** Without it, `sendObject` and `recvObject` are refused. */
  readonly messenger?: Messenger;
}

/** The exports of an hcomm implementation. They are looked up by name. */
export interface HcommPlugin {
  /** The `ABI_VERSION` that it was built for. */
  readonly abiVersion: number;
  /** Joins a job, and resolves when all its ranks have. */
  createCommunicator(config: CommunicatorConfig): Promise<CommunicatorHandle>;
  /** Waits until a running job admits this rank with `grow`. */
  joinCommunicator?(config: CommunicatorConfig): Promise<CommunicatorHandle>;
  /** Without it, ranks can only meet through the environment or a rank table. */
  createRootInfo?(options: RootInfoOptions): Promise<string>;
  /** Without it, or where it gives `undefined`, every call is checked anew and takes longer. */
  createLaunchTable?(
    communicator: CommunicatorHandle,
    options: LaunchOptions,
    blocking: boolean,
  ): LaunchTable | undefined;
  /**
   * Loads the program that `model` is if each of its elements stands for a run. The first runs of a
   * buffer end at `ends`, and further ones repeat their lengths. The model has only sends and folds,
   * one type and one window. Where this gives `undefined`, that program is built and loaded as usual.
   * The result may outlive the model.
   */
  loadStretched?(
    communicator: CommunicatorHandle,
    model: Executable,
    ends: readonly number[],
  ): Executable | undefined;
  /** Without it, or where it gives `undefined`, calls that ask for the CCU run on AICPU_TS. */
  ccu?(communicator: CommunicatorHandle): CommunicatorCcu | undefined;
  /**
   * The types between which its folds convert, out of `CONVERTIBLE_TYPES`. Without it, every
   * program has one type, and fp16 and bf16 take an algorithm that reduces once.
   */
  readonly convertibleTypes?: readonly DataType[];
  /** Its folds also convert those types to and from scaled int8. Without it, `wire: 'int8'` is refused. */
  readonly scaledInt8?: boolean;
  /** Its programs may have the ops `and`, `or` and `xor`. Without it, calls with those are refused. */
  readonly bitwise?: boolean;
}
