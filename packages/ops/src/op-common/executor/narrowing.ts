// Makes the messages between hosts travel in the call's `wire` type. Rounding a value again changes
// nothing, so all ranks get the same bits if a result's owner rounds it before it is spread.
import {
  type Block,
  type DataType,
  type FoldTask,
  localCopy,
  recv,
  type ScheduleBuilder,
  send,
  type Slice,
  type Step,
  type Task,
  type WireType,
} from '@hcomm/plugin-api';
import { memo } from '../../common/memo.js';
import type { AlgorithmArgs } from './algorithm.js';

/** The owner of finished results rounds its own copy, as the network will round the others'. */
export function roundResult(schedule: ScheduleBuilder, { call }: AlgorithmArgs, own: Block): void {
  if (!call.wire) return;
  const rounded = schedule.scratch(own, call.wire);
  schedule.step(localCopy(rounded, own)).step(localCopy(own, rounded));
}

/**
 * The most scratch per piece and window in flight, in copies of the piece. A piece may be sent from
 * two places, received and rounded, and one piece may come from every rank at once.
 */
export function narrowedCopies(size: number, pieces: number): number {
  return 3 + Math.ceil(size / pieces);
}

/** Puts conversions before and after each step. Its messages stay together, in their order. */
export function narrow(
  schedule: ScheduleBuilder,
  steps: readonly Step[],
  wire: WireType,
  { topology: { hostIndices }, rank }: AlgorithmArgs,
): Step[] {
  const isRemote = (peer: unknown): boolean =>
    typeof peer === 'number' && hostIndices[peer] !== hostIndices[rank];
  const known = new Map<string, Slice>();
  const scratchFor = (like: Slice, use: string | number, dtype?: DataType): Slice =>
    memo(
      known,
      `${like.buffer} ${like.offset} ${use} ${dtype}`,
      () => schedule.scratch([like], dtype)[0],
    );

  return steps.flatMap((step) => {
    const before = new Map<string, Task>();
    const after: Task[] = [];

    const packed = (source: Slice, lag: number): Slice => {
      const target = scratchFor(source, 'out', wire);
      before.set(`${target.offset} ${lag}`, { ...localCopy(target, source), lag });
      return target;
    };
    /** A fold's messages are of one type, and int8 is only received. Else they wait in scratch. */
    const receiving = (task: FoldTask): Task[] => {
      const isUniform = task.operands.every((each) => typeof each !== 'number' || isRemote(each));
      if (isUniform && wire !== 'int8') return [{ ...task, wire }];
      const receives: Task[] = [];
      const operands = task.operands.map((peer, position) => {
        if (typeof peer !== 'number') return peer;
        const dtype = isRemote(peer) ? wire : undefined;
        const landing = task.target.map((each) => scratchFor(each, position, dtype));
        receives.push({ ...recv(peer, landing, dtype), lag: task.lag });
        return landing;
      });
      after.push({ ...task, operands });
      return receives;
    };

    const messages = step.flatMap((task) => {
      if (task.kind === 'fold' && task.operands.some(isRemote)) return receiving(task);
      if (task.kind !== 'send' || !isRemote(task.peer)) return task;
      const { peer, source, lag } = task;
      return {
        ...send(
          peer,
          source.map((each) => packed(each, lag)),
        ),
        wire,
        lag,
      };
    });
    return [[...before.values()], messages, after];
  });
}
