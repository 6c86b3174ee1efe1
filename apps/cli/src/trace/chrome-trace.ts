import { writeOutput } from '../output-file.js';
import type { Message, Moment, RankTimeline, Span, Timeline } from './timeline.js';
import { lastStartedBy } from './spans.js';
import { summarise, type TraceSummary } from './summary.js';

const FORMAT_VERSION = 1;

type TraceEvent = Record<string, unknown>;
type Track = Pick<Moment, 'rank' | 'thread'>;

/** Writes the timeline in the Trace Event Format, with its summary under `otherData`. */
export function writeChromeTrace(path: string, timeline: Timeline): TraceSummary {
  const summary = summarise(timeline);
  writeOutput(path, documentOf(timeline, summary));
  return summary;
}

function* documentOf(timeline: Timeline, summary: TraceSummary): Generator<string> {
  let separator = '\n';
  yield '{"traceEvents":[';
  for (const event of eventsOf(timeline)) {
    yield separator + JSON.stringify(event);
    separator = ',\n';
  }
  const { title } = timeline;
  const otherData = { format: 'hccl-trace', version: FORMAT_VERSION, title, summary };
  yield `\n],\n"displayTimeUnit":"ns",\n"otherData":${JSON.stringify(otherData)}}\n`;
}

function* eventsOf({ ranks, messages }: Timeline): Generator<TraceEvent> {
  // Viewers take process 0 for the kernel, and want thread ids that differ across processes.
  let nextId = ranks.reduce((most, { rank }) => Math.max(most, rank), 0) + 2;
  const firstThreadIds = new Map<number, number>();
  const threadsOf = new Map(ranks.map(({ rank, threads }) => [rank, threads]));
  const idsOf = ({ rank, thread }: Track): TraceEvent => ({
    pid: rank + 1,
    tid: firstThreadIds.get(rank)! + thread,
  });

  for (const rank of ranks) {
    firstThreadIds.set(rank.rank, nextId);
    nextId += rank.threads.length;
    yield* rankEvents(rank, idsOf);
  }

  // An arrow binds to the slice around it, and on a boundary that would be the wrong one.
  const within = ({ rank, thread, time }: Moment, ending: boolean): number => {
    const { steps } = threadsOf.get(rank)![thread];
    const step = steps[lastStartedBy(steps, ending ? time - NANOSECOND / 2 : time)];
    if (!step) return nanoseconds(time);
    return Math.max(
      nanoseconds(step.start),
      Math.min(nanoseconds(time), nanoseconds(step.end) - 1),
    );
  };
  const arrow = ({ from, to, bytes }: Message, id: number): TraceEvent[] => {
    const [sent, received] = [within(from, false), within(to, true)];
    const common = { cat: 'message', name: 'message', id, args: { bytes } };
    return [
      { ph: 's', ...common, ...idsOf(from), ts: Math.min(sent, received) / 1000 },
      { ph: 'f', bp: 'e', ...common, ...idsOf(to), ts: received / 1000 },
    ];
  };
  for (const [index, message] of messages.entries()) yield* arrow(message, index + 1);
}

function* rankEvents(
  { rank, host, threads }: RankTimeline,
  idsOf: (track: Track) => TraceEvent,
): Generator<TraceEvent> {
  const pid = rank + 1;
  const label = host === undefined ? `rank ${rank}` : `rank ${rank} (${host})`;
  yield { ph: 'M', name: 'process_name', pid, args: { name: label } };
  yield { ph: 'M', name: 'process_sort_index', pid, args: { sort_index: rank } };

  for (const [thread, { name, calls, steps, waits }] of threads.entries()) {
    const ids = idsOf({ rank, thread });
    const slice = (cat: string, name: string, span: Span, args: unknown): TraceEvent => {
      const [start, end] = [nanoseconds(span.start), nanoseconds(span.end)];
      return { ph: 'X', cat, name, ...ids, ts: start / 1000, dur: (end - start) / 1000, args };
    };
    yield { ph: 'M', name: 'thread_name', ...ids, args: { name } };
    yield { ph: 'M', name: 'thread_sort_index', ...ids, args: { sort_index: thread } };
    for (const call of calls) yield slice('call', call.name, call, call.details);
    for (const step of steps) yield slice('step', `step ${step.step}`, step, { pass: step.pass });
    for (const wait of waits) {
      const { peer, unfinished } = wait;
      const name = peer === undefined ? 'wait' : `wait for rank ${peer}`;
      yield slice('wait', name, wait, { peer, unfinished });
    }
  }
}

const NANOSECOND = 0.001;

const nanoseconds = (microseconds: number): number => Math.round(microseconds * 1000);
