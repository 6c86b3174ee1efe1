import { HcclError } from '@hcomm/plugin-api';

export function abortedWait(what: string, signal: AbortSignal): HcclError {
  return new HcclError('HCCL_E_UNAVAIL', `${what} was aborted by its signal.`, {
    cause: signal.reason,
  });
}

/** Waits for a command that `cancel` ends early. */
export async function cancellable<T>(
  what: string,
  signal: AbortSignal | undefined,
  cancel: () => void,
  start: () => Promise<T>,
): Promise<T> {
  if (signal?.aborted) throw abortedWait(what, signal);
  signal?.addEventListener('abort', cancel);
  try {
    return await start();
  } catch (error) {
    throw signal?.aborted ? abortedWait(what, signal) : error;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}
