import { localCopy, ScheduleBuilder, slice, type Stage, type TypedArray } from '@hcomm/plugin-api';

/** Stands for the graph's staging memory in a stage, until its size is known. */
export const STAGING: TypedArray = new Uint8Array(0);

/** Copies `arrays` into `packed`, one behind the other from byte `start`, or back out of it. */
export function copyStage(
  arrays: readonly TypedArray[],
  direction: 'into' | 'out of',
  packed: TypedArray,
  start = 0,
): Stage {
  let end = start;
  const own = arrays.map(({ byteLength }, index) => slice(index + 1, 0, byteLength));
  const slots = own.map(({ count }) => slice(0, (end += count) - count, count));
  const copy = direction === 'into' ? localCopy(slots, own) : localCopy(own, slots);
  const program = new ScheduleBuilder({ dtype: 'uint8' }).step(copy).build();
  return { program, buffers: [packed, ...arrays] };
}

export const totalBytes = (arrays: readonly TypedArray[]): number =>
  arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);

/** Stages that belong together, and how much of `STAGING` they use. */
export interface Section {
  readonly stages: readonly Stage[];
  readonly stagingBytes: number;
}

/** Sections run in turn, so one piece of memory serves them all. */
export function withStaging(sections: readonly Section[]): Section {
  const stagingBytes = sections.reduce((most, each) => Math.max(most, each.stagingBytes), 0);
  const memory = new Uint8Array(stagingBytes);
  const stages = sections
    .flatMap((section) => section.stages)
    .map(({ program, buffers }) => ({
      program,
      buffers: buffers.map((buffer) => (buffer === STAGING ? memory : buffer)),
    }));
  return { stages, stagingBytes };
}
