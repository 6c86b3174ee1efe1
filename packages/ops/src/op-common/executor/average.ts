import { type Block, fold, type ScheduleBuilder, type Slice } from '@hcomm/plugin-api';

/**
 * Records the steps that complete the sum of `block`, and divides it: within the last step's reductions,
 * or afterwards where one of them also covers other pieces.
 */
export function dividing(
  schedule: ScheduleBuilder,
  block: Block,
  divisor: number,
  sum: () => void,
): void {
  if (divisor === 1) return sum();
  const steps = schedule.capture(sum);
  const undivided = new Set<Slice>(block);
  const last = (steps.pop() ?? []).map((task) => {
    if (task.kind !== 'fold' || !task.target.every((each) => undivided.has(each))) return task;
    for (const each of task.target) undivided.delete(each);
    return { ...task, divisor };
  });
  for (const step of [...steps, last]) schedule.step(...step);
  if (undivided.size > 0) schedule.step(fold([...undivided], [[...undivided]], divisor));
}
