/** What the ranks of a job did, measured or simulated. Times are microseconds on one clock. */
export interface Timeline {
  readonly title: string;
  readonly ranks: readonly RankTimeline[];
  readonly messages: readonly Message[];
  /** What a reader must know: events that were left out, or how clocks were aligned. */
  readonly notes: readonly string[];
}

interface RankTimeline {
  readonly rank: number;
  readonly host?: string;
  readonly threads: readonly ThreadTimeline[];
}

/**
 * One Thread of a rank. Each list is in order and has no overlaps. A step lies within a call, and
 * a wait within a step.
 */
export interface ThreadTimeline {
  readonly name: string;
  readonly calls: readonly CallSpan[];
  readonly steps: readonly StepSpan[];
  readonly waits: readonly WaitSpan[];
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface CallSpan extends Span {
  readonly name: string;
  readonly details?: Readonly<Record<string, string | number | boolean | undefined>>;
}

export interface StepSpan extends Span {
  /** An index into the program's steps. */
  readonly step: number;
  readonly pass?: number;
}

export interface WaitSpan extends Span {
  /** The rank that it waits for, if it waits for a rank. */
  readonly peer?: number;
  /** It ended because the job failed or was killed, not because the peer acted. */
  readonly unfinished?: boolean;
}

/** An instant within a step. `thread` is an index into the rank's `threads`. */
export interface Moment {
  readonly rank: number;
  readonly thread: number;
  readonly time: number;
}

export interface Message {
  /** When the sender began to send it. */
  readonly from: Moment;
  /** When the receiver had all of it. */
  readonly to: Moment;
  readonly bytes?: number;
}
