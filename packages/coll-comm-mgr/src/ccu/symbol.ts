import type { CommunicatorCcu, CommunicatorHandle } from '@hcomm/plugin-api';
import type { CallLauncher } from '../communicator/launcher.js';

/** A communicator's access to its rank's CCU, or `undefined` without the addon. */
export function ccu({ engine, launcher }: CommunicatorHandle): CommunicatorCcu | undefined {
  return engine === 'CPU_TS' ? undefined : (launcher as CallLauncher).ccu;
}
