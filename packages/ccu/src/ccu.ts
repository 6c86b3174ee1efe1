import type { Thread } from '@hcomm/base-comm/internal';
import { CCU_RESOURCES, type CcuQuota, HcclError } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { Mission } from './mission.js';
import { DEFAULT_QUOTA } from './quota.js';

/** One rank's CCU: the resources that its missions and their kernels share. */
export class Ccu {
  readonly quota: CcuQuota;
  readonly #used = { instructions: 0, registers: 0, buffers: 0, missions: 0 };

  constructor(quota: Partial<CcuQuota> = {}) {
    for (const [name, count] of Object.entries(quota)) {
      if (Object.hasOwn(DEFAULT_QUOTA, name) && Number.isSafeInteger(count) && count >= 0) continue;
      refuse(
        `The CCU's quota of ${name} is not valid. Give whole numbers for ${CCU_RESOURCES.join(', ')}.`,
      );
    }
    this.quota = Object.freeze({ ...DEFAULT_QUOTA, ...quota });
  }

  get used(): CcuQuota {
    return { ...this.#used };
  }

  /** Which resource is too short for `needs`, if any. */
  shortage(needs: Partial<CcuQuota>): string | undefined {
    for (const name of CCU_RESOURCES) {
      const [needed = 0, free] = [needs[name], this.quota[name] - this.#used[name]];
      if (needed <= free) continue;
      return `the CCU is out of ${name} (${needed} needed, ${free} of ${this.quota[name]} free)`;
    }
    return undefined;
  }

  /** Makes a Thread that runs microcode a mission. Throws `HCCL_E_UNAVAIL` if none is left. */
  openMission(thread: Thread): Mission {
    return new Mission(thread, (what, needs) => this.#reserve(what, needs));
  }

  #reserve(what: string, needs: Partial<CcuQuota>): () => void {
    const shortage = this.shortage(needs);
    if (shortage) {
      const message = `${what}: ${shortage}. Release what is not needed, or raise the quota.`;
      throw new HcclError('HCCL_E_UNAVAIL', message, { cause: shortage });
    }
    const count = (sign: number): void => {
      for (const name of CCU_RESOURCES) this.#used[name] += sign * (needs[name] ?? 0);
    };
    count(1);
    return () => count(-1);
  }
}
