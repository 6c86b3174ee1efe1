import type { Span } from './timeline.js';

/** The index of the last of some ordered spans that starts at or before `time`, or -1. */
export function lastStartedBy(spans: readonly Span[], time: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle].start <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export const lengthOf = (spans: readonly Span[]): number =>
  spans.reduce((sum, { start, end }) => sum + end - start, 0);

/** The same spans in order, each cut so that it starts no earlier than those before it end. */
export function withoutOverlaps<Kind extends Span>(spans: readonly Kind[]): Kind[] {
  const kept: Kind[] = [];
  let reached = -Infinity;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.end <= reached) continue;
    kept.push(span.start < reached ? { ...span, start: reached } : span);
    reached = span.end;
  }
  return kept;
}
