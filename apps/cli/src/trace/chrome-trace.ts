import { writeOutput } from '../output-file.js';
import type { Message, Moment, Span, Timeline } from './timeline.js';
import { nanoseconds, slicesOf } from './slices.js';
import { lastStartedBy } from './spans.js';
import { summarise, type TraceSummary } from './summary.js';

const FORMAT_VERSION = 1;

const MOST_PADDING = 1_000_000;

type TraceEvent = Record<string, unknown>;

interface Track {
  readonly ids: { readonly pid: number; readonly tid: number };
  /** Its steps as the timeline has them, and as they were written. */
  readonly steps: readonly Span[];
  readonly placed: readonly Span[];
}

/** A rank's slices: how many, and when the last ends. */
interface Tally {
  readonly pid: number;
  readonly tid: number;
  slices: number;
  end: number;
}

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
  let tid = ranks.reduce((most, { rank }) => Math.max(most, rank), 0) + 1;
  const tracksOf = new Map<number, Track[]>();

  const digits = String(tid - 1).length;
  const tallies: Tally[] = [];

  for (const { rank, host, threads } of ranks) {
    const pid = rank + 1;
    const label = `rank ${String(rank).padStart(digits, '0')}${host === undefined ? '' : ` (${host})`}`;
    const tally = { pid, tid: tid + 1, slices: 0, end: 0 };
    if (threads.length > 0) tallies.push(tally);
    yield { ph: 'M', name: 'process_name', pid, args: { name: label } };
    yield { ph: 'M', name: 'process_sort_index', pid, args: { sort_index: rank } };
    tracksOf.set(rank, []);

    for (const [index, thread] of threads.entries()) {
      const ids = { pid, tid: ++tid };
      yield { ph: 'M', name: 'thread_name', ...ids, args: { name: thread.name } };
      yield { ph: 'M', name: 'thread_sort_index', ...ids, args: { sort_index: index } };
      const placed: Span[] = [];
      for (const { category, name, start, end, args } of slicesOf(thread)) {
        const [ts, dur] = [microseconds(start), microseconds(end - start)];
        yield { ph: 'X', cat: category, name, pid, tid, ts, dur, args };
        tally.slices++;
        tally.end = Math.max(tally.end, end);
        if (category === 'step') placed.push({ start, end });
      }
      tracksOf.get(rank)!.push({ ids, steps: thread.steps, placed });
    }
  }
  yield* paddingOf(tallies);
  const trackOf = ({ rank, thread }: Moment): Track => tracksOf.get(rank)![thread];
  for (const [index, message] of messages.entries()) {
    yield* arrowOf(message, index + 1, trackOf(message.from), trackOf(message.to));
  }
}

/**
 * Perfetto ignores the sort index, and lists processes by their number of slices, then by name. So
 * each rank gets as many as any later one, in marks that all fall on its end and look like one.
 */
function* paddingOf(tallies: readonly Tally[]): Generator<TraceEvent> {
  let [most, room] = [0, MOST_PADDING];
  for (const { pid, tid, slices, end } of tallies.toSorted((a, b) => b.pid - a.pid)) {
    most = Math.max(most, slices);
    const mark = { ph: 'I', name: 'end', pid, tid, ts: microseconds(end + 2) };
    for (let count = slices; count < most && room > 0; count++, room--) yield mark;
  }
}

/** Each end binds to the slice around it, so it must lie strictly within its step. */
function arrowOf(
  { from, to, bytes }: Message,
  id: number,
  source: Track,
  target: Track,
): TraceEvent[] {
  const sending = source.placed[lastStartedBy(source.steps, from.time)] as Span | undefined;
  const receiving = target.placed[lastStartedBy(target.steps, to.time - 1e-4)] as Span | undefined;
  if (!sending || !receiving) return [];
  const within = ({ start, end }: Span, time: number): number =>
    Math.max(start + 1, Math.min(end - 1, time));
  const sent = within(sending, nanoseconds(from.time));
  const received = within(receiving, Math.max(sent + 1, nanoseconds(to.time)));
  if (received <= sent) return [];
  const end = (ph: string, { ids: { pid, tid } }: Track, time: number): TraceEvent => {
    const [ts, bp] = [microseconds(time), ph === 'f' ? 'e' : undefined];
    return { ph, bp, cat: 'message', name: 'message', id, pid, tid, ts, args: { bytes } };
  };
  return [end('s', source, sent), end('f', target, received)];
}

/** Perfetto multiplies by 1000 and truncates, which must give the same nanoseconds again. */
function microseconds(nanos: number): number {
  const micros = nanos / 1000;
  return micros * 1000 < nanos ? micros * (1 + Number.EPSILON) : micros;
}
