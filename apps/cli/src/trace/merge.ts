import { counted, rankRanges } from '../phrases.js';
import { alignClocks, type Alignment } from './clocks.js';
import type { RankHistory } from './rank-history.js';
import type { MessageEnd, ThreadHistory } from './thread-history.js';
import type { Message, Moment, Span, ThreadTimeline, Timeline } from './timeline.js';

const RANGES_SHOWN = 8;

interface Track {
  readonly history: RankHistory;
  readonly thread: ThreadHistory;
}

type End = Omit<MessageEnd, 'key'> & { readonly track: Track };

// There are millions of these, and spreading objects takes several times the time and memory.
const endOn = (track: Track, { time, waited }: MessageEnd): End => ({ track, time, waited });

/** One timeline from the histories of ranks, whose times it changes. */
export function mergeHistories(title: string, unordered: readonly RankHistory[]): Timeline {
  const histories = unordered.toSorted((a, b) => a.heading.rank - b.heading.rank);
  const tracks = histories.flatMap((history) =>
    history.threads.map((thread) => ({ history, thread })),
  );
  const pairs = pairMessages(tracks);
  const clocks = alignClocks(
    new Map(histories.map(({ heading }) => [heading.clock, heading.clockOrigin])),
    pairs
      .filter(([from, to]) => clockOf(from.track) !== clockOf(to.track))
      .map(([from, to]) => ({
        ...{ from: clockOf(from.track), sentAt: from.time },
        ...{ to: clockOf(to.track), receivedAt: to.time, waited: to.waited },
      })),
  );
  const timeOf = (track: Track, micros: number): number =>
    clocks.get(clockOf(track))!.convert(micros);
  const startOf = (track: Track): number => timeOf(track, track.thread.calls[0].start);

  // Before some rank's oldest kept event, waits could not be followed to their cause.
  const cut = histories
    .filter(({ heading, threads }) => heading.part > 0 && threads.length > 0)
    .map((history) => least(history.threads.map((thread) => startOf({ history, thread }))))
    .reduce((latest, start) => Math.max(latest, start), -Infinity);
  const keptFrom = new Map(
    tracks.map((track) => {
      const first = track.thread.calls.find(({ end }) => timeOf(track, end) >= cut);
      return [track, first?.start ?? Infinity];
    }),
  );
  const kept = tracks.filter((track) => keptFrom.get(track) !== Infinity);
  const zero = least(kept.map((track) => timeOf(track, keptFrom.get(track)!)));

  const jobs = [...new Set(kept.toSorted((a, b) => startOf(a) - startOf(b)).map(jobOf))];
  const ranks = new Map(
    histories.map(({ heading: { rank, host } }) => [
      rank,
      { rank, host, threads: [] as ThreadTimeline[] },
    ]),
  );
  const threadIndices = new Map<Track, number>();
  for (const track of kept) {
    const { threads } = ranks.get(track.history.heading.rank)!;
    const moved = <Kind extends Span>(spans: Kind[]): Kind[] =>
      spans
        .filter(({ start }) => start >= keptFrom.get(track)!)
        .map((span) =>
          Object.assign(span, {
            start: timeOf(track, span.start) - zero,
            end: timeOf(track, span.end) - zero,
          }),
        );
    const { name, calls, steps, waits } = track.thread;
    const prefix = jobs.length > 1 ? `job ${jobs.indexOf(jobOf(track)) + 1}, ` : '';
    threadIndices.set(track, threads.length);
    threads.push({
      name: prefix + name,
      calls: moved(calls),
      steps: moved(steps),
      waits: moved(waits),
    });
  }

  const momentOf = ({ track, time }: End): Moment => ({
    rank: track.history.heading.rank,
    thread: threadIndices.get(track)!,
    time: timeOf(track, time) - zero,
  });
  const messages = pairs
    .filter((ends) => ends.every(({ track, time }) => time >= keptFrom.get(track)!))
    .map(([from, to]): Message => ({ from: momentOf(from), to: momentOf(to) }));
  const notes = [...gapNotes(histories, jobs.length), ...clockNotes([...clocks.values()])];
  return { title, ranks: [...ranks.values()], messages, notes };
}

const clockOf = ({ history }: Track): string => history.heading.clock;
const jobOf = ({ history }: Track): string => history.heading.job;
const least = (values: readonly number[]): number =>
  values.reduce((a, b) => Math.min(a, b), Infinity);

function pairMessages(tracks: readonly Track[]): [End, End][] {
  const sentIn = new Map<string, Map<string, End>>();
  for (const track of tracks) {
    const { communicator, sent } = track.thread;
    const ends = sentIn.get(communicator.id) ?? new Map<string, End>();
    sentIn.set(communicator.id, ends);
    for (const end of sent.splice(0)) ends.set(end.key, endOn(track, end));
  }
  const pairs: [End, End][] = [];
  for (const track of tracks) {
    const ends = sentIn.get(track.thread.communicator.id)!;
    for (const end of track.thread.received.splice(0)) {
      const from = ends.get(end.key);
      if (from) pairs.push([from, endOn(track, end)]);
    }
  }
  return pairs;
}

function* gapNotes(histories: readonly RankHistory[], jobs: number): Generator<string> {
  const named = (ranks: readonly number[]): string => rankRanges([...new Set(ranks)], RANGES_SHOWN);
  const ranksWhere = (test: (history: RankHistory) => boolean): number[] =>
    histories.filter(test).map(({ heading }) => heading.rank);
  const total = (count: (history: RankHistory) => number): number =>
    histories.reduce((sum, history) => sum + count(history), 0);

  if (histories.length === 0) yield 'No rank made a communicator.';
  if (jobs > 1) yield `The records are of ${jobs} jobs. Ranks with the same number share a row.`;
  const present = new Set(ranksWhere(() => true));
  const size = histories.reduce((most, { heading }) => Math.max(most, heading.size), 0);
  const missing = [...Array(size).keys()].filter((rank) => !present.has(rank));
  if (missing.length > 0) yield `There are no records of ${named(missing)}.`;

  const old = total(({ heading }) => heading.eventsBefore);
  if (old > 0) {
    yield (
      `Only the end of the job is shown: its first ${counted(old, 'event')} were dropped. ` +
      'HCCL_TRACE_EVENTS sets how many a rank keeps.'
    );
  }
  const overrun = total((history) => history.overrun);
  if (overrun > 0) {
    yield (
      `On ${named(ranksWhere((history) => history.overrun > 0))}, ` +
      `${counted(overrun, 'event')} came faster than they could be written, and were dropped.`
    );
  }
  const cutShort = ranksWhere(({ threads }) =>
    threads.some(({ calls }) => calls.at(-1)!.details.unfinished),
  );
  if (cutShort.length > 0) yield `A call never finished on ${named(cutShort)}.`;
  const failure = histories.find((history) => history.failure)?.failure;
  if (failure) yield `A communicator failed: ${failure}`;
}

function* clockNotes(clocks: readonly Alignment[]): Generator<string> {
  if (clocks.length < 2) return;
  const rough = clocks.filter(({ withinMicros }) => withinMicros === undefined).length;
  const error = Math.ceil(Math.max(...clocks.map(({ withinMicros }) => withinMicros ?? 0)));
  yield rough === 0
    ? `${clocks.length} clocks were aligned by their messages, to within about ${error} us.`
    : `Of ${clocks.length} clocks, ${rough} had no messages both ways, and may be off.`;
}
