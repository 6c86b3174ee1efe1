import {
  type Block,
  type FoldTask,
  localCopy,
  type ScheduleBuilder,
  type Slice,
  slice,
  type Step,
  type Task,
} from '@hcomm/plugin-api';
import { lagOf } from '../template/pipeline.js';
import { Piece } from './pieces.js';

/**
 * Turns steps on pieces into steps on memory, so that no template needs to know whether a call is
 * in place. A piece is read from the input until it is first written. It is written to its home in
 * the output, or to scratch if it has none or the same step is sending from there. Whatever ends
 * elsewhere is copied home.
 */
export function place(
  schedule: ScheduleBuilder,
  steps: readonly Step[],
  pieces: readonly Piece[],
): Step[] {
  const whole = schedule.window === Infinity;
  const placed = steps.map((step, index) => placeStep(schedule, step, index, whole));

  const strays = pieces.filter(({ count, home, current }) => count > 0 && home && current !== home);
  if (strays.length === 0) return placed;
  const copyHome = (written: boolean, beside: Step | undefined): Task[] => {
    const some = strays.filter((piece) => piece.written === written);
    if (some.length === 0) return [];
    const blocks = tidy([some.map(({ home }) => home!), read(some)], whole);
    return [{ ...localCopy(blocks[0], blocks[1]), lag: beside ? lagOf(beside[0]) : 0 }];
  };
  // A rank's own block depends on nobody, so it is copied while the first messages travel.
  placed[0] = [...(placed[0] ?? []), ...copyHome(false, placed[0])];
  const last = copyHome(true, steps.at(-1));
  return last.length > 0 ? [...placed, last] : placed;
}

function placeStep(schedule: ScheduleBuilder, step: Step, index: number, whole: boolean): Step {
  // Sends come first: they carry what a piece held before the step's folds.
  const tasks = step.map((task): Task => {
    if (task.kind !== 'send') return task;
    for (const each of task.source) if (each instanceof Piece) each.sentIn = index;
    const [source] = tidy([read(task.source)], whole);
    return { kind: 'send', peer: task.peer, source, lag: task.lag };
  });
  return tasks.map((task) =>
    task.kind === 'fold' ? placeFold(schedule, task, index, whole) : task,
  );
}

function placeFold(
  schedule: ScheduleBuilder,
  { target, operands, divisor, lag }: FoldTask,
  step: number,
  whole: boolean,
): FoldTask {
  const locals: Block[] = [];
  for (const operand of operands) if (typeof operand !== 'number') locals.push(read(operand));
  locals.push(target.map((each) => (each instanceof Piece ? write(schedule, each, step) : each)));

  const blocks = tidy(locals, whole);
  let next = 0;
  const placed = operands.map((each) => (typeof each === 'number' ? each : blocks[next++]));
  return { kind: 'fold', target: blocks[next], operands: placed, divisor, lag };
}

function read(block: Block): Block {
  // A piece that is nowhere yet is left as it is, for the verifier to report.
  return block.map((each) => (each instanceof Piece ? (each.current ?? each) : each));
}

function write(schedule: ScheduleBuilder, piece: Piece, step: number): Slice {
  const { home, current, sentIn } = piece;
  const homeIsFree = home !== undefined && !(current === home && sentIn === step);
  piece.written = true;
  return (piece.current = homeIsFree ? home : (piece.spare ??= schedule.scratch([piece])[0]));
}

/**
 * Drops empty slices from blocks that are cut alike. With `whole`, it also joins slices that are
 * adjacent in every block, which windows would forbid.
 */
function tidy(blocks: readonly Block[], whole: boolean): readonly Block[] {
  const [first] = blocks;
  if (first.length === 1 && first[0].count > 0) return blocks;
  const tidied = blocks.map((): Slice[] => []);
  for (let i = 0; i < first.length; i++) {
    if (first[i].count === 0) continue;
    const joins = whole && blocks.every((block, b) => follows(block[i], tidied[b].at(-1)));
    blocks.forEach((block, b) => {
      const before = joins ? tidied[b].pop() : undefined;
      tidied[b].push(
        before ? slice(before.buffer, before.offset, before.count + block[i].count) : block[i],
      );
    });
  }
  return tidied;
}

function follows(next: Slice, before: Slice | undefined): boolean {
  return before?.buffer === next.buffer && before.offset + before.count === next.offset;
}
