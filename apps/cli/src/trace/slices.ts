import type { CallSpan, Span, StepSpan, ThreadTimeline, WaitSpan } from './timeline.js';

/** A span as a viewer gets it, in whole nanoseconds. */
export interface Slice extends Span {
  readonly category: 'call' | 'step' | 'wait';
  readonly name: string;
  readonly args: unknown;
}

/** Leaves room for an arrow's end between any two edges. */
const GAP_NANOSECONDS = 2;

export const nanoseconds = (microseconds: number): number => Math.round(microseconds * 1000);

/**
 * A thread's slices in the order of their starts. Perfetto drops a slice that sticks out of another
 * and misorders those that start together, so edges that coincide are moved a little apart.
 */
export function slicesOf({ calls, steps, waits }: ThreadTimeline): Slice[] {
  const levels = [calls, steps, waits];
  const next = [0, 0, 0];
  const slices: Slice[] = [];
  let edge = -Infinity;
  const edgeAt = (micros: number): number =>
    (edge = Math.max(edge + GAP_NANOSECONDS, nanoseconds(micros)));

  const place = (level: number, until: number): void => {
    for (let span; (span = levels.at(level)?.at(next[level])) && span.end <= until; next[level]++) {
      const { category, name, args } = DESCRIBE[level](span as never);
      const slice = { category, name, args, start: edgeAt(span.start), end: 0 };
      slices.push(slice);
      // Sums of times may differ in their last bit.
      place(level + 1, span.end + 1e-6);
      slice.end = edgeAt(span.end);
    }
  };
  place(0, Infinity);
  return slices;
}

type Description = Omit<Slice, keyof Span>;

const DESCRIBE = [
  ({ name, details }: CallSpan): Description => ({ category: 'call', name, args: details }),
  ({ step, pass }: StepSpan): Description => ({
    category: 'step',
    name: `step ${step}`,
    args: { pass },
  }),
  ({ peer, unfinished }: WaitSpan): Description => ({
    category: 'wait',
    name: peer === undefined ? 'wait' : `wait for rank ${peer}`,
    args: { peer, unfinished },
  }),
];
