// A scan follows the numbers of the ranks, so unlike the other operators it cannot reorder them.
import { type Block, fold, recv, type ScheduleBuilder, send, type Task } from '@hcomm/plugin-api';
import type { Algorithm, AlgorithmArgs } from '../op-common/executor/algorithm.js';
import { dividing } from '../op-common/executor/average.js';
import { perRank } from '../op-common/executor/regions.js';
import { refusePartialMesh } from '../op-common/executor/schemes.js';
import { pipeline } from '../op-common/template/pipeline.js';

const isExclusive = ({ call }: AlgorithmArgs): boolean => call.operator === 'exscan';

/** One step, in which each rank sends to all later ones and reduces once, in rank order. */
export const pairwise: Algorithm = {
  name: 'Pairwise',
  foldsOnce: () => true,
  scratch: () => 1,
  run(schedule, args, [vector]) {
    const { rank, size, divisor } = args;
    const sends = perRank(size - 1 - rank, (hop) => send(rank + 1 + hop, vector));
    const earlier: (number | Block)[] = perRank(rank, (each) => each);
    const operands = isExclusive(args) ? earlier : [...earlier, vector];
    schedule.step(...sends, ...(rank > 0 ? [fold(vector, operands, divisor)] : []));
  },
};

export const mesh: Algorithm = { ...pairwise, name: 'Mesh', refuses: refusePartialMesh };

/**
 * Hillis and Steele's: after the step of distance d, a rank has the reduction of the 2d ranks that
 * end with it. An exclusive scan first shifts the data by one rank, and then leaves rank 0 out.
 */
export const recursiveDoubling: Algorithm = {
  name: 'RecursiveDoubling',
  scratch: () => 1,
  run(schedule, args, [vector]) {
    const { rank, size, divisor } = args;
    const first = isExclusive(args) ? 1 : 0;
    const ahead = (distance: number): Task[] =>
      rank + distance < size ? [send(rank + distance, vector)] : [];
    if (first > 0) schedule.step(...ahead(1), ...(rank > 0 ? [recv(rank - 1, vector)] : []));
    if (rank < first) return;
    dividing(schedule, vector, divisor, () => {
      for (let distance = 1; distance < size - first; distance *= 2) {
        const from = rank - distance;
        schedule.step(...ahead(distance), ...(from >= first ? [fold(vector, [from, vector])] : []));
      }
    });
  },
};

/** A chain: one vector enters and leaves each rank, a window at a time. */
export const chain: Algorithm = {
  name: 'Ring',
  scratch: () => 4,
  stages: () => 2,
  run(schedule, args, [vector]) {
    const { rank, size, divisor } = args;
    const [previous, next] = [rank - 1, rank + 1];
    if (rank === 0) schedule.step(send(next, vector));
    else if (next < size) relay(schedule, args, vector);
    else schedule.step(fold(vector, isExclusive(args) ? [previous] : [previous, vector], divisor));
  },
};

/** An inner rank of the chain passes one window on while it reduces the next. */
function relay(schedule: ScheduleBuilder, args: AlgorithmArgs, vector: Block): void {
  const { rank, divisor } = args;
  const [previous, next] = [rank - 1, rank + 1];
  const passed = isExclusive(args) ? schedule.scratch(vector) : vector;
  pipeline(schedule, [
    () => {
      if (passed === vector) return void schedule.step(fold(vector, [previous, vector]));
      // The result may take the input's place, so the input is set aside first.
      schedule.step(fold(passed, [vector])).step(recv(previous, vector));
      schedule.step(fold(passed, [vector, passed]));
    },
    () => dividing(schedule, vector, divisor, () => schedule.step(send(next, passed))),
  ]);
}
