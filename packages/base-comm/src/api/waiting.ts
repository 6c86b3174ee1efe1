import { HcclError } from '@hcomm/plugin-api';

const TICKS = { fewest: 10, longestMs: 250 };

/**
 * It counts ticks, so time in which this thread was stopped or busy, and could not see a call end,
 * does not count. It keeps the process alive, also when it never fires.
 */
export function startDeadline(timeoutMs: number, expire: () => void): NodeJS.Timeout {
  const tickMs = Math.ceil(Math.min(timeoutMs / TICKS.fewest, TICKS.longestMs));
  let leftMs = timeoutMs;
  const timer = setInterval(() => {
    if ((leftMs -= tickMs) > 0) return;
    clearInterval(timer);
    expire();
  }, tickMs);
  return timer;
}

export function timedOut(call: string, timeoutMs: number, awaited: string): HcclError {
  const message = `${call} waited ${timeoutMs / 1000} s for ${awaited}. If that is normal, raise timeoutMs.`;
  return new HcclError('HCCL_E_TIMEOUT', message);
}

export const destroyed = (call: string, what: string): HcclError =>
  new HcclError('HCCL_E_UNAVAIL', `${call}: the ${what} was destroyed.`);

/** Calls that wait for some state to change. */
export class Waiters {
  readonly #attempts = new Set<() => void>();

  /** Calls `attempt` now and after every change, until it gives something or throws. */
  until<T>(attempt: () => T | undefined, timeoutMs: number, overdue: () => HcclError): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = (): void => {
        clearTimeout(deadline);
        this.#attempts.delete(again);
      };
      const fail = (error: Error): void => {
        stop();
        reject(error);
      };
      const again = (): void => {
        try {
          const found = attempt();
          if (found === undefined) return;
          stop();
          resolve(found);
        } catch (error) {
          fail(error as Error);
        }
      };
      const deadline = startDeadline(timeoutMs, () => fail(overdue()));
      this.#attempts.add(again);
      again();
    });
  }

  changed(): void {
    for (const again of this.#attempts) again();
  }
}
