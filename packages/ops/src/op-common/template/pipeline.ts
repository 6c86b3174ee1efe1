import type { ScheduleBuilder, Step, Task } from '@hcomm/plugin-api';
import { zip } from './together.js';

/**
 * Records stages that overlap: while stage k works on one window, stage k + 1 works on the one
 * before. The steps stay in the order in which one window meets them, until `interleave` merges them.
 */
export function pipeline(schedule: ScheduleBuilder, stages: readonly (() => unknown)[]): void {
  stages.forEach((stage, lag) => {
    if (lag === 0 || schedule.window === Infinity) stage();
    else recordWith(schedule, { lag }, stage);
  });
}

/** Makes the stages of a pipeline advance together. */
export function interleave(steps: readonly Step[]): readonly Step[] {
  if (steps.every((step) => lagOf(step[0]) === 0)) return steps;
  const stages: Step[][] = [];
  for (const step of steps) (stages[lagOf(step[0])] ??= []).push(step);
  return zip(Object.values(stages));
}

export function lagOf(task: Task): number {
  return 'lag' in task ? task.lag : 0;
}

/** Runs pipelined templates without overlap, as they must be when one's result feeds the next. */
export function inSequence(schedule: ScheduleBuilder, record: () => void): void {
  if (schedule.window === Infinity) record();
  else recordWith(schedule, { lag: 0 }, record);
}

/** Records steps, with these fields set on each task. */
export function recordWith(schedule: ScheduleBuilder, fields: object, record: () => void): void {
  for (const step of schedule.capture(record)) {
    schedule.step(...step.map((task) => ({ ...task, ...fields })));
  }
}
