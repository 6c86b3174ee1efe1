import {
  type Block,
  DATA_TYPES,
  type DataType,
  type Program,
  REDUCE_OPS,
  SCRATCH,
  type Slice,
  type Task,
} from '@hcomm/plugin-api';
import { MOST_ELEMENTS } from '../program-rules.js';

const TASK_KINDS: Readonly<Record<Task['kind'], number>> = {
  send: 0,
  fold: 1,
  write: 2,
  read: 3,
  fence: 4,
  channelNotifyRecord: 5,
  channelNotifyWait: 6,
  threadNotifyRecord: 7,
  threadNotifyWait: 8,
};

const LOCAL = -1;
const PROGRAM_TYPE = -1;

// Reused, because allocating a typed array costs more than encoding a small program.
let words = new Float64Array(1024);
let length = 0;

function put(word: number): void {
  if (length === words.length) {
    const grown = new Float64Array(2 * length);
    grown.set(words);
    words = grown;
  }
  words[length++] = word;
}

function putType(dtype: DataType | undefined): void {
  put(dtype ? DATA_TYPES.indexOf(dtype) : PROGRAM_TYPE);
}

function putSlice({ buffer, offset, count, dtype }: Slice): void {
  put(buffer);
  if (buffer === SCRATCH) putType(dtype);
  put(offset);
  put(count);
}

function putBlock(block: Block): void {
  put(block.length);
  for (const slice of block) putSlice(slice);
}

function putTask(task: Task, positions: ReadonlyMap<number, number>): void {
  if (task.kind === 'send') {
    put(TASK_KINDS.send);
    put(positions.get(task.peer)!);
    put(task.lag);
    putBlock(task.source);
  } else if (task.kind === 'fold') {
    put(TASK_KINDS.fold);
    put(task.lag);
    putBlock(task.target);
    putType(task.wire);
    put(task.divisor);
    put(task.operands.length);
    for (const operand of task.operands) {
      put(typeof operand === 'number' ? positions.get(operand)! : LOCAL);
      if (typeof operand !== 'number') putBlock(operand);
    }
  } else {
    put(TASK_KINDS[task.kind]);
    if ('peer' in task) put(positions.get(task.peer)!);
    putArguments(task);
  }
}

function putArguments(task: Task): void {
  if ('notify' in task) {
    put(task.notify);
  } else if ('remote' in task) {
    put(Number(task.reduce));
    putSlice(task.local);
    put(task.remote.buffer);
    put(task.remote.offset);
  }
}

/** The words that the addon's `decodeProgram` reads. They are valid until the next call. */
export function encodeProgram(program: Program, peers: readonly number[]): Float64Array {
  const positions = new Map<number, number>();
  for (const peer of peers) positions.set(peer, positions.size);
  length = 0;
  put(DATA_TYPES.indexOf(program.dtype));
  put(REDUCE_OPS.indexOf(program.op));
  put(Math.min(program.window, MOST_ELEMENTS));
  put(program.scratchCount);
  put(peers.length);
  for (const peer of peers) put(peer);
  put(program.steps.length);
  for (const step of program.steps) {
    put(step.length);
    for (const task of step) putTask(task, positions);
  }
  return words.subarray(0, length);
}

/**
 * One task's words, valid until the next call. `positions` has each peer's place in the program's
 * list. Numbers are copied unchecked, since in microcode a negative one names a register.
 */
export function encodeTask(task: Task, positions: ReadonlyMap<number, number>): Float64Array {
  length = 0;
  putTask(task, positions);
  return words.subarray(0, length);
}

/** Valid until the next call. */
export function encodeNumbers(numbers: readonly number[]): Float64Array {
  length = 0;
  for (const each of numbers) put(each);
  return words.subarray(0, length);
}
