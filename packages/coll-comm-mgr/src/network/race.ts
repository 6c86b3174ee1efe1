import { setMaxListeners } from 'node:events';
import type { Connection, DialError } from '@hcomm/base-comm/internal';

/** As in Happy Eyeballs. A host that has accepted the connection may take any time to answer. */
const HEAD_START_MS = 250;

export interface Attempt {
  dial(signal: AbortSignal, onConnect: () => void): Promise<Connection>;
  /** True if that ends the race. */
  failed(error: DialError): boolean;
}

/** The first attempt that succeeds, if any. Each starts when the one before fails or takes long. */
export function race(
  attempts: readonly Attempt[],
  signal: AbortSignal,
): Promise<Connection | undefined> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const stop = (): void => over.abort();
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  let [started, running] = [0, 0];
  let timer: NodeJS.Timeout | undefined;
  const hold = (): void => clearTimeout(timer);

  const outcome = new Promise<Connection | undefined>((resolve) => {
    const startNext = (): void => {
      hold();
      const attempt = over.signal.aborted ? undefined : attempts.at(started++);
      if (!attempt) return running === 0 ? resolve(undefined) : undefined;
      running++;
      if (started < attempts.length) timer = setTimeout(startNext, HEAD_START_MS);
      attempt.dial(over.signal, hold).then(
        (connection) => {
          running--;
          if (over.signal.aborted) connection.close();
          else resolve(connection);
          stop();
          startNext();
        },
        (error: DialError) => {
          running--;
          if (attempt.failed(error)) stop();
          startNext();
        },
      );
    };
    startNext();
  });
  return outcome.finally(() => signal.removeEventListener('abort', stop));
}
