import { type Block, ELEMENT_BYTES, type ScheduleBuilder, type Slice } from '@hcomm/plugin-api';
import { cut, part, type Region } from '../op-common/executor/pieces.js';
import { place } from '../op-common/executor/placement.js';
import { partition } from '../op-common/partition.js';
import { interleave } from '../op-common/template/pipeline.js';

/** `whole` cut into `pieces` runs whose lengths differ by at most one, as `partition` cuts. */
export function parts(whole: Slice, pieces: number): Slice[] {
  const { counts, displs } = partition(whole.count, pieces);
  return counts.map((count, index) => part(whole, displs[index], count));
}

/**
 * Runs templates as the built-in operators do. `record` gets one block of `cuts` pieces per region,
 * and works on them in place. Each piece is read from `from` until it is first written, lives in
 * scratch where it must, and ends in `to`.
 */
export function withPieces(
  schedule: ScheduleBuilder,
  regions: readonly Region[],
  cuts: number,
  record: (blocks: readonly Block[]) => void,
): void {
  const blocks = regions.map((region) => cut(region, cuts, ELEMENT_BYTES[schedule.dtype]));
  const steps = schedule.capture(() => record(blocks));
  for (const step of interleave(place(schedule, steps, blocks.flat()))) schedule.step(...step);
}
