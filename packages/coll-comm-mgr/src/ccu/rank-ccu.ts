import { createRequire } from 'node:module';
import type * as CcuPackage from '@hcomm/ccu/internal';
import { type CcuQuota, HcclError } from '@hcomm/plugin-api';

let loaded: typeof CcuPackage | undefined;

/** Loaded at its first use, which may be within a Sync call, so that other ranks start sooner. */
export function ccuPackage(): typeof CcuPackage {
  try {
    return (loaded ??= createRequire(import.meta.url)('@hcomm/ccu/internal') as typeof CcuPackage);
  } catch (cause) {
    throw new HcclError('HCCL_E_UNAVAIL', 'The package @hcomm/ccu did not load.', { cause });
  }
}

const ccus = new WeakMap<object, CcuPackage.Ccu>();

/** The CCU of a rank. `rank` is an object that all its communicators share. */
export function ccuOf(rank: object, quota: Partial<CcuQuota> | undefined): CcuPackage.Ccu {
  const ccu = ccus.get(rank) ?? new (ccuPackage().Ccu)(quota);
  ccus.set(rank, ccu);
  return ccu;
}
