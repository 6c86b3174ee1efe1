import type { CommunicatorCcu, CommunicatorHandle } from '@hcomm/plugin-api';
import type { CallLauncher } from '../communicator/launcher.js';

/** A communicator's access to its rank's CCU, or `undefined` without the addon. */
export function ccu({ launcher }: CommunicatorHandle): CommunicatorCcu | undefined {
  const access = (launcher as CallLauncher).ccu;
  return access.available ? access : undefined;
}
