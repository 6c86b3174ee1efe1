import { type ErrorCode, HcclError } from '@hcomm/plugin-api';
import type { GroupSpec } from './world.js';

/** An error in a form that crosses threads and the wire. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  /** The ranks at fault, as `init` numbered them. */
  readonly worldRanks: readonly number[];
  /** The collective that ranks disagree on. */
  readonly call?: number;
  /** The ranks at fault for a mismatch have left, so the others must report it. */
  readonly orphaned?: boolean;
  /** The id of the ancestor in which it arose. */
  readonly origin?: string;
  readonly lostPlanes?: readonly number[];
}

export function failureOf(error: unknown): Failure {
  if (error instanceof HcclError) {
    return { code: error.code, message: error.message, worldRanks: error.worldRanks };
  }
  return { code: 'HCCL_E_INTERNAL', message: String((error as Error).stack), worldRanks: [] };
}

/** The same failure, as a descendant of this communicator suffers it. */
export function inherited(failure: Failure, { id, name }: GroupSpec): Failure {
  const message = `Its ancestor ${JSON.stringify(name)} failed. ${failure.message}`;
  return { ...failure, call: undefined, origin: failure.origin ?? id, message };
}
