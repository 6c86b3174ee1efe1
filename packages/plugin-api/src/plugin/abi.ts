import type {
  CommunicatorConfig,
  CommunicatorControl,
  RootInfoOptions,
} from '../control-plane/communicator.js';
import type { Allocating } from '../control-plane/memory.js';
import type { CommunicatorCcu } from '../data-plane/ccu.js';
import type { Launcher } from '../data-plane/launcher.js';
import type { CommunicatorResources } from './resources.js';

/** Raised whenever a plugin that was built for the last version would no longer work. */
export const ABI_VERSION = 1;

export interface CommunicatorHandle extends CommunicatorControl<CommunicatorHandle> {
  readonly launcher: Launcher;
  /** Zero-filled memory that the ranks of a host map. Without it, `alloc` gives ordinary arrays. */
  allocate?(bytes: number): Allocating;
  /** Without it, custom operators can only send and fold. */
  readonly resources?: CommunicatorResources;
}

/** The exports of an hcomm implementation. They are looked up by name. */
export interface HcommPlugin {
  readonly abiVersion: number;
  createCommunicator(config: CommunicatorConfig): Promise<CommunicatorHandle>;
  /** Without it, ranks can only meet through the environment or a rank table. */
  createRootInfo?(options: RootInfoOptions): Promise<string>;
  /** Without it, or where it gives `undefined`, calls that ask for the CCU run on AICPU_TS. */
  ccu?(communicator: CommunicatorHandle): CommunicatorCcu | undefined;
}
