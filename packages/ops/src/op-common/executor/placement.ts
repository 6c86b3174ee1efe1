import {
  type Block,
  type FoldTask,
  type ScheduleBuilder,
  type SendTask,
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
 *
 * Cached programs outlive the young heap, so their arrays come from `map`: `push` leaves room for 17.
 */
export function place(
  schedule: ScheduleBuilder,
  steps: readonly Step[],
  pieces: readonly Piece[],
): Step[] {
  const placed = steps.map((step, index) => placeStep(schedule, step, index));

  const misplaced = pieces.filter(
    ({ count, home, current }) => count > 0 && home && current !== home,
  );
  if (misplaced.length === 0) return placed;
  const untouched = misplaced.filter(({ written }) => !written);
  const diverted = misplaced.filter(({ written }) => written);
  // A rank's own block depends on nobody, so it is copied while the first messages travel.
  if (untouched.length > 0) (placed[0] ??= []).push(copyHome(schedule, untouched, steps.at(0)));
  if (diverted.length > 0) placed.push([copyHome(schedule, diverted, steps.at(-1))]);
  return placed;
}

function placeStep(schedule: ScheduleBuilder, step: Step, index: number): Task[] {
  // Sends come first: they carry what a piece held before the step's reductions.
  const tasks = step.map((task) =>
    task.kind === 'send' ? placeSend(schedule, task, index) : task,
  );
  for (let i = 0; i < step.length; i++) {
    const task = step[i];
    if (task.kind === 'fold') tasks[i] = placeReduce(schedule, task, index);
  }
  return tasks;
}

function placeSend(
  schedule: ScheduleBuilder,
  { peer, source, wire, lag }: SendTask,
  step: number,
): SendTask {
  for (const each of source) if (each instanceof Piece) each.sentIn = step;
  const slices = read(source);
  return {
    kind: 'send',
    peer,
    source: isOneSlice(slices) ? slices : coalesce(schedule, [slices])[0],
    wire,
    lag,
  };
}

function placeReduce(schedule: ScheduleBuilder, task: FoldTask, step: number): FoldTask {
  const { wire, divisor, lag } = task;
  const operands = task.operands.map((each) => (typeof each === 'number' ? each : read(each)));
  let target: Block = task.target.map((each) =>
    each instanceof Piece ? write(schedule, each, step) : each,
  );
  if (!isOneSlice(target)) {
    const blocks = coalesce(schedule, [
      target,
      ...operands.filter((each) => typeof each !== 'number'),
    ]);
    target = blocks[0];
    for (let i = 0, next = 1; i < operands.length; i++) {
      if (typeof operands[i] !== 'number') operands[i] = blocks[next++];
    }
  }
  return { kind: 'fold', target, operands, wire, divisor, lag };
}

/** The copy keeps pace with the pipeline stage that `beside` belongs to. */
function copyHome(schedule: ScheduleBuilder, pieces: readonly Piece[], beside?: Step): FoldTask {
  const blocks = coalesce(schedule, [pieces.map(({ home }) => home!), read(pieces)]);
  const lag = beside ? lagOf(beside[0]) : 0;
  return {
    kind: 'fold',
    target: blocks[0],
    operands: [blocks[1]],
    wire: undefined,
    divisor: 1,
    lag,
  };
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

const isOneSlice = (block: Block): boolean => block.length === 1 && block[0].count > 0;

/**
 * Drops empty slices from blocks that are cut alike. Unless windows forbid it, it also joins slices
 * that are adjacent in every block.
 */
function coalesce({ window }: ScheduleBuilder, blocks: readonly Block[]): readonly Block[] {
  const first = blocks[0];
  if (isOneSlice(first)) return blocks;
  const coalesced = blocks.map((): Slice[] => []);
  for (let i = 0; i < first.length; i++) {
    if (first[i].count === 0) continue;
    const last = coalesced[0].length - 1;
    let joins = window === Infinity && last >= 0;
    for (let b = 0; joins && b < blocks.length; b++)
      joins = follows(blocks[b][i], coalesced[b][last]);
    for (let b = 0; b < blocks.length; b++) {
      if (joins) coalesced[b][last] = lengthen(coalesced[b][last], first[i].count);
      else coalesced[b].push(blocks[b][i]);
    }
  }
  return coalesced;
}

function follows(next: Slice, before: Slice): boolean {
  return before.buffer === next.buffer && before.offset + before.count === next.offset;
}

function lengthen({ buffer, offset, count }: Slice, more: number): Slice {
  return slice(buffer, offset, count + more);
}
