import { createEngine, nativeSupport } from '@hcomm/base-comm/internal';
import { type CcuQuota, HcclError, type Kernel, type KernelParameters } from '@hcomm/plugin-api';
import { Ccu } from './ccu.js';
import type { MissionKernel } from './mission.js';

/** The options of `openMission`. */
export interface MissionOptions {
  /** The resources of its CCU. What is left out is as in `DEFAULT_QUOTA`. */
  readonly quota?: Partial<CcuQuota>;
}

/** Runs launches in order, on a background thread. It has no peers. */
export interface LocalMission extends Disposable {
  /** Compiles and loads a kernel. Throws `HCCL_E_UNAVAIL` if the quota has no room for it. */
  register<const P extends KernelParameters>(kernel: Kernel<P>): MissionKernel<P>;
  /** Releases its kernels, and fails the launches that have not ended, even one that loops. */
  destroy(): void;
}

/**
 * Opens a mission on a CCU of its own, for kernels that name no peer. Those that do need a
 * communicator. Throws `HCCL_E_NOT_SUPPORT` without the addon.
 */
export function openMission({ quota }: MissionOptions = {}): LocalMission {
  const support = nativeSupport(process.env);
  if (!support.available) {
    throw new HcclError('HCCL_E_NOT_SUPPORT', `The CCU needs the addon, but ${support.reason}.`);
  }
  const ccu = new Ccu(quota);
  const engine = createEngine({ executor: 'native' });
  try {
    const mission = ccu.openMission(engine.createThread());
    const destroy = (): void => {
      mission.close();
      engine.close();
    };
    return { register: (kernel) => mission.register(kernel), destroy, [Symbol.dispose]: destroy };
  } catch (error) {
    engine.close();
    throw error;
  }
}
