import { formatSeconds } from '../figures.js';
import { counted } from '../phrases.js';
import { printableLines } from '../terminal.js';
import { lastStartedBy, lengthOf, withoutOverlaps } from './spans.js';
import type { Timeline, WaitSpan } from './timeline.js';

interface RankSummary {
  readonly rank: number;
  readonly host?: string;
  readonly calls: number;
  readonly secondsInCalls: number;
  readonly secondsWaiting: number;
  /** What the other ranks together waited for this one, directly or through others. */
  readonly secondsAwaited: number;
}

export interface TraceSummary {
  /** From the start of the first call to the end of the last. */
  readonly seconds: number;
  /** The rank that was waited for longest; `null` if no rank waited for another. */
  readonly slowestRank: number | null;
  /** The time lost waiting for it, summed over the other ranks. */
  readonly secondsLost: number;
  readonly ranks: readonly RankSummary[];
  readonly notes: readonly string[];
}

const ROWS_SHOWN = 8;
/** Links in chains of waits that are followed, over the whole timeline. */
const MOST_LINKS = 2e7;

export function summarise({ ranks, notes }: Timeline): TraceSummary {
  const waitsOf = new Map(
    ranks.map(({ rank, threads }) => [
      rank,
      withoutOverlaps(threads.flatMap(({ waits }) => waits)),
    ]),
  );
  const awaited = blameWaits(waitsOf);
  let [start, end] = [Infinity, -Infinity];
  const rows = ranks.map(({ rank, host, threads }): RankSummary => {
    const calls = threads.flatMap((thread) => thread.calls);
    const busy = withoutOverlaps(calls);
    start = Math.min(start, busy.at(0)?.start ?? Infinity);
    end = Math.max(end, busy.at(-1)?.end ?? -Infinity);
    return {
      rank,
      host,
      calls: calls.length,
      secondsInCalls: lengthOf(busy) / 1e6,
      secondsWaiting: lengthOf(waitsOf.get(rank)!) / 1e6,
      secondsAwaited: (awaited.get(rank) ?? 0) / 1e6,
    };
  });
  const [slowestRank, lost] = [...awaited].sort((a, b) => b[1] - a[1]).at(0) ?? [null, 0];
  const seconds = Math.max(0, end - start) / 1e6;
  return { seconds, slowestRank, secondsLost: lost / 1e6, ranks: rows, notes };
}

/**
 * Charges each instant of each wait to the rank at the end of the chain: while A waits for B and B
 * for C, both wait for C. B's wait can be the cause of A's only if it ends first.
 */
function blameWaits(waitsOf: ReadonlyMap<number, readonly WaitSpan[]>): Map<number, number> {
  const awaited = new Map<number, number>();
  const count = [...waitsOf.values()].reduce((sum, { length }) => sum + length, 0);
  const linksPerWait = Math.max(16, MOST_LINKS / count);

  for (const [waiter, waits] of waitsOf) {
    for (const wait of waits) {
      const open = [partOf(wait, wait.start, wait.end, 0)];
      for (let links = 0, part = open.pop(); part; part = open.pop()) {
        const { peer, start, end, releasedAt, depth } = part;
        if (peer === undefined || peer === waiter) continue;
        const follows = links < linksPerWait && depth < waitsOf.size;
        const causes = (follows && waitsOf.get(peer)) || [];
        let own = end - start;
        for (let i = Math.max(0, lastStartedBy(causes, start)); causes[i]?.start < end; i++) {
          const cause = causes[i];
          if (cause.peer === undefined || cause.end <= start) continue;
          if (releaseOf(cause) > releasedAt) continue;
          const shared = partOf(cause, start, end, depth + 1);
          open.push(shared);
          own -= shared.end - shared.start;
          links++;
        }
        if (own > 0) awaited.set(peer, (awaited.get(peer) ?? 0) + own);
      }
    }
  }
  return awaited;
}

const releaseOf = ({ end, unfinished }: WaitSpan): number => (unfinished ? Infinity : end);

/** What lies of a wait between two times, `depth` links down a chain. */
function partOf(
  wait: WaitSpan,
  from: number,
  to: number,
  depth: number,
): WaitSpan & { releasedAt: number; depth: number } {
  const [start, end] = [Math.max(from, wait.start), Math.min(to, wait.end)];
  return { start, end, peer: wait.peer, releasedAt: releaseOf(wait), depth };
}

/** The summary as lines for a terminal. */
export function formatSummary(summary: TraceSummary): string {
  const { seconds, ranks, notes } = summary;
  const calls = ranks.reduce((sum, row) => sum + row.calls, 0);
  const worst = ranks.toSorted((a, b) => b.secondsAwaited - a.secondsAwaited);
  const cells = worst
    .slice(0, ROWS_SHOWN)
    .map((row) => [
      String(row.rank),
      String(row.calls),
      ...[row.secondsInCalls, row.secondsWaiting, row.secondsAwaited].map(formatSeconds),
    ]);
  const table = [['rank', 'calls', 'in calls', 'waiting', 'waited for'], ...cells];
  const lines = [
    `${counted(calls, 'call')} on ${counted(ranks.length, 'rank')} in ${formatSeconds(seconds)}.`,
    verdictOf(summary),
    ...(ranks.length > 1 ? table : []).map(([rank, ...rest]) =>
      [rank.padStart(6), ...rest.map((cell) => cell.padStart(12))].join(''),
    ),
    ...(ranks.length > ROWS_SHOWN ? [`  and ${ranks.length - ROWS_SHOWN} more`] : []),
    ...notes.map((note) => `Note: ${note}`),
  ];
  return printableLines(lines.join('\n'));
}

function verdictOf({ slowestRank, secondsLost, ranks }: TraceSummary): string {
  if (slowestRank === null) return 'No rank waited for another.';
  const host = ranks.find(({ rank }) => rank === slowestRank)?.host;
  const waiting = ranks.reduce((sum, row) => sum + row.secondsWaiting, 0);
  return (
    `The slowest is rank ${slowestRank}${host === undefined ? '' : ` (${host})`}: ` +
    `the others lost ${formatSeconds(secondsLost)} waiting for it, ` +
    `${Math.round((100 * secondsLost) / waiting)}% of all waiting.`
  );
}
