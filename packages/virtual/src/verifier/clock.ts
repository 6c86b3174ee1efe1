import type { Place } from './error.js';

/**
 * A vector clock with one lane per thread and per one-sided channel. A lane reads 0 until it is
 * known to have started, and then the number of the first step that it is not known to have done.
 */
export type Clock = readonly number[];

/** When a task ran. Tasks of one step share their lane and epoch, so none precedes another. */
export interface Stamp {
  readonly place: Place;
  readonly lane: number;
  readonly epoch: number;
}

/** One task at work. Memory keeps only its stamp, as a clock grows with the ranks. */
export interface Actor {
  readonly stamp: Stamp;
  readonly clock: Clock;
}

export function actorAt(place: Place, lane: number, clock: Clock): Actor {
  return { stamp: { place, lane, epoch: clock[lane] }, clock };
}

export function precedes({ lane, epoch }: Stamp, clock: Clock): boolean {
  return (clock[lane] ?? 0) > epoch;
}

/** Adds what `news` knows to `clock`. */
export function learn(clock: number[], news: Clock): number[] {
  while (clock.length < news.length) clock.push(0);
  for (let lane = 0; lane < news.length; lane++) {
    if (news[lane] > clock[lane]) clock[lane] = news[lane];
  }
  return clock;
}

export function startedClock(lane: number): number[] {
  return Array.from({ length: lane + 1 }, (_, each) => (each === lane ? 1 : 0));
}
