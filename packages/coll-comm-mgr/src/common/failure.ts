import { type ErrorCode, HcclError } from '@hcomm/plugin-api';

/** An error in a form that crosses threads and the wire. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  /** The ranks at fault, as `init` numbered them. */
  readonly worldRanks: readonly number[];
  /** The collective that ranks disagree on. */
  readonly call?: number;
  /** The ranks at fault did not answer, so the others may go on without their knowledge. */
  readonly silent?: boolean;
  readonly lostPlanes?: readonly number[];
}

export function failureOf(error: unknown): Failure {
  if (error instanceof HcclError) {
    return { code: error.code, message: error.message, worldRanks: error.worldRanks };
  }
  return { code: 'HCCL_E_INTERNAL', message: String((error as Error).stack), worldRanks: [] };
}

/** The same failure, as a descendant of communicator `name` suffers it. */
export function inherited(failure: Failure, name: string): Failure {
  const message = `Its ancestor ${JSON.stringify(name)} failed. ${failure.message}`;
  return { ...failure, call: undefined, message };
}
