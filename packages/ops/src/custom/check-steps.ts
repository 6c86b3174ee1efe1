import {
  type DataType,
  INPUT,
  mixesTypes,
  type Program,
  SCRATCH,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import {
  conversionProblem,
  formatSlice,
  formatTask,
  refuse,
  show,
} from '@hcomm/plugin-api/internal';
import { readBy } from '../op-common/executor/footprint.js';
import { NOTIFIES } from './framing.js';

/** What one rank's steps may touch. */
export interface Bounds {
  readonly rank: number;
  readonly size: number;
  /** Missing if the operator has no `resources`. */
  readonly channels?: readonly number[];
  /** Each array whole. */
  readonly arrays: readonly Slice[];
  /** What the plugin converts between. */
  readonly convertibleTypes: readonly DataType[];
}

/** Refuses what is wrong whatever the other ranks do. The verifier finds the rest. */
export function checkSteps(call: string, threads: readonly Program[], bounds: Bounds): void {
  threads.forEach((program, thread) => {
    const { steps, op } = program;
    for (const task of steps.flat()) {
      if (typeof (task as Task | undefined)?.kind !== 'string') {
        refuse(`${call}: a step has ${show(task)} for a task. Pass each task as an argument.`);
      }
      const problem =
        peerProblem(task, thread, bounds) ??
        mixingProblem(task, program, bounds) ??
        memoryProblem(task, bounds);
      if (!problem) continue;
      refuse(`${call}: rank ${bounds.rank} cannot run "${formatTask(task, op)}": ${problem}.`);
    }
  });
}

export const isTwoSided = ({ kind }: Task): boolean => kind === 'send' || kind === 'fold';

export function peerProblem(
  task: Task,
  thread: number,
  { rank, size, channels }: Pick<Bounds, 'rank' | 'size' | 'channels'>,
): string | undefined {
  const named = task.kind === 'fold' ? task.operands : 'peer' in task ? [task.peer] : [];
  for (const peer of named) {
    if (Array.isArray(peer)) continue;
    if (peer === rank) return 'it names the rank itself. Use localCopy or localReduce';
    if (!isBelow(peer, size)) return `there is no rank ${show(peer)}`;
    if (isTwoSided(task) && thread > 0) return 'only the first thread can send and receive';
    if (!isTwoSided(task) && !channels?.includes(peer)) {
      return `resources() does not list rank ${peer} among its channels`;
    }
  }
  if (!isTwoSided(task) && !channels) return 'the definition needs resources() for that';
  if (!('notify' in task) || isBelow(task.notify, NOTIFIES)) return undefined;
  return `notifies are numbered from 0 to ${NOTIFIES - 1}`;
}

export function typeProblem(task: Task, dtype: DataType): string | undefined {
  return mixesTypes(task, dtype) ? `it names another type than the call's, ${dtype}` : undefined;
}

/** Only fp32 may name other types. Steps on fp16 and bf16 are rewritten, to accumulate in fp32. */
function mixingProblem(task: Task, program: Program, bounds: Bounds): string | undefined {
  if (program.dtype !== 'fp32') return typeProblem(task, program.dtype);
  if (!mixesTypes(task, 'fp32')) return undefined;
  const slices = [...readBy(task), ...(task.kind === 'fold' ? task.target : [])];
  const types = ['fp32' as const, 'wire' in task && task.wire, ...slices.map(({ dtype }) => dtype)];
  const lacking = types.find((each) => each && !bounds.convertibleTypes.includes(each));
  return (
    conversionProblem(task, program) ??
    (lacking ? `the plugin cannot convert ${lacking}` : undefined)
  );
}

function memoryProblem(task: Task, { arrays }: Bounds): string | undefined {
  let written = task.kind === 'fold' ? task.target : [];
  let local = [...written, ...readBy(task)];
  if ('local' in task) {
    if (task.remote.buffer === SCRATCH) return "a peer's scratch is private. Use staging";
    if (task.local.count !== task.remote.count) return 'its two ends differ in length';
    if (!isBelow(task.remote.offset, Infinity)) return 'its remote offset is not a whole number';
    written = [task.kind === 'write' ? task.remote : task.local];
    local = [task.local];
  }
  if (written.some(({ buffer, count }) => buffer === INPUT && count > 0)) {
    return 'it writes to data, which only an inPlace operator may';
  }
  return boundsProblem(
    local.filter(({ buffer }) => buffer !== SCRATCH),
    arrays,
  );
}

export function boundsProblem(
  slices: readonly Slice[],
  arrays: readonly Slice[],
): string | undefined {
  for (const each of slices) {
    if (!isBelow(each.offset, Infinity) || !isBelow(each.count, Infinity)) {
      return `${formatSlice(each)} does not have a whole offset and count of 0 or more`;
    }
    if (each.count === 0) continue;
    const whole = arrays.find(({ buffer }) => buffer === each.buffer);
    if (!whole) return `${formatSlice(each)} is in none of the caller's arrays`;
    if (each.offset + each.count <= whole.count) continue;
    return `${formatSlice(each)} lies outside ${formatSlice(whole)}`;
  }
  return undefined;
}

function isBelow(value: unknown, limit: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < limit;
}
