import type { Job } from './job.js';

const ENDING_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The listeners of all running jobs, to tell them from the application's. */
const forwarders = new WeakSet<object>();

/**
 * Passes this process's signals on to the job until the returned function is called. Listening
 * switches off a signal's default effect, so that function restores it: a process with no listener
 * of its own dies of the signal after all, once its ranks are gone.
 */
export function forwardSignals(job: Job, signals = ENDING_SIGNALS): () => void {
  let received: NodeJS.Signals | undefined;
  const forward = (signal: NodeJS.Signals): void => {
    if (!ENDING_SIGNALS.includes(signal)) return job.killAll(signal);
    if (process.listeners(signal).every((listener) => forwarders.has(listener))) received = signal;
    job.interrupt(signal);
  };
  forwarders.add(forward);
  // First in line, because a `once` listener is gone by the time that later ones run.
  for (const signal of new Set(signals)) process.prependListener(signal, forward);
  return () => {
    for (const signal of signals) process.off(signal, forward);
    if (received && process.listenerCount(received) === 0) process.kill(process.pid, received);
  };
}
