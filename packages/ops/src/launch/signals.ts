import type { Job } from './job.js';
import { HAS_PROCESS_GROUPS } from './process-rank.js';

const ENDING_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const USUAL_SIGNALS: readonly NodeJS.Signals[] = HAS_PROCESS_GROUPS
  ? [...ENDING_SIGNALS, 'SIGTSTP']
  : ENDING_SIGNALS;

/** The listeners of all running jobs, to tell them from the application's. */
const forwarders = new WeakSet<object>();
let stopping: NodeJS.Immediate | undefined;

/**
 * Passes this process's signals on to the job until the returned function is called. Listening
 * switches off a signal's default effect, so that function restores it: a process with no listener
 * of its own dies of the signal after all, once its ranks are gone.
 */
export function forwardSignals(
  job: Pick<Job, 'killAll' | 'interrupt'>,
  signals = USUAL_SIGNALS,
): () => void {
  let received: NodeJS.Signals | undefined;
  const forward = (signal: NodeJS.Signals): void => {
    if (signal === 'SIGTSTP') return suspend(job);
    if (!ENDING_SIGNALS.includes(signal)) return job.killAll(signal);
    if (process.listeners(signal).every((listener) => forwarders.has(listener))) received = signal;
    job.interrupt(signal);
  };
  forwarders.add(forward);
  const all = new Set<NodeJS.Signals>(
    signals.includes('SIGTSTP') ? [...signals, 'SIGCONT'] : signals,
  );
  // First in line, because a `once` listener is gone by the time that later ones run.
  for (const signal of all) process.prependListener(signal, forward);
  return () => {
    for (const signal of all) process.off(signal, forward);
    if (received && process.listenerCount(received) === 0) process.kill(process.pid, received);
  };
}

/** A rank has no terminal, so the kernel would discard its SIGTSTP. */
function suspend(job: Pick<Job, 'killAll'>): void {
  job.killAll('SIGSTOP');
  // This process stops once, after all its jobs.
  clearImmediate(stopping);
  stopping = setImmediate(() => process.kill(process.pid, 'SIGSTOP'));
}
