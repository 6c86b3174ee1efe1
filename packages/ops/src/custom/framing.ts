import {
  type AccessTask,
  CHANNEL_NOTIFIES,
  channelNotifyRecord,
  channelNotifyWait,
  fence,
  type Program,
  recv,
  send,
  type Step,
  threadNotifyRecord,
  threadNotifyWait,
} from '@hcomm/plugin-api';

export const MOST_THREADS = 16;
/** An operator's own notifies are numbered below this. The rest open and close its calls. */
export const NOTIFIES = CHANNEL_NOTIFIES - 2 * MOST_THREADS;

const CLOSED = NOTIFIES;
const started = (thread: number): number => NOTIFIES + 2 * thread;
const ended = (thread: number): number => started(thread) + 1;

/**
 * Adds the steps that keep accesses inside their call. Accesses carry no signature, so an empty
 * message to each peer first shows that both are in the same call, with their memory exposed. A
 * notify travels behind the accesses, so the last one shows that none is still on its way.
 */
export function frame(threads: readonly Program[], channels: readonly number[]): Program[] {
  const others = [...threads.keys()].slice(1);
  const [first] = threads;
  const framed = withSteps(first, [
    channels.flatMap((peer) => [send(peer, []), recv(peer, [])]),
    others.map((thread) => threadNotifyRecord(started(thread))),
    ...first.steps,
    fencesOf(first),
    others.map((thread) => threadNotifyWait(ended(thread))),
    channels.flatMap((peer) => [
      channelNotifyRecord(peer, CLOSED),
      channelNotifyWait(peer, CLOSED),
    ]),
  ]);
  return [framed, ...others.map((thread) => frameOther(threads[thread], thread))];
}

function frameOther(program: Program, thread: number): Program {
  return withSteps(program, [
    [threadNotifyWait(started(thread))],
    ...program.steps,
    fencesOf(program),
    [threadNotifyRecord(ended(thread))],
  ]);
}

/** Without them, a call could end before it has heard that one of its writes was refused. */
function fencesOf({ steps }: Program): Step {
  const written = steps.flat().flatMap((task) => (task.kind === 'write' ? task.peer : []));
  return [...new Set(written)].map((peer) => fence(peer));
}

function withSteps(program: Program, steps: readonly Step[]): Program {
  // An empty array is not exposed, so even an empty access to it would be refused.
  const kept = steps.map((step) => step.filter((task) => !('local' in task && isEmpty(task))));
  return { ...program, steps: kept.filter((step) => step.length > 0) };
}

function isEmpty({ local, remote }: AccessTask): boolean {
  return local.count === 0 && remote.count === 0;
}
