import type {
  CommunicatorConfig,
  CommunicatorControl,
  RootInfoOptions,
} from '../control-plane/communicator.js';
import type { Launcher } from '../data-plane/launcher.js';

/** Raised whenever a plugin that was built for the last version would no longer work. */
export const ABI_VERSION = 1;

export interface CommunicatorHandle extends CommunicatorControl<CommunicatorHandle> {
  readonly launcher: Launcher;
}

/** The exports of an hcomm implementation. They are looked up by name. */
export interface HcommPlugin {
  readonly abiVersion: number;
  createCommunicator(config: CommunicatorConfig): Promise<CommunicatorHandle>;
  /** Without it, ranks can only meet through the environment or a rank table. */
  createRootInfo?(options: RootInfoOptions): Promise<string>;
}
