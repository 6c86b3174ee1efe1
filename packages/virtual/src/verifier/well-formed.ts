import {
  type Block,
  CHANNEL_NOTIFIES,
  ELEMENT_BYTES,
  type FoldTask,
  isFloat,
  mixesTypes,
  type Program,
  type RankGraph,
  SCRATCH,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import {
  canReduce,
  conversionProblem,
  formatSlice,
  formatTask,
  isScaled,
  repeatOf,
  roomOf,
} from '@hcomm/plugin-api/internal';
import type { VirtualRank } from '../virtual-rank.js';
import { VerificationError } from './error.js';

/** The options of `verify`: limits that the programs must also keep. */
export interface VerifyOptions {
  /** Ranks may only address peers to which this graph gives them a link. */
  readonly rankGraph?: RankGraph;
  /** The most scratch that a program may use. */
  readonly scratchBytes?: number;
}

/** Checks what can be seen without running the programs. */
export function checkWellFormed(ranks: readonly VirtualRank[], limits: VerifyOptions): void {
  const model = ranks.flatMap(({ threads }) => threads)[0];
  ranks.forEach(({ threads }, rank) => {
    const linked = new Set<number>();
    const peerProblem = (peer: number): string | undefined => {
      if (linked.has(peer)) return undefined;
      if (!isCount(peer) || peer >= ranks.length) return `there is no rank ${peer}`;
      if (peer === rank) return 'it names the rank itself';
      const graph = limits.rankGraph;
      if (graph && !graph.layers.some((layer) => graph.links(layer, rank, peer).length > 0)) {
        return `the rank graph has no link to rank ${peer}`;
      }
      linked.add(peer);
      return undefined;
    };

    threads.forEach((program, index) => {
      const thread = threads.length > 1 ? index : undefined;
      const overall = programProblem(program, model, limits);
      if (overall) throw new VerificationError('malformed', { rank, thread }, `${overall}.`);
      program.steps.forEach((tasks, step) => {
        for (const task of tasks) {
          const problem =
            peersOf(task).map(peerProblem).find(Boolean) ??
            conversionProblem(task, program) ??
            taskProblem(task, program);
          if (!problem) continue;
          const text = `cannot run "${formatTask(task, program.op)}": ${problem}.`;
          throw new VerificationError('malformed', { rank, thread, step }, text);
        }
      });
    });
  });
}

function peersOf(task: Task): number[] {
  if (task.kind === 'fold') return task.operands.filter((each) => typeof each === 'number');
  return 'peer' in task ? [task.peer] : [];
}

function programProblem(
  program: Program,
  model: Program,
  limits: VerifyOptions,
): string | undefined {
  const { dtype, op, window, scratchCount } = program;
  if (dtype !== model.dtype || op !== model.op) {
    return `its program is for ${dtype} ${op}, and another for ${model.dtype} ${model.op}`;
  }
  if (!(window === Infinity || (isCount(window) && window > 0))) return `its window is ${window}`;
  if (!isCount(scratchCount)) return `its scratch count is ${scratchCount}`;
  const bytes = repeatOf(program).depth * scratchCount * ELEMENT_BYTES[dtype];
  const { scratchBytes = Infinity } = limits;
  return bytes > scratchBytes
    ? `uses ${bytes} bytes of scratch and has ${scratchBytes}`
    : aliasProblem(program);
}

/** Whether it takes the same bytes of scratch for two types, or for two scaled slices. */
function aliasProblem(program: Program): string | undefined {
  const { dtype, steps } = program;
  const tasks = steps.flat();
  if (!tasks.some((task) => mixesTypes(task, dtype))) return undefined;
  const rooms = tasks
    .flatMap(slicesOf)
    .filter(({ buffer, count }) => buffer === SCRATCH && count > 0)
    .map((slice) => ({ slice, ...roomOf(slice, program) }))
    .sort((a, b) => a.start - b.start);
  let furthest = rooms[0];
  for (const room of rooms) {
    if (room.end > program.scratchCount * ELEMENT_BYTES[dtype]) {
      return `${formatSlice(room.slice)} lies outside its scratch`;
    }
    const type = room.slice.dtype ?? dtype;
    // A part of a scaled slice would have its scales in other places.
    const isPart = room.start !== furthest.start || room.slice.count !== furthest.slice.count;
    const clashes = type !== (furthest.slice.dtype ?? dtype) || (isScaled(type, dtype) && isPart);
    if (room.start < furthest.end && clashes) {
      return `${formatSlice(room.slice)} shares bytes with ${formatSlice(furthest.slice)}`;
    }
    if (room.end > furthest.end) furthest = room;
  }
  return undefined;
}

function slicesOf(task: Task): Block {
  if (task.kind === 'send') return task.source;
  if (task.kind !== 'fold') return 'local' in task ? [task.local] : [];
  return [task.target, ...task.operands].filter((each) => typeof each !== 'number').flat();
}

function taskProblem(task: Task, program: Program): string | undefined {
  if (task.kind === 'send') return blockProblem(task.source) ?? lagProblem(task.lag);
  if (task.kind === 'fold') return foldProblem(task, program) ?? lagProblem(task.lag);
  if (program.window !== Infinity) return 'only sends and folds can be windowed';
  if ('local' in task) {
    if (task.local.count !== task.remote.count) return 'its two ends differ in length';
    return blockProblem([task.local, task.remote]);
  }
  if ('notify' in task && !(isCount(task.notify) && task.notify < CHANNEL_NOTIFIES)) {
    return `there is no notify ${task.notify}`;
  }
  return undefined;
}

function foldProblem(task: FoldTask, { dtype, op, window }: Program): string | undefined {
  const { target, operands, divisor } = task;
  const peers = peersOf(task);
  if (operands.length === 0) return 'it has no operand';
  if (operands.length > 1 && !canReduce(dtype, op)) return `${dtype} cannot be reduced by ${op}`;
  if (divisor !== 1 && !isFloat(dtype)) return `${dtype} cannot be divided`;
  if (peers.length > 1 && new Set(peers).size < peers.length) return 'a peer appears twice';

  for (const block of operands) {
    if (typeof block === 'number') continue;
    if (block.length !== target.length || block.some((s, i) => s.count !== target[i].count)) {
      return 'an operand is cut differently from the target';
    }
    const strays = block.filter(
      (s, i) => s.buffer !== target[i].buffer || s.offset !== target[i].offset,
    );
    if (
      strays.some((stray) =>
        target.some(
          (each) =>
            (stray.dtype ?? dtype) === (each.dtype ?? dtype) && overlap(stray, each, window),
        ),
      )
    ) {
      return 'an operand overlaps the target without being it';
    }
    const problem = blockProblem(block);
    if (problem) return problem;
  }
  return blockProblem(target);
}

function overlap(a: Slice, b: Slice, window: number): boolean {
  // Scratch holds only one window of a slice.
  const end = ({ buffer, offset, count }: Slice): number =>
    offset + (buffer === SCRATCH ? Math.min(count, window) : count);
  return a.buffer === b.buffer && Math.max(a.offset, b.offset) < Math.min(end(a), end(b));
}

function blockProblem(block: Block): string | undefined {
  const sound = block.every(({ offset, count }) => Number.isSafeInteger(offset) && isCount(count));
  return sound ? undefined : 'offsets and counts must be whole numbers';
}

function lagProblem(lag: number): string | undefined {
  return isCount(lag) ? undefined : `its lag is ${lag}`;
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}
