import {
  type Block,
  CHANNEL_NOTIFIES,
  DATA_TYPES,
  ELEMENT_BYTES,
  type FoldTask,
  HcclError,
  isFloat,
  isReducible,
  type Program,
  REDUCE_OPS,
  SCRATCH,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import { canReduce, conversionProblem, isBitwise, roomOf } from '@hcomm/plugin-api/internal';

// The addon's decoder has the same limits.
export const MOST_ELEMENTS = 2 ** 44;
const MOST_LAG = 4095;
const MOST_PEER = 2 ** 31 - 2;
const MOST_DIVISOR = 2 ** 64;
const OPS: readonly string[] = REDUCE_OPS.filter((op) => op !== 'avg');

const isUpTo = (value: number, most: number): boolean =>
  Number.isInteger(value) && value >= 0 && value <= most;

export const isKey = (key: number): boolean => isUpTo(key, 2 ** 31 - 1);

export function invalidProgram(problem: string): HcclError {
  return new HcclError('HCCL_E_PARA', `The program cannot be loaded: ${problem}.`);
}

function demand(holds: boolean, problem: string): void {
  if (!holds) throw invalidProgram(problem);
}

/** Refuses what no executor can run, so that they all refuse alike. */
export function checkProgram(program: Program): void {
  const { dtype, op, window, scratchCount, steps } = program;
  demand(DATA_TYPES.includes(dtype), 'its data type is unknown');
  demand(OPS.includes(op), 'its reduce op is unknown');
  demand(!isBitwise(op) || canReduce(dtype, op), 'a bitwise op needs integers');
  demand(
    (window >= 1 && isUpTo(window, Infinity)) || window === Infinity,
    'its window is not a count above 0',
  );
  demand(isUpTo(scratchCount, MOST_ELEMENTS), 'its scratch is not a size');
  for (const step of steps) for (const task of step) checkTask(program, task);
}

function checkTask(program: Program, task: Task): void {
  const problem = conversionProblem(task, program);
  if (problem) throw invalidProgram(problem);
  switch (task.kind) {
    case 'send':
      checkPeer(task.peer);
      return checkWindowed(program, task.source, task.lag);
    case 'fold':
      checkWindowed(program, task.target, task.lag);
      return checkFold(program, task);
    case 'write':
    case 'read': {
      const { peer, local, remote, reduce } = task;
      checkPeer(peer);
      checkSlice(program, local);
      demand(isKey(remote.buffer), 'a memory key is out of range');
      demand(isUpTo(remote.offset, MOST_ELEMENTS), 'an offset or count is not a size');
      demand(remote.count === local.count, 'the two sides of an access differ in count');
      demand(local.count <= program.window, 'an access is longer than the window');
      return demand(!reduce || isReducible(program.dtype), 'its data type cannot be reduced');
    }
    case 'fence':
      return checkPeer(task.peer);
    case 'channelNotifyRecord':
    case 'channelNotifyWait':
      checkPeer(task.peer);
      return checkNotify(task.notify);
    case 'threadNotifyRecord':
    case 'threadNotifyWait':
      return checkNotify(task.notify);
    default:
      throw invalidProgram('a task is unknown');
  }
}

function checkPeer(peer: number): void {
  demand(isUpTo(peer, MOST_PEER), 'a peer is not an index');
}

function checkNotify(notify: number): void {
  demand(isUpTo(notify, CHANNEL_NOTIFIES - 1), 'a notify is out of range');
}

function checkWindowed(program: Program, block: Block, lag: number): void {
  demand(isUpTo(lag, MOST_LAG), 'a lag is out of range');
  for (const slice of block) checkSlice(program, slice);
}

function checkFold(program: Program, { target, operands, divisor }: FoldTask): void {
  const { dtype } = program;
  demand(operands.length > 0, 'a fold has no operand');
  demand(divisor >= 1 / MOST_DIVISOR && divisor <= MOST_DIVISOR, 'a divisor is out of range');
  demand(divisor === 1 || isFloat(dtype), 'only floats can be divided');
  demand(operands.length === 1 || isReducible(dtype), 'its data type cannot be reduced');
  let highest = -1;
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i];
    if (typeof operand === 'number') {
      checkPeer(operand);
      // Peers nearly always ascend, which spares the search.
      demand(operand > highest || operands.indexOf(operand) === i, 'a fold names a peer twice');
      highest = Math.max(highest, operand);
      continue;
    }
    const miscut = "a fold's operand is not cut like its target";
    demand(operand.length === target.length, miscut);
    for (let at = 0; at < operand.length; at++) {
      demand(operand[at].count === target[at].count, miscut);
      checkSlice(program, operand[at]);
    }
  }
}

function checkSlice(program: Program, slice: Slice): void {
  const { buffer, offset, count } = slice;
  const sized = isUpTo(offset, MOST_ELEMENTS) && isUpTo(count, MOST_ELEMENTS);
  demand(sized, 'an offset or count is not a size');
  if (buffer === SCRATCH) {
    demand(
      roomOf(slice, program).end <= program.scratchCount * ELEMENT_BYTES[program.dtype],
      'a slice lies outside the scratch',
    );
  }
}
