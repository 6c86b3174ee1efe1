import type { CommunicatorCcu, CommunicatorHandle } from '@hcomm/plugin-api';
import type { CallLauncher } from '../communicator/launcher.js';

/** The plugin's optional `ccu` symbol. Without the addon there is no CCU. */
export function ccu({ engine, launcher }: CommunicatorHandle): CommunicatorCcu | undefined {
  return engine === 'CPU_TS' ? undefined : (launcher as CallLauncher).ccu;
}
