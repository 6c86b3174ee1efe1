import { formatSlice, formatTask } from '@hcomm/plugin-api/internal';
import { type Posted, type Scheduler, takes, type Thread } from '../scheduler.js';
import { type Clock, learn, precedes } from './clock.js';
import { formatPlace, VerificationError } from './error.js';
import type { Interpreter } from './interpreter.js';

/** After a run: throws unless every thread has finished and every record was consumed. */
export function checkFinished(scheduler: Scheduler, interpreter: Interpreter): void {
  const describe = ({ thread, task }: Posted): string => `"${formatTask(task, thread.program.op)}"`;
  const blocked = scheduler.threads.filter(({ step }) => step !== undefined);

  /** The rank whose move a task needs. */
  const awaitedBy = (posted: Posted): number => {
    const queues = scheduler.queuesOf(posted);
    if (!takes(posted.task)) return queues[0].to;
    return (queues.find(({ givers }) => givers.length === 0) ?? queues[0]).from;
  };
  const blockerOf = (posted: Posted): Thread | undefined =>
    blocked.find((thread) => thread.rank === awaitedBy(posted) && thread !== posted.thread);

  for (const posted of blocked.flatMap((thread) => thread.posted)) {
    if (posted.done || blockerOf(posted)) continue;
    const { thread } = posted;
    const peer = awaitedBy(posted);
    const who = peer === thread.rank ? 'the other threads have' : `rank ${peer} has`;
    const problem = `${describe(posted)} has no counterpart: ${who} finished.`;
    throw new VerificationError('unpaired', interpreter.placeOf(thread), problem);
  }

  // Every blocked thread waits for another, so following the waits ends in a cycle.
  const path: Posted[] = [];
  for (let thread = blocked.at(0); thread; thread = blockerOf(path.at(-1)!)) {
    const start = path.findIndex((posted) => posted.thread === thread);
    if (start < 0) {
      path.push(thread.posted.find(({ done }) => !done)!);
      continue;
    }
    const waits = path.slice(start);
    const cycle = waits.map((posted) => interpreter.placeOf(posted.thread));
    const lines = waits.map((posted, i) => `\n  ${formatPlace(cycle[i])} at ${describe(posted)}`);
    const problem = `deadlock. Each of these waits for the next, the last for the first:${lines.join('')}`;
    throw new VerificationError('deadlock', cycle[0], problem, { cycle });
  }

  for (const { givers } of scheduler.queues) {
    if (givers.length === 0) continue;
    const problem = `nothing waits for ${describe(givers[0])}, so the next call would see it.`;
    throw new VerificationError('unpaired', interpreter.originOf(givers[0]), problem);
  }
}

/** After a run: throws if a rank can be reached outside its call, or can leave a barrier early. */
export function checkCallBounds(
  scheduler: Scheduler,
  interpreter: Interpreter,
  waitsForAll: readonly boolean[],
): void {
  const threadsOf = waitsForAll.map((): Thread[] => []);
  for (const thread of scheduler.threads) threadsOf[thread.rank].push(thread);
  const knowsStart = (clock: Clock, rank: number): boolean =>
    threadsOf[rank].some(({ id }) => clock[id] > 0);

  threadsOf.forEach((threads, rank) => {
    const end = threads.reduce<number[]>((all, each) => learn(all, interpreter.clockOf(each)), []);
    for (const { actor, slice } of interpreter.visits[rank]) {
      const early = !knowsStart(actor.clock, rank);
      if (!early && precedes(actor.stamp, end)) continue;
      const when = early ? 'before that rank has started' : 'after that rank has finished';
      const problem = `may reach ${formatSlice(slice)} of rank ${rank} ${when}. A wait is missing.`;
      throw new VerificationError('race', actor.stamp.place, problem, { slice });
    }
    if (!waitsForAll[rank]) return;
    const unheard = threadsOf.findIndex((_, other) => !knowsStart(end, other));
    if (unheard < 0) return;
    const problem = `may finish before rank ${unheard} has started.`;
    throw new VerificationError('wrong-result', { rank }, problem);
  });
}
