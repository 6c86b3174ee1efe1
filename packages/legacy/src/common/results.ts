import { ERROR_NUMBERS, type ErrorCode, HcclError } from '@hcomm/plugin-api';
import { HCCL_E_INTERNAL, HCCL_SUCCESS, type HcclResult } from './constants.js';

const DESCRIPTIONS: Record<ErrorCode, string> = {
  HCCL_E_PARA: 'bad argument, or the ranks disagree',
  HCCL_E_PTR: 'null pointer',
  HCCL_E_MEMORY: 'memory error',
  HCCL_E_INTERNAL: 'internal error',
  HCCL_E_NOT_SUPPORT: 'not supported',
  HCCL_E_NOT_FOUND: 'not found',
  HCCL_E_UNAVAIL: 'resource unavailable',
  HCCL_E_SYSCALL: 'a system call failed',
  HCCL_E_TIMEOUT: 'timed out',
  HCCL_E_OPEN_FILE_FAILURE: 'a file could not be opened',
  HCCL_E_TCP_CONNECT: 'a TCP connection could not be made',
  HCCL_E_TCP_TRANSFER: 'a TCP transfer failed',
  HCCL_E_NETWORK: 'network error',
  HCCL_E_AGAIN: 'not ready: try again',
  HCCL_E_REMOTE: 'another rank failed',
  HCCL_E_SUSPENDING: 'the communicator is suspended',
  HCCL_E_OOM: 'out of memory',
};

let recentMessage = '';

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : 'Something that is no Error was thrown.';

/** Keeps the message of a failure, and gives its code. */
export function report(call: string, error: unknown): HcclResult {
  recentMessage = `${call}: ${messageOf(error)}`;
  return error instanceof HcclError ? ERROR_NUMBERS[error.code] : HCCL_E_INTERNAL;
}

export function resultOf(call: string, body: () => void): HcclResult {
  try {
    body();
    return HCCL_SUCCESS;
  } catch (error) {
    return report(call, error);
  }
}

export async function laterResultOf(call: string, body: () => Promise<void>): Promise<HcclResult> {
  try {
    await body();
    return HCCL_SUCCESS;
  } catch (error) {
    return report(call, error);
  }
}

/** A few words for a result code. */
export function HcclGetErrorString(code: HcclResult): string {
  if (code === HCCL_SUCCESS) return 'no error';
  const name = (Object.keys(DESCRIPTIONS) as ErrorCode[]).find((n) => ERROR_NUMBERS[n] === code);
  return name ? DESCRIPTIONS[name] : 'unknown error';
}

/** The cause and remedy of the last failure that a call gave on this thread; at first `''`. */
export function aclGetRecentErrMsg(): string {
  return recentMessage;
}
