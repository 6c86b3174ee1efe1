import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  INPUT,
  OUTPUT,
  recv,
  ScheduleBuilder,
  send,
  signatureOf,
  slice,
  unroll,
} from '../src/index.js';

const indices = (block) =>
  block.flatMap(({ offset, count }) => Array.from({ length: count }, (_, i) => offset + i));

test('the windows of a task cover each of its elements once, and come after its lag', () => {
  const [count, window, lag] = [fc.nat(50), fc.integer({ min: 1, max: 20 }), fc.nat(3)];
  fc.assert(
    fc.property(count, count, window, lag, (sent, received, window, lag) => {
      const schedule = new ScheduleBuilder({ dtype: 'int32', window });
      schedule.step(send(1, slice(INPUT, 7, sent)), {
        ...recv(1, slice(OUTPUT, 3, received)),
        lag,
      });
      const steps = [...unroll(schedule.build())];
      const tasks = steps.flatMap((step) => step.tasks);
      const blocks = [tasks.flatMap((t) => t.source ?? []), tasks.flatMap((t) => t.target ?? [])];
      expect(blocks.map(indices)).toEqual([
        indices([{ offset: 7, count: sent }]),
        indices([{ offset: 3, count: received }]),
      ]);
      expect(blocks.flat().filter((each) => each.count > window)).toEqual([]);
      expect(steps.find((step) => step.tasks.some((t) => t.target))?.pass).toBe(lag);
    }),
    { seed: 1 },
  );
});

test('scratch holds one window of each request, aligned to its type', () => {
  const schedule = new ScheduleBuilder({ dtype: 'fp16', window: 3 });
  const like = [slice(INPUT, 0, 100)];
  const offsets = [schedule.scratch(like), schedule.scratch(like, 'fp32'), schedule.scratch(like)];
  expect(offsets.map(([{ offset }]) => offset)).toEqual([0, 2, 10]);
  expect(schedule.build().scratchCount).toBe(14);
});

test('a signature tells apart names, values and their order, and leaves out what is undefined', () => {
  const all = [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 2, b: 1 }, { a: 1 }, { b: 1 }];
  expect(new Set(all.map((fields) => signatureOf(fields).hash)).size).toBe(all.length);
  expect(signatureOf({ a: 1, b: undefined }).hash).toBe(signatureOf({ a: 1 }).hash);
});
