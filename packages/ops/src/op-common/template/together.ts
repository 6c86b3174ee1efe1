import type { ScheduleBuilder, Step, Task } from '@hcomm/plugin-api';

/**
 * Runs templates side by side, on different elements. That cannot deadlock as long as all ranks
 * list them in the same order, and a rank that sits out a step of one sits it out in all.
 */
export function together(schedule: ScheduleBuilder, parts: readonly (() => void)[]): void {
  for (const step of zip(parts.map((part) => schedule.capture(part)))) schedule.step(...step);
}

/** Merges the first steps of all sequences into one step, then the second steps, and so on. */
export function zip(sequences: readonly (readonly Step[])[]): Step[] {
  const merged: Task[][] = [];
  for (const sequence of sequences) {
    sequence.forEach((step, index) => (merged[index] ??= []).push(...step));
  }
  return merged;
}
