// Prints the bytes of JavaScript heap that one call with a cached plan allocates.
import { getHeapStatistics } from 'node:v8';
import { init } from '@hccl/ops';
import { type Operator } from '../cells.js';
import { median } from '../statistics.js';
import { arraysOf, callOf } from './calls.js';

const COUNT = 256;
const CALLS = 2000;
const BATCHES = 31;

function repeatSync(call: () => unknown): void {
  for (let i = 0; i < CALLS; i++) call();
}

async function repeat(call: () => unknown): Promise<void> {
  for (let i = 0; i < CALLS; i++) await call();
}

/** The median leaves out the batches before V8 optimises, and those in which it collects garbage. */
async function bytesPerCall(batch: () => unknown): Promise<number> {
  const growth: number[] = [];
  for (let i = 0; i < BATCHES; i++) {
    const before = getHeapStatistics().used_heap_size;
    await batch();
    growth.push(getHeapStatistics().used_heap_size - before);
  }
  return median(growth.filter((bytes) => bytes >= 0)) / CALLS;
}

const comm = await init();
const arrays = arraysOf(COUNT);
const measuring = await bytesPerCall(() => {});
const promise = await bytesPerCall(() => repeat(() => Promise.resolve(arrays.output)));
const bytes: Record<string, number> = {};
for (const operator of process.argv.slice(2) as Operator[]) {
  const blocking = callOf(comm, operator, COUNT, arrays);
  const awaited = callOf(comm, operator, COUNT, arrays, 'async');
  bytes[`${operator}Sync`] = (await bytesPerCall(() => repeatSync(blocking))) - measuring;
  bytes[operator] = (await bytesPerCall(() => repeat(awaited))) - promise;
}
console.log(JSON.stringify(bytes));
await comm.destroy();
