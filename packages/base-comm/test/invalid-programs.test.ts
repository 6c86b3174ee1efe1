import {
  channelNotifyRecord,
  fence,
  fold,
  type Program,
  read,
  recv,
  SCRATCH,
  send,
  slice,
  type Task,
  threadNotifyWait,
  write,
  writeReduce,
} from '@hcomm/plugin-api';
import { beforeAll, describe, expect, test } from 'vitest';
import { ENGINES, programOf, Rank } from './support/rank.js';

const four = slice(0, 0, 4);
const other = slice(1, 0, 4);
const of = (task: Task, rest: Partial<Program> = {}): Program => programOf([[task]], rest);
const sendOf = (buffer: number, offset: number, count: number): Task =>
  send(1, slice(buffer, offset, count));

const wide = { ...slice(SCRATCH, 0, 4), dtype: 'fp32' } as const;
const halves = { dtype: 'bf16', scratchCount: 8 } as const;

const INVALID: [string, Program][] = [
  ['data type is unknown', of(fence(1), { dtype: 'fp4' as 'fp16' })],
  ['op is unknown', of(fence(1), { op: 'avg' as 'sum' })],
  ...[0, -1, 1.5, NaN].map((window): [string, Program] => ['window', of(fence(1), { window })]),
  ['scratch is not a size', of(fence(1), { scratchCount: -1 })],
  ['task is unknown', of({ kind: 'jump' } as unknown as Task)],
  ['peer is not an index', of(send(-1, four))],
  ['peer is not an index', of(recv(0.5, four))],
  ['no buffer 2', of(sendOf(2, 0, 0))],
  ['not a size', of(sendOf(0, -1, 1))],
  ['not a size', of(sendOf(0, 0, 2 ** 53))],
  ['not a size', of(sendOf(0, 0.5, 1))],
  ['outside the scratch', of(sendOf(SCRATCH, 1, 4), { scratchCount: 4 })],
  ['lag', of({ ...send(1, four), lag: -1 })],
  ['lag', of({ ...recv(1, four), lag: 4096 })],
  ['no operand', of(fold(four, []))],
  ['peer twice', of(fold(four, [1, 1]))],
  ['not cut like', of(fold(four, [slice(1, 0, 3)]))],
  ['not cut like', of(fold(four, [[slice(1, 0, 2), slice(1, 2, 2)]]))],
  ['only floats', of(fold(four, [other], 2))],
  ['divisor', of(fold(four, [other], 0), { dtype: 'fp32' })],
  ['divisor', of(fold(four, [other], NaN), { dtype: 'fp32' })],
  ['cannot be reduced', of(fold(four, [four, other]), { dtype: 'fp8e4m3' })],
  ['cannot be reduced', of(writeReduce(1, other, four), { dtype: 'int128' })],
  ['can be converted', of(fold(wide, [four]), { scratchCount: 8 })],
  ['can be converted', of({ ...recv(1, four), wire: 'int16' }, halves)],
  ['only scratch', of(fold({ ...four, dtype: 'fp32' }, [other]), halves)],
  ['outside the scratch', of(fold(wide, [four]), { ...halves, scratchCount: 6 })],
  ['whole number of its elements', of(fold(wide, [four]), { ...halves, scratchCount: 9 })],
  ['does not convert', of(send(1, [wide, four]), halves)],
  ['only sends and folds', of(read(1, wide, four), halves)],
  ['differ in count', of(write(1, slice(0, 0, 3), four))],
  ['longer than the window', of(read(1, four, other), { window: 3 })],
  ['key', of(write(1, slice(-1, 0, 4), four))],
  ['notify', of(channelNotifyRecord(1, 64))],
  ['notify', of(threadNotifyWait(-1))],
  ['not one-sided', of(fence(1))],
];

const rank = new Rank();

describe.each(ENGINES)('the %s executor refuses', (engine) => {
  beforeAll(() => rank.open(engine));

  test.each(INVALID)('program %#: %s', async (problem, program) => {
    await expect(rank.start(program)).rejects.toMatchObject({
      code: 'HCCL_E_PARA',
      message: expect.stringContaining(problem),
    });
  });

  test("a second Thread on one channel's messages", async () => {
    await rank.start([[recv(5, [])]], { thread: 1 });
    await expect(rank.start([[send(5, [])]], { thread: 2 })).rejects.toThrow('another Thread');
  });
});
